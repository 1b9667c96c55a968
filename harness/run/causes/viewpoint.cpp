#include "run/causes/viewpoint.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "frame/doodad_classes.hpp"

namespace skyproof::run {
namespace {

constexpr double kRoundingSlack = 1e-6;
constexpr double kSlightMoveYards = 0.01;

/// A building's own doodads have its id, and are drawn only if its portals lead to them.
bool isInteriorDoodad(const report::RecordedObject& object, Layer layer, const report::Record& record) {
    return layer == Layer::Doodads && std::ranges::any_of(record.assets, [&](const report::RecordedAsset& asset) {
               return asset.layer == Layer::Buildings &&
                      std::ranges::count(asset.objects, object.id, &report::RecordedObject::id) > 0;
           });
}

}  // namespace

CameraChange cameraChange(const Camera& before, const Camera& after) {
    CameraChange change;
    const auto add = [&](double amount, std::string_view what, std::string_view unit, double slight) {
        if (std::abs(amount) <= kRoundingSlack) return;
        change.sentence +=
            fmt::format("{}{} {:.3g} {}", change.sentence.empty() ? "the camera " : ", ", what, amount, unit);
        change.isSlight = change.isSlight && std::abs(amount) < slight;
    };
    const double halfPixel = degreesFromRadians(0.5 / after.focalLength()).value;
    add(glm::length(after.eye - before.eye), "moved", "yards", kSlightMoveYards);
    add(std::remainder((after.pose.yaw - before.pose.yaw).value, 360), "changed yaw by", "degrees", halfPixel);
    add((after.pose.pitch - before.pose.pitch).value, "changed pitch by", "degrees", halfPixel);
    add((after.pose.fov - before.pose.fov).value, "changed its field of view by", "degrees", halfPixel);
    if (before.orthographicYards != after.orthographicYards) {
        change = {
            change.sentence + (change.sentence.empty() ? "the camera " : ", ") + "changed its orthographic height",
            false};
    }
    return change;
}

std::string sizeChange(Size before, Size after) {
    return fmt::format("the picture's size changed from {}x{} to {}x{}", before.width, before.height, after.width,
                       after.height);
}

bool haveOneView(const report::RenderInputs& a, const report::RenderInputs& b) {
    return cameraChange(a.camera, b.camera).sentence.empty() && a.camera.size == b.camera.size &&
           a.scene.quality == b.scene.quality && a.scene.look == b.scene.look &&
           glm::length(a.focus.position - b.focus.position) <= kRoundingSlack;
}

bool wouldBeDrawn(const report::RecordedObject& object, Layer layer, Yards size, const report::Record& shownIn,
                  const report::Record& other) {
    const report::RenderInputs &from = *shownIn.inputs, &to = *other.inputs;
    if (object.entity && object.entity->activeHours && !object.entity->activeHours->contains(other.sky.hour))
        return false;
    if (haveOneView(from, to)) return true;

    const WorldPoint& position = object.placement.position;
    const Yards extent = size * object.placement.scale;
    const auto rangeUnder = [&](const Quality& quality) {
        return layer == Layer::Doodads ? std::min(quality.viewDistance, quality.doodadRange(extent))
                                       : quality.viewDistance;
    };
    const auto isWellWithin = [&](Yards range, const WorldPoint& centre) {
        return Yards{glm::length(position - centre)} + extent < range;
    };
    const bool eyeStayed = glm::length(to.camera.eye - from.camera.eye) < kSlightMoveYards;
    const bool focusStayed = glm::length(to.focus.position - from.focus.position) < kSlightMoveYards;

    const bool rangeStayed = eyeStayed && focusStayed && rangeUnder(to.scene.quality) >= rangeUnder(from.scene.quality);
    const Yards farSide = Yards{glm::length(position - to.camera.eye)} + extent;
    const bool mayHaveFaded = layer == Layer::Doodads && to.scene.look.hasClientWorld() &&
                              frame::doodadOpacity(extent / 2, farSide, to.scene.quality) == 0;
    const bool inRange = !mayHaveFaded && isWellWithin(rangeUnder(to.scene.quality), to.camera.eye) &&
                         isWellWithin(to.scene.quality.viewDistance, to.focus.position);
    if (!rangeStayed && !inRange) return false;
    if (!eyeStayed && isInteriorDoodad(object, layer, shownIn)) return false;

    const glm::dvec2 middle(object.box.x + object.box.width / 2.0, object.box.y + object.box.height / 2.0);
    if (from.camera.orthographicYards) return to.camera.frames(position);
    return to.camera.frames(from.camera.eye +
                            glm::normalize(from.camera.rayThrough(middle)) * glm::length(position - from.camera.eye));
}

}  // namespace skyproof::run
