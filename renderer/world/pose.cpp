#include "world/pose.hpp"

#include <glm/gtc/quaternion.hpp>

#include "assets/fingerprint.hpp"

namespace skyproof::world {
namespace {

using formats::Billboard;

constexpr glm::quat kUnturned(1, 0, 0, 0);

glm::vec3 axisLengths(const glm::mat3& axes) {
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

glm::mat3 scaledAxes(const glm::mat3& axes, const glm::vec3& scale) {
    return {axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z};
}

glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& fallback) {
    const float length = glm::length(vector);
    return length > 1e-6F ? vector / length : fallback;
}

/// The matrix with these axes that takes `pivot` to `place`.
glm::mat4 aboutPivot(const glm::mat3& axes, const glm::vec3& pivot, const glm::vec3& place) {
    glm::mat4 matrix(axes);
    matrix[3] = glm::vec4(place - axes * pivot, 1);
    return matrix;
}

/// Billboards lie in their YZ plane and face +X, so the unit axes returned have X as near the viewer as it may go.
glm::mat3 facingViewer(Billboard kind, const glm::mat3& posed, const glm::quat& ownRotation, const glm::mat3& view) {
    const glm::vec3 right = view[0], up = view[1], back = view[2];
    if (kind == Billboard::Spherical) return glm::mat3(back, right, up) * glm::mat3_cast(ownRotation);
    if (kind == Billboard::AboutX) {
        const glm::vec3 x = unitOr(posed[0], back), y = unitOr(glm::cross(x, back), right);
        return {x, y, glm::cross(x, y)};
    }
    if (kind == Billboard::AboutY) {
        const glm::vec3 y = unitOr(posed[1], right), z = unitOr(glm::cross(back, y), up);
        return {glm::cross(y, z), y, z};
    }
    const glm::vec3 z = unitOr(posed[2], up), y = unitOr(glm::cross(z, back), right);
    return {glm::cross(y, z), y, z};
}

glm::mat4 inherited(const formats::M2Bone& bone, const glm::mat4& parent) {
    if (!bone.ignoresParentRotation && !bone.ignoresParentScale && !bone.ignoresParentTranslation) return parent;
    glm::mat3 axes(parent);
    if (bone.ignoresParentScale) {
        for (int i = 0; i < 3; ++i) axes[i] = unitOr(axes[i], glm::mat3(1)[i]);
    }
    if (bone.ignoresParentRotation) axes = scaledAxes(glm::mat3(1), axisLengths(axes));
    return aboutPivot(axes, bone.pivot, bone.ignoresParentTranslation ? bone.pivot : parent * glm::vec4(bone.pivot, 1));
}

glm::mat4 boneMatrix(const formats::M2Bone& bone, const glm::mat4& parent, const TrackSampler& sampler,
                     const ViewAxes& view) {
    const glm::mat4 above = inherited(bone, parent);
    if (!isPosed(bone)) return above;
    const glm::quat rotation = sampler.read(bone.rotation, kUnturned);
    const glm::vec3 place = above * glm::vec4(bone.pivot + sampler.read(bone.translation), 1);
    glm::mat3 axes = glm::mat3(above) * scaledAxes(glm::mat3_cast(rotation), sampler.read(bone.scale, glm::vec3(1)));
    if (view && bone.billboard != Billboard::None) {
        axes = scaledAxes(facingViewer(bone.billboard, axes, rotation, *view), axisLengths(axes));
    }
    return aboutPivot(axes, bone.pivot, place);
}

glm::mat4 poseWithAncestors(const std::vector<formats::M2Bone>& bones, std::size_t index, const TrackSampler& sampler,
                            const ViewAxes& view) {
    const formats::M2Bone& bone = bones[index];
    const glm::mat4 parent = bone.parent ? poseWithAncestors(bones, *bone.parent, sampler, view) : glm::mat4(1);
    return boneMatrix(bone, parent, sampler, view);
}

}  // namespace

bool isPosed(const formats::M2Bone& bone) {
    return bone.billboard != Billboard::None || !bone.translation.times.empty() || !bone.rotation.times.empty() ||
           !bone.scale.times.empty();
}

std::vector<glm::mat4> poseBones(const formats::M2Motion& motion, ModelTime time, const ViewAxes& view) {
    const TrackSampler sampler(motion.sequence, time);
    std::vector<glm::mat4> matrices;
    matrices.reserve(motion.bones.size());
    for (const formats::M2Bone& bone : motion.bones) {
        matrices.push_back(boneMatrix(bone, bone.parent ? matrices[*bone.parent] : glm::mat4(1), sampler, view));
    }
    return matrices;
}

glm::mat4 poseBone(const formats::M2Motion& motion, std::size_t bone, ModelTime time, const ViewAxes& view) {
    return poseWithAncestors(motion.bones, bone, TrackSampler(motion.sequence, time), view);
}

[[gnu::flatten]] glm::vec3 posedPosition(const ObjectVertex& vertex, std::span<const glm::mat4> bones) {
    glm::vec4 sum(0);
    for (int k = 0; k < 4; ++k) {
        if (vertex.boneWeights[k] == 0) continue;
        sum += bones[vertex.bones[k]] * glm::vec4(vertex.position, 1) * (float(vertex.boneWeights[k]) / 255);
    }
    return sum;
}

glm::vec4 batchColour(const formats::M2Motion& motion, const ModelBatch& batch, ModelTime time) {
    glm::vec4 colour(1);
    if (!batch.colour && !batch.weight) return colour;
    const TrackSampler sampler(motion.sequence, time);
    if (batch.colour) {
        const formats::M2Colour& tracks = motion.colours[*batch.colour];
        colour = {sampler.read(tracks.rgb, glm::vec3(1)), sampler.read(tracks.alpha, 1.F)};
    }
    if (batch.weight) colour.w *= sampler.read(motion.weights[*batch.weight], 1.F);
    return glm::clamp(colour, 0.F, 1.F);
}

glm::mat3x2 uvTransform(const formats::M2Motion& motion, const Stage& stage, ModelTime time) {
    if (!stage.uvAnimation) return glm::mat3x2(1);
    const formats::M2UvAnimation& tracks = motion.uvAnimations[*stage.uvAnimation];
    const TrackSampler sampler(motion.sequence, time);
    const glm::mat2 axes(
        scaledAxes(glm::mat3_cast(sampler.read(tracks.rotation, kUnturned)), sampler.read(tracks.scale, glm::vec3(1))));
    const glm::vec2 middle(0.5), shift(sampler.read(tracks.translation));
    return {axes[0], axes[1], axes * (shift - middle) + middle};
}

std::uint64_t seedOf(const assets::AssetName& model, const WorldPoint& position) {
    // The grid is coarse, so that an editor which saves a position a few thousandths off seldom changes the seed.
    const auto cell = [](double yards) { return std::int64_t(std::floor(yards + 0.37)); };
    const std::array place{cell(position.x), cell(position.y), cell(position.z)};
    const Fingerprint ofName = assets::fingerprint(std::as_bytes(std::span(model.key())));
    return std::uint64_t(assets::fingerprint(std::as_bytes(std::span(place)), ofName));
}

ModelTime doodadTime(const formats::M2Motion& motion, GameTime now, std::uint64_t seed) {
    const double ms = now.value * 1000, ahead = double(seed % 0x10000);
    return {motion.sequence.playsOnce ? ms : ms + ahead, ms + ahead};
}

}  // namespace skyproof::world
