// A model at a moment: its bones, its colours, and the movement of its textures.
#pragma once

#include <span>

#include <glm/mat3x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "world/model.hpp"
#include "world/track.hpp"

namespace skyproof::world {

/// The camera's right, up and backward directions in model space, which billboards turn to. None leaves them unturned.
using ViewAxes = std::optional<glm::mat3>;

/// Whether a bone can move relative to its parent.
bool isPosed(const formats::M2Bone& bone);

/// For each bone, the matrix that takes a vertex at rest to its posed place in model space.
std::vector<glm::mat4> poseBones(const formats::M2Motion& motion, ModelTime time, const ViewAxes& view = {});
/// One bone's matrix, computed from its ancestors alone.
glm::mat4 poseBone(const formats::M2Motion& motion, std::size_t bone, ModelTime time, const ViewAxes& view = {});

/// A vertex's skinned position, as the vertex shader computes it.
glm::vec3 posedPosition(const ObjectVertex& vertex, std::span<const glm::mat4> bones);

/// A batch's animated colour and opacity.
glm::vec4 batchColour(const formats::M2Motion& motion, const ModelBatch& batch, ModelTime time);

/// Takes (u, v, 1) to the animated coordinates.
glm::mat3x2 uvTransform(const formats::M2Motion& motion, const Stage& stage, ModelTime time);

/// A random seed for a model at a position. It ignores placement ids, because editors renumber them.
std::uint64_t seedOf(const assets::AssetName& model, const WorldPoint& position);

/// A doodad's animation time, offset by its seed so that a forest does not sway in step.
ModelTime doodadTime(const formats::M2Motion& motion, GameTime now, std::uint64_t seed);

}  // namespace skyproof::world
