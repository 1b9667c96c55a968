// What the tests of the sky share.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "sky/resolve.hpp"

namespace skyproof::test {

MATCHER_P2(IsNear, expected, tolerance, "") {
    const glm::dvec3 error = glm::abs(glm::dvec3(arg) - glm::dvec3(expected));
    *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
    return error.x <= tolerance && error.y <= tolerance && error.z <= tolerance;
}

inline auto isNear(double x, double y, double z, double tolerance = 1e-3) {
    return IsNear(glm::dvec3(x, y, z), tolerance);
}

/// A clear sky under `dbc` lighting, which is `classic` where a test gives no tables.
inline Environment at(double day, double hour) {
    return {.gameTime = {1440 * day + 60 * hour}, .weather = {.cloud = 0}};
}

inline sky::Surroundings onMap(std::uint32_t id, const WorldPoint& eye = {}) {
    return {
        .map = {"Somewhere", MapId{id}}, .eye = eye, .hasStars = [](const std::string& model) -> std::optional<bool> {
            if (model.starts_with("Absent")) return {};
            return model.starts_with("Starry");
        }};
}

inline SkyFrame skyOf(const Environment& environment, const sky::Surroundings& around = onMap(0),
                      const sky::LightTables* tables = nullptr) {
    return sky::resolveSky(environment, around, tables);
}

/// The largest change in any colour or intensity. It is a NaN if any of them is.
inline float lightChange(const SkyFrame& a, const SkyFrame& b) {
    float largest = 0;
    const auto note = [&](const glm::vec3& change) {
        if (!std::isnan(largest) && !(glm::length(change) <= largest)) largest = glm::length(change);
    };
    for (const auto colour : {&Light::direct, &Light::ambient, &Light::fog, &Light::cloudLit, &Light::cloudShade}) {
        note(a.light.*colour - b.light.*colour);
    }
    for (std::size_t ring = 0; ring < a.light.sky.size(); ++ring) note(a.light.sky[ring] - b.light.sky[ring]);
    note(a.sun.horizonGlow - b.sun.horizonGlow);
    note({a.sun.intensity - b.sun.intensity, a.stars.intensity - b.stars.intensity, a.nightGlow - b.nightGlow});
    note({a.haze - b.haze, a.light.cloudDensity - b.light.cloudDensity, a.sun.glare - b.sun.glare});
    return largest;
}

}  // namespace skyproof::test
