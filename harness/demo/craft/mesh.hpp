// Shapes for models and buildings. +X is forward and +Z up, and front faces are counter-clockwise.
#pragma once

#include <functional>
#include <vector>

#include "demo/craft/maths.hpp"

namespace skyproof::demo {

struct Vertex {
    vec3 position{}, normal{0, 0, 1};
    vec2 uv{};
    vec4 paint{1};          ///< Buildings only: baked light, and the share of the first texture where two are mixed.
    std::uint8_t bone = 0;  ///< Models only.
};

/// A part of a texture.
struct Patch {
    vec2 topLeft{0}, size{1};
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;

    /// A flat convex face. Its texture is projected in model space, upright on walls, and repeats every `repeatYards`.
    Mesh& face(const std::vector<vec3>& corners, float repeatYards);
    /// Like `face`, for a parallelogram cut into squares of about a yard so that it can hold baked light.
    Mesh& litFace(vec3 corner, vec3 right, vec3 up, float repeatYards);
    /// A textured rectangle that reaches `right` and `up` from its centre.
    Mesh& card(vec3 centre, vec3 right, vec3 up, Patch patch = {});
    Mesh& box(vec3 low, vec3 high, float repeatYards);
    /// A smooth surface over a unit square, seen from the side where u runs right and v up.
    Mesh& sheet(glm::ivec2 steps, const std::function<vec3(vec2)>& pointAt, vec2 repeats = {1, 1});
    /// A round limb through points, each with its radius as the fourth number.
    Mesh& limb(const std::vector<vec4>& path, int sides, vec2 repeats = {1, 1});
    /// Revolves an outline of (radius, height), from the bottom up, about Z.
    Mesh& lathe(const std::vector<vec2>& outline, int sides, vec2 repeats = {1, 1});
    Mesh& ball(vec3 centre, vec3 radii, int sides);

    /// Appends a copy that is turned about Z and then moved.
    Mesh& add(const Mesh& other, vec3 offset = {}, float turns = 0);
    Mesh& edit(const std::function<void(Vertex&)>& change);
    /// Gives each triangle its own vertices and one normal.
    Mesh faceted() const;

    Box bounds() const;
};

}  // namespace skyproof::demo
