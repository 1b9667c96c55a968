// Particles and ribbons. Nothing is simulated: each quad is worked out from the clock, so any moment costs the same.
#pragma once

#include "world/pose.hpp"

namespace skyproof::world {

/// The limit on one emitter's live particles. An emitter that would exceed it emits more slowly.
inline constexpr int kMostParticles = 2000;

/// A model where it stands. "Scene" space has the world's axes, and any origin.
struct ModelInstance {
    glm::mat4 sceneFromModel{1};
    glm::mat3 sceneFromView{1};  ///< The camera's right, up and backward directions.
    ModelTime time;
    std::uint64_t seed = 0;

    /// The camera's axes in model space.
    glm::mat3 viewAxes() const;
    float scale() const { return glm::length(sceneFromModel[0]); }
};

/// A particle, or one stretch of a ribbon.
struct Quad {
    /// In scene space: the texture's top left, top right, bottom left, bottom right.
    std::array<glm::vec3, 4> corners;
    glm::vec4 uvRectangle;  ///< Left, top, right, bottom.
    glm::vec4 colour;
};

/// Both functions append the quads that are visible at the instance's time, oldest first.
void appendParticles(const formats::M2Motion& motion, std::size_t emitter, const ModelInstance& instance,
                     std::vector<Quad>& quads);
void appendRibbon(const formats::M2Motion& motion, std::size_t ribbon, const ModelInstance& instance,
                  std::vector<Quad>& quads);

/// How far from its source any part of a particle or a ribbon can be.
float effectsRangeYards(const formats::M2Motion& motion);

}  // namespace skyproof::world
