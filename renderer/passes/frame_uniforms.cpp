#include "passes/frame_uniforms.hpp"

#include "common/bindings.h"
#include "world/coordinates.hpp"

namespace skyproof::passes {

namespace {

CameraBlock cameraBlock(const frame::Setting& setting) {
    const Camera& camera = setting.view.camera;
    const glm::dvec2 eyeCell = glm::round(glm::dvec2(camera.eye.x, camera.eye.y) / world::kCellYards);
    return {.clipFromWorld = setting.view.clipFromWorld,
            .viewFromWorld = setting.view.viewFromWorld,
            .right = camera.pose.right(),
            .focalPixels = float(camera.focalLength()),
            .up = camera.pose.up(),
            .nearYards = frame::View::kNearYards,
            .forward = camera.pose.forward(),
            .viewYards = float(setting.scene.quality.viewDistance.value),
            .sizePixels = {camera.size.width, camera.size.height},
            .eyeCell = eyeCell,
            .eyeFromCell = world::vectorOf(camera.eye) - glm::dvec3(eyeCell * world::kCellYards, 0)};
}

LightBlock lightBlock(const frame::Setting& setting) {
    constexpr FogRange kBeyondAnyWorld{{1e7}, {2e7}};
    const Light& light = setting.sky.light;
    const FogRange fog = setting.fog().value_or(kBeyondAnyWorld);
    return {.direct = light.direct,
            .fogEndYards = float(fog.end.value),
            .ambient = light.ambient,
            .fogPerYard = float(Yards{1} / (fog.end - fog.start)),
            .fogColour = light.fog,
            .fogExponent = light.fogExponent,
            .towardLight = light.towardLight};
}

}  // namespace

void FrameUniforms::writeAndBind(const frame::Setting& setting) {
    camera_.write(cameraBlock(setting));
    light_.write(lightBlock(setting));
    camera_.bind(BLOCK_CAMERA);
    light_.bind(BLOCK_LIGHT);
}

}  // namespace skyproof::passes
