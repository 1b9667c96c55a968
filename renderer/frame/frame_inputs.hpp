#pragma once

#include <limits>
#include <optional>

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "frame/view.hpp"
#include "world/box.hpp"
#include "world/coordinates.hpp"

namespace skyproof::frame {

/// What all the views of a frame share. Distances, levels of detail and billboards follow the camera in every view.
struct FrameInputs {
    const Camera& camera;
    const Scene& scene;
    const SkyFrame& sky;
    glm::vec3 forward = camera.pose.forward();

    bool shows(Layer layer) const { return !scene.hidden.contains(layer); }
    /// The fog's range, or none if there is no fog.
    std::optional<FogRange> fog() const {
        return shows(Layer::Fog) && !camera.orthographicYards
                   ? std::optional(sky.light.fogWithin(scene.quality.viewDistance))
                   : std::nullopt;
    }

    /// Whether the fog hides all of a box. The client's fog goes by depth along the view axis, ours by distance.
    bool isLostInFog(const EyeBox& box) const {
        const std::optional range = fog();
        if (!range) return false;
        if (!scene.look.hasClientWorld()) return box.distance() >= range->end.value;
        const glm::vec3 nearest = glm::min(box.min * forward, box.max * forward);
        return nearest.x + nearest.y + nearest.z >= range->end.value;
    }

    /// An orthographic picture has no frustum to fit shadow maps to, so it keeps the baked shadows.
    bool hasCastShadows() const { return scene.hasCastShadows() && !camera.orthographicYards; }
    bool hasBakedShadows() const { return !scene.look.shadows || camera.orthographicYards; }

    /// Moves a box from world space to eye-relative space.
    EyeBox relative(const world::Box& box) const {
        return {box.min - world::vectorOf(camera.eye), box.max - world::vectorOf(camera.eye)};
    }
    /// A rotation to the camera's view space, which has X right, Y up and Z towards the viewer.
    glm::mat3 viewFromRelative() const { return matricesOf(camera).viewFromRelative; }

    /// Distance makes nothing smaller in an orthographic picture, so it limits nothing.
    Yards viewDistance() const {
        return camera.orthographicYards ? Yards{std::numeric_limits<double>::infinity()} : scene.quality.viewDistance;
    }
    /// How far a doodad is drawn, given its longest side. An orthographic picture has all that cover a pixel.
    Yards doodadRange(Yards size) const {
        if (!camera.orthographicYards) return scene.quality.doodadRange(size);
        return size.value * camera.pixelsPerYard(1) >= 1 ? viewDistance() : Yards{0};
    }

    /// Whether a box is inside a view, and within the view distance.
    bool isVisible(const EyeBox& box, const View& view) const {
        return view.sees(box) && box.distance() <= viewDistance().value;
    }
};

}  // namespace skyproof::frame
