#include "passes/frame_uniforms.hpp"

#include <algorithm>
#include <cmath>

#include "common/bindings.h"
#include "world/coordinates.hpp"

namespace skyproof::passes {

namespace {

CameraBlock cameraBlock(const frame::FrameInputs& inputs) {
    const Camera& camera = inputs.view.camera;
    const glm::dvec2 eyeCell = glm::round(glm::dvec2(camera.eye.x, camera.eye.y) / world::kCellYards);
    return {.clipFromRelative = inputs.view.clipFromRelative,
            .viewFromRelative = inputs.view.viewFromRelative,
            .right = camera.pose.right(),
            .focalPixels = float(camera.focalLength()),
            .up = camera.pose.up(),
            .nearYards = frame::View::kNearYards,
            .forward = camera.pose.forward(),
            .viewYards = float(inputs.scene.quality.viewDistance.value),
            .sizePixels = {camera.size.width, camera.size.height},
            .eyeCell = eyeCell,
            .eyeFromCell = world::vectorOf(camera.eye) - glm::dvec3(eyeCell * world::kCellYards, 0)};
}

LightBlock lightBlock(const frame::FrameInputs& inputs) {
    constexpr FogRange kBeyondAnyWorld{{1e7}, {2e7}};
    const Light& light = inputs.sky.light;
    const FogRange fog = inputs.fog().value_or(kBeyondAnyWorld);
    return {.direct = light.direct,
            .fogEndYards = float(fog.end.value),
            .ambient = light.ambient,
            .fogPerYard = float(Yards{1} / (fog.end - fog.start)),
            .fogColour = light.fog,
            .fogExponent = light.fogExponent,
            .towardLight = light.towardLight,
            .horizonGlow = inputs.sky.sun.horizonGlow,
            .glowHeading = Pose{Pose::facing(inputs.sky.sun.direction, {}).yaw}.forward()};
}

/// The largest difference in a colour or a direction, or as a share of one of the fog's numbers.
float changeBetween(const LightBlock& a, const LightBlock& b) {
    const auto fogOf = [](const LightBlock& l) { return glm::vec3(l.fogEndYards, l.fogPerYard, l.fogExponent); };
    float largest = 0;
    for (const glm::vec3& change :
         {a.direct - b.direct, a.ambient - b.ambient, a.fogColour - b.fogColour, a.towardLight - b.towardLight,
          a.horizonGlow - b.horizonGlow, glm::vec3(a.glowHeading - b.glowHeading, 0), fogOf(a) / fogOf(b) - 1.0F}) {
        largest = std::max({largest, std::abs(change.x), std::abs(change.y), std::abs(change.z)});
    }
    return largest;
}

}  // namespace

void FrameUniforms::writeAndBind(const frame::FrameInputs& inputs) {
    camera_.write(cameraBlock(inputs));
    const LightBlock light = lightBlock(inputs);
    if (writtenLight_ && changeBetween(light, *writtenLight_) < lightThreshold_) {
        ++lightWritesSkipped_;
    } else {
        light_.write(writtenLight_.emplace(light));
        ++lightWrites_;
    }
    camera_.bind(BLOCK_CAMERA);
    light_.bind(BLOCK_LIGHT);
}

void FrameUniforms::describe(Metrics& metrics) const {
    metrics.lightWrites = lightWrites_;
    metrics.lightWritesSkipped = lightWritesSkipped_;
}

}  // namespace skyproof::passes
