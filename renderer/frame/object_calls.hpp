// The draw calls of models and buildings: what each holds, and how batches are ordered and merged into them.
#pragma once

#include <array>
#include <vector>

#include <glm/mat3x4.hpp>

#include "frame/draw_command.hpp"
#include "frame/lamps.hpp"
#include "frame/visibility.hpp"
#include "streaming/resident.hpp"
#include "world/object_mesh.hpp"

namespace skyproof::frame {

/// Every variant except General samples one texture, and is several times as fast on a software rasteriser.
/// Solid items are drawn in this order, the best occluders first: walls hide trees, and leaves hide trunks and rocks.
enum class ObjectShader : std::uint8_t {
    Wall,
    WallKeyed,
    RigidKeyed,
    PosedKeyed,
    Rigid,
    Posed,
    Blended,
    General,
    Clutter
};

/// Every blend mode is reduced to one of these, because a software driver compiles a shader again for each state.
enum class ObjectMix : std::uint8_t { Replace, Premultiplied, Multiply2x };

struct ObjectPipeline {
    ObjectShader shader = ObjectShader::General;
    ObjectMix mix = ObjectMix::Replace;
    bool depthWrite = true;
    bool clamps = false;  ///< The sampler's wrapping. The general shader clamps for itself.
    bool twoSided = false;

    friend auto operator<=>(const ObjectPipeline&, const ObjectPipeline&) = default;
};

/// Every pipeline that a frame can ask for. `twoSided` is not varied, because it needs no compilation.
std::vector<ObjectPipeline> objectPipelines();

/// One batch of one object: the instance attributes of objects/object.vert. objects/modes.h numbers the modes.
struct ObjectInstance {
    struct Stage {
        std::uint8_t layer = 0, combine = 0, coordinates = 0, clamps = 0;
    };

    glm::mat3x4 rows{1};  ///< The rows of the matrix to eye-relative space.
    glm::vec4 tint{1};
    Colour indoorLight{0};  ///< A room's ambient light, or what a wall gains indoors.
    float fade = 1;         ///< Fades the blend mode that ignores alpha.
    Colour otherLight{0};   ///< A room's direct light, or what a wall gains outdoors.
    float outdoors = 1;     ///< A wall's share of outdoor light; negative leaves it to the vertices.
    std::uint8_t lighting = 0, blend = 0, depth = 0, fogged = 0;
    std::array<Stage, 2> stages{};
    ObjectId id{};
    std::uint32_t firstBone = 0, firstUvRow = 0;  ///< In `PosedObjects::poses`; 0 for none.
    float perWaterline = 0;  ///< One over the eye-relative height at which the item is cut; 0 if it is not cut.
    glm::vec3 groundNormal{0, 0, 1};  ///< Clutter is lit as the ground under it is.
    LampSet lamps{};
    float ambientGain = 1, directGain = 1;  ///< These multiply the outdoor light.
    float window = 0;                       ///< 1 for a building's window, which has its own mix of the outdoor light.
};

/// One multi-draw. With no vertex page it draws `PosedObjects::effectVertices`, four to a quad.
struct ObjectCall {
    ObjectPipeline pipeline;
    streaming::PageId vertexPage{}, indexPage{};
    std::array<streaming::PageId, 2> texturePages{};
    std::vector<DrawCommand> commands;
};

struct ObjectDraws {
    std::vector<ObjectInstance> instances;
    std::vector<EyeBox> boxes;  ///< One for each instance.
    std::vector<ObjectCall> solid, overBlobs, stars, skyboxes, clutter, blended;
    std::vector<ObjectCall> beyondWater;  ///< The far side of each blended item that a waterline cuts.
};

/// One batch of one object, before it has its place in a call.
struct ObjectItem {
    /// Blended items are drawn in rising order of this key.
    struct BlendOrder {
        float nearness = 0;
        int object = 0, stage = 0, priorityPlane = 0;
        float partNearness = 0;
        int layer = 0;

        friend auto operator<=>(const BlendOrder&, const BlendOrder&) = default;
    };

    ObjectPipeline pipeline;
    streaming::PageId vertexPage{}, indexPage{};
    std::array<const streaming::Location*, 2> textures{};
    std::array<Size, 2> textureSizes{};
    const world::Material* material = nullptr;  ///< Tells one batch from another.
    DrawCommand command;
    ObjectInstance instance;
    BlendOrder order;
    EyeSphere bounds;
    EyeBox box;  ///< Bounds for occlusion culling. The default holds the eye, and so is never hidden.
    Visibility visibility = Visibility::Visible;
    bool castsShadow = false;
};

/// Merges opaque items, given nearest first, into calls. Base layers come first. Within a layer, items that share a
/// texture come together, the nearest such group first. Adds the items' instances to `draws`.
std::vector<ObjectCall> solidCalls(const std::vector<ObjectItem>& items, ObjectDraws& draws);

/// Merges items into calls, keeping to their `order`.
std::vector<ObjectCall> orderedCalls(const std::vector<ObjectItem>& items, ObjectDraws& draws);

}  // namespace skyproof::frame
