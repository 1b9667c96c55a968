// An M2 with its skin and its keys, ready to draw. Positions are in model space.
#pragma once

#include <skyproof/capture.hpp>

#include "assets/loader.hpp"
#include "world/box.hpp"
#include "world/object_mesh.hpp"

namespace skyproof::world {

struct ModelBatch : Batch {
    int priorityPlane = 0;
    int layer = 0;               ///< Over the same triangles; 0 is the base.
    bool baseIsBlended = false;  ///< Whether the base layer shows what is behind it.
    std::optional<std::uint16_t> colour, weight;
    std::uint16_t centreBone = 0;
    glm::vec3 centre{0};
    std::optional<std::uint32_t> firstFoliageIndex;  ///< See foliage_order.hpp.
};

struct Model {
    assets::AssetName name;
    Fingerprint content{};   ///< Of the model, its skin and its keys.
    bool lacksSkin = false;  ///< Its skin is absent or damaged, so it has no mesh.

    ObjectMesh mesh;  ///< At rest.
    std::vector<ModelBatch> batches;
    bool sortsBatches = false;  ///< Blended batches are ordered by their own distance.

    formats::M2Motion motion;
    std::vector<Material> emitterMaterials, ribbonMaterials;  ///< One for each in `motion`.
    bool skinned = false;                                     ///< Some bone moves the mesh.

    Box bounds;  ///< Of the mesh over its sequence. A model with no mesh has the stored bounds of its effects.
    /// Nothing of it, particles included, lies farther than this from the middle of `bounds`.
    float reachYards = 0;

    /// About what it takes in memory.
    std::size_t bytes() const;
};

/// Other files name a model with .mdx or .mdl, but it is stored as .m2.
assets::AssetName modelName(std::string_view spelling);

/// Loads a model to play an animation, or Stand if it has no such one. None if the M2 is absent or damaged. Without
/// the animation's .anim file, the model stands still.
std::optional<Model> loadModel(assets::Loader& loader, const assets::AssetName& name, std::uint16_t animationId = 0);

/// Reads the files that the game may load for a placed model besides those that `loadModel` does, for their problems:
/// its coarser skins, if it has them, and the keys of every variation of Stand.
void readOtherModelFiles(assets::Loader& loader, const assets::AssetName& name);

/// A model of parsed parts, with neither name nor fingerprint.
Model makeModel(formats::M2 m2, const formats::Skin& skin);

/// Whether a skybox brings its own stars: the file name of one of its textures says so.
bool hasStars(const Model& model);

}  // namespace skyproof::world
