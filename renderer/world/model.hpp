// An M2 with its skin and its keys, ready to draw. Positions are in model space.
#pragma once

#include <map>

#include <skyproof/capture.hpp>

#include "assets/loader.hpp"
#include "world/box.hpp"
#include "world/geosets.hpp"
#include "world/object_mesh.hpp"
#include "world/rules.hpp"

namespace skyproof::world {

struct ModelBatch : Batch {
    int priorityPlane = 0;
    int layer = 0;               ///< Its order among batches over the same triangles; 0 is the base.
    bool baseIsBlended = false;  ///< Whether the base layer shows what is behind it.
    std::optional<std::uint16_t> colour, weight;
    std::uint16_t centreBone = 0;
    glm::vec3 centre{0};
    std::optional<std::uint32_t> firstFoliageIndex;  ///< See foliage_order.hpp.
};

struct Model {
    assets::AssetName name;
    Fingerprint content{};   ///< The hash of the .m2, .skin and .anim files.
    bool lacksSkin = false;  ///< Its skin is absent or damaged, so it has no mesh.

    ObjectMesh mesh;  ///< In the bind pose.
    std::vector<ModelBatch> batches;
    bool sortsBatches = false;  ///< Blended batches are ordered by their own distance.

    formats::M2Motion motion;
    std::vector<Material> emitterMaterials, ribbonMaterials;  ///< Parallel to those of `motion`.
    bool skinned = false;                                     ///< Some bone moves the mesh.

    Box bounds;  ///< The mesh's bounds over its sequence; without a mesh, the stored bounds of its effects.
    /// The radius around the centre of `bounds` that holds the whole model, particles included.
    float reachYards = 0;
    Box storedBounds;  ///< As the file states them, or else `bounds`. The client sizes a doodad by them.
    /// The animation's further variations, in the order of their chain. Only the client's rules have any.
    std::vector<formats::M2Motion> variations;
    std::map<std::uint32_t, formats::M2Attachment> attachments;

    /// Approximate memory use.
    std::size_t bytes() const;
};

struct ModelOptions {
    Rules rules = Rules::Standard;
    Geosets geosets;

    friend auto operator<=>(const ModelOptions&, const ModelOptions&) = default;
};

/// Other files name a model with .mdx or .mdl, but it is stored as .m2.
assets::AssetName modelName(std::string_view spelling);

/// Loads a model to play an animation, or Stand if it lacks that one. Returns none if the M2 is absent or damaged.
/// Without the animation's .anim file, the model stands still.
std::optional<Model> loadModel(assets::Loader& loader, const assets::AssetName& name, std::uint16_t animationId = 0,
                               const ModelOptions& options = {});

/// Reads, only to find their problems, the files that the game may load for a model but `loadModel` does not: its
/// coarser skins, and the keys of every variation of Stand.
void readOtherModelFiles(assets::Loader& loader, const assets::AssetName& name);

/// Assembles a model from parsed files. Sets no name or hash.
Model makeModel(formats::M2 m2, const formats::Skin& skin, const ModelOptions& options = {},
                std::vector<formats::M2Motion> variations = {});

/// Whether its mesh, its textures or its colours move, or it gives off particles or ribbons.
bool animates(const Model& model);

/// Whether a skybox brings its own stars: the file name of one of its textures says so.
bool hasStars(const Model& model);

}  // namespace skyproof::world
