// What the sky's passes share. None of them has a mesh: their shaders make vertices from indices.
#pragma once

#include <cmath>

#include "common/bindings.h"
#include "frame/sky_draws.hpp"
#include "passes/pass_context.hpp"

namespace skyproof::passes {

inline constexpr std::size_t kQuadVertices = 6;

/// The state for everything that lies behind the world.
constexpr gl::State backdropState(gl::Blend blend) {
    return {.depthWrite = false, .cullBackFaces = false, .blend = blend};
}

/// How far the clock is through a period, from 0 to 1. The division is in double, so late times are as exact as early
/// ones.
inline float turnsAt(GameTime time, double periodSeconds) {
    return float(glm::fract(time.value / periodSeconds));
}

/// The uniforms of sky/disc.glsl.
class DiscUniforms {
public:
    explicit DiscUniforms(const gl::Program& program)
        : toward_(program, "towardDisc"),
          right_(program, "discRight"),
          radius_(program, "discRadius"),
          reach_(program, "discReach") {}

    /// The disc's quad extends `reachRadii` from its centre.
    void set(const glm::vec3& direction, Degrees diameter, float reachRadii) const {
        toward_.set(direction);
        right_.set(Pose::facing(direction, {}).right());
        radius_.set(float(std::tan(radians(diameter) / 2)));
        reach_.set(reachRadii);
    }

private:
    gl::Uniform<glm::vec3> toward_, right_;
    gl::Uniform<float> radius_, reach_;
};

}  // namespace skyproof::passes
