#include "frame/shadow_views.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "common/bindings.h"
#include "frame/sky_draws.hpp"

namespace skyproof::frame {
namespace {

/// A part of the camera's frustum, in eye-relative space.
struct Slice {
    std::array<glm::dvec3, 8> corners{};
    glm::dvec3 centre{0};  ///< Of the smallest sphere that holds all that is drawn of it.
    double radius = 0;
};

Slice sliceOf(const FrameInputs& inputs, Yards from, Yards to) {
    const Camera& camera = inputs.camera;
    const glm::dvec2 spread = glm::dvec2(camera.size.width, camera.size.height) / (2 * camera.focalLength());
    Slice slice;
    for (std::size_t i = 0; i < slice.corners.size(); ++i) {
        const glm::dvec3 ray = camera.pose.forward() + camera.pose.right() * (i & 1 ? spread.x : -spread.x) +
                               camera.pose.up() * (i & 2 ? spread.y : -spread.y);
        slice.corners[i] = ray * (i & 4 ? to : from).value;
    }
    const double depth = std::min((from + to).value / 2 * (1 + glm::dot(spread, spread)), to.value);
    const double radius = std::hypot(to.value - depth, to.value * glm::length(spread));
    slice.radius = std::min(radius, inputs.viewDistance().value);
    if (radius == slice.radius) slice.centre = camera.pose.forward() * depth;
    return slice;
}

/// The axes of a light's view, with Z towards the light. It moves in steps, or else every texel would crawl with the
/// sun.
glm::dmat3 lightAxes(const glm::dvec3& toward) {
    constexpr Degrees kStep{0.25};
    const auto stepped = [&](Degrees angle) { return kStep * std::round(angle / kStep); };
    const Pose exact = Pose::facing(-toward, {});
    const Pose pose{stepped(exact.yaw), stepped(exact.pitch)};
    return {pose.right(), pose.up(), -pose.forward()};
}

/// The planes around all that can cast a shadow into a slice: those of its outline as the light sees it, and one under
/// it.
std::vector<glm::vec4> planesAroundCasters(const Slice& slice, const glm::dvec3& toward, double marginYards) {
    std::vector<glm::vec4> planes;
    const auto lowestAlong = [&](const glm::dvec3& normal) {
        double lowest = std::numeric_limits<double>::infinity();
        for (const glm::dvec3& corner : slice.corners) lowest = std::min(lowest, glm::dot(normal, corner));
        return lowest;
    };
    for (const glm::dvec3& a : slice.corners) {
        for (const glm::dvec3& b : slice.corners) {
            constexpr double kSlackYards = 1e-6;
            const glm::dvec3 across = glm::cross(b - a, toward);
            if (glm::length(across) < kSlackYards) continue;
            const glm::dvec3 normal = glm::normalize(across);
            const double lowest = lowestAlong(normal);
            if (glm::dot(normal, a) <= lowest + kSlackYards) planes.emplace_back(normal, marginYards - lowest);
        }
    }
    planes.emplace_back(toward, marginYards - lowestAlong(toward));
    return planes;
}

View viewOf(const Slice& slice, const glm::dvec3& toward, const Camera& camera, View::Purpose purpose) {
    constexpr int kMarginTexels = 4;  // Room for the snapping and the filter.
    const int side = std::clamp(int(std::bit_ceil(unsigned(camera.size.height))) / 2, 1024, 2048);
    const double texelYards = 2 * slice.radius / (side - 2 * kMarginTexels), halfYards = texelYards * side / 2;
    const glm::dmat3 axes = lightAxes(toward);
    const glm::dvec3 eye = world::vectorOf(camera.eye) * axes;
    const glm::dvec3 centre = glm::round((eye + slice.centre * axes) / texelYards) * texelYards - eye;
    const glm::dmat4 rows(glm::dvec4(axes[0], -centre.x) / halfYards, glm::dvec4(axes[1], -centre.y) / halfYards,
                          {axes[2] / double{SHADOW_DEPTH_YARDS}, 0.25 - centre.z / SHADOW_DEPTH_YARDS}, {0, 0, 0, 1});
    View view(glm::transpose(rows), {side, side});
    view.planes = planesAroundCasters(slice, axes[2], kMarginTexels * texelYards);
    view.purpose = purpose;
    view.leastRadius = float((purpose == View::Purpose::Glitter ? 8 : 2) * texelYards);
    return view;
}

}  // namespace

Yards cascadeEnd(int cascade, const Quality& quality) {
    return quality.viewDistance * std::pow(5.0, cascade + 1 - SHADOW_CASCADES);
}

std::vector<View> shadowViews(const FrameInputs& inputs) {
    std::vector<View> views;
    if (!inputs.hasCastShadows()) return views;
    Yards from{0};
    for (int cascade = 0; cascade < SHADOW_CASCADES; ++cascade) {
        const Yards to = cascadeEnd(cascade, inputs.scene.quality);
        views.push_back(
            viewOf(sliceOf(inputs, from, to), inputs.sky.light.towardLight, inputs.camera, View::Purpose::Shadows));
        from = to;
    }
    views.push_back(
        viewOf(sliceOf(inputs, {0}, from), glitterOf(inputs).toward, inputs.camera, View::Purpose::Glitter));
    return views;
}

}  // namespace skyproof::frame
