#include "world/model_bounds.hpp"

#include "world/effects.hpp"
#include "world/pose.hpp"

namespace skyproof::world {
namespace {

constexpr float kFarthestReachYards = 1e6;

/// Moments spread over the sequence, and over the longest global loop that a bone follows.
std::vector<ModelTime> sampledMoments(const formats::M2Motion& motion) {
    constexpr int kSteps = 20;
    std::uint32_t longestLoopMs = 0;
    for (const formats::M2Bone& bone : motion.bones) {
        longestLoopMs = std::max({longestLoopMs, bone.translation.loopMs.value_or(0), bone.rotation.loopMs.value_or(0),
                                  bone.scale.loopMs.value_or(0)});
    }
    std::vector<ModelTime> moments;
    for (int step = 0; step <= kSteps; ++step) {
        const double share = 0.9999 * step / kSteps;
        moments.push_back({share * motion.sequence.durationMs, share * longestLoopMs});
    }
    return moments;
}

bool isUsable(const Box& box) {
    return !box.empty() && glm::length(box.min) < kFarthestReachYards && glm::length(box.max) < kFarthestReachYards;
}

/// For each bone, how far from its pivot lies anything that it carries. Negative if it carries nothing.
std::vector<float> boneRadii(const Model& model, const formats::M2Motion& motion) {
    std::vector<float> radii(motion.bones.size(), -1);
    const auto carry = [&](std::size_t bone, const glm::vec3& position) {
        radii[bone] = std::max(radii[bone], glm::distance(position, motion.bones[bone].pivot));
    };
    for (const formats::M2Emitter& emitter : motion.emitters) carry(emitter.bone, emitter.position);
    for (const formats::M2Ribbon& ribbon : motion.ribbons) carry(ribbon.bone, ribbon.position);
    for (const ObjectVertex& vertex : model.mesh.vertices) {
        for (int k = 0; k < 4 && model.skinned; ++k) {
            if (vertex.boneWeights[k] > 0) carry(vertex.bones[k], vertex.position);
        }
    }
    // A billboard swings its children with it.
    for (std::size_t i = radii.size(); i-- > 0;) {
        const formats::M2Bone& bone = motion.bones[i];
        if (radii[i] < 0 || !bone.parent || motion.bones[*bone.parent].billboard == formats::Billboard::None) continue;
        const float apart = glm::distance(bone.pivot, motion.bones[*bone.parent].pivot);
        radii[*bone.parent] = std::max(radii[*bone.parent], radii[i] + apart);
    }
    return radii;
}

Box boundsOfMesh(const Model& model, const formats::M2Motion& motion) {
    Box box;
    if (model.skinned) {
        for (const ModelTime& moment : sampledMoments(motion)) {
            const std::vector<glm::mat4> bones = poseBones(motion, moment);
            for (const ObjectVertex& vertex : model.mesh.vertices) box.include(posedPosition(vertex, bones));
        }
    } else {
        for (const ObjectVertex& vertex : model.mesh.vertices) box.include(vertex.position);
    }
    return box;
}

float reachOfModel(const Model& model, const formats::M2Motion& motion) {
    float reach = float(glm::length(model.bounds.size())) / 2;
    if (!model.skinned && motion.emitters.empty() && motion.ribbons.empty()) return reach;

    const std::vector<float> radii = boneRadii(model, motion);
    const glm::vec3 middle = model.bounds.centre();
    float largestScale = 1;
    for (const ModelTime& moment : sampledMoments(motion)) {
        const std::vector<glm::mat4> bones = poseBones(motion, moment);
        for (std::size_t i = 0; i < bones.size(); ++i) {
            if (radii[i] < 0) continue;
            const float scale =
                std::max({glm::length(bones[i][0]), glm::length(bones[i][1]), glm::length(bones[i][2])});
            const glm::vec3 pivot = bones[i] * glm::vec4(motion.bones[i].pivot, 1);
            reach = std::max(reach, glm::distance(pivot, middle) + radii[i] * scale);
            largestScale = std::max(largestScale, scale);
        }
    }
    constexpr float kBetweenSamples = 1.1F;
    reach = reach * kBetweenSamples + effectsRangeYards(motion) * largestScale;
    return reach < kFarthestReachYards ? reach : kFarthestReachYards;
}

}  // namespace

void measure(Model& model, const formats::M2Bounds& stored) {
    const Box stated{stored.min, stored.max};
    const bool isStated = isUsable(stated) && stated.min != stated.max;
    model.bounds = boundsOfMesh(model, model.motion);
    for (const formats::M2Motion& motion : model.variations) model.bounds.include(boundsOfMesh(model, motion));
    if (!isUsable(model.bounds)) model.bounds = isStated ? stated : Box{glm::dvec3(-1), glm::dvec3(1)};
    model.storedBounds = isStated ? stated : model.bounds;

    model.reachYards = reachOfModel(model, model.motion);
    for (const formats::M2Motion& motion : model.variations)
        model.reachYards = std::max(model.reachYards, reachOfModel(model, motion));
}

}  // namespace skyproof::world
