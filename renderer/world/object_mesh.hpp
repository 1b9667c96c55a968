// Models and buildings in the one form that both are drawn from.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/ext/vector_int3_sized.hpp>

#include "assets/name.hpp"
#include "formats/skin.hpp"

namespace skyproof::world {

struct ObjectVertex {
    glm::vec3 position{0};
    glm::i16vec3 normal{0, 0, 32767};  ///< Of length 32767.
    std::int16_t layerMix = 32767;     ///< A building's share of its first texture, where it has two.
    std::array<glm::vec2, 2> uv{};
    glm::u8vec4 colour{127, 127, 127, 255};  ///< A building's baked light, halved. Alpha is its share of outdoor light.
    glm::u8vec4 bones{0};
    glm::u8vec4 boneWeights{255, 0, 0, 0};
};

/// Normalises and packs a normal. A zero vector gives straight up.
glm::i16vec3 packNormal(const glm::vec3& normal);

/// Blend modes. The first seven match an M2's numbering.
enum class Blend : std::uint8_t { Opaque, AlphaKey, Alpha, AddIgnoringAlpha, Add, Multiply, Multiply2x, MultiplyAdd };

/// How a texel changes the colour so far. The first eight are in the order of an M2's numbers, and the rest are for a
/// building's second texture. shaders/objects/combine.glsl has the formulas.
enum class Combine : std::uint8_t {
    Opaque,
    Mod,
    Decal,
    Add,
    Mod2x,
    Fade,
    Mod2xNoAlpha,
    AddNoAlpha,
    Reflect,
    ReflectMetal,
    MixLayers,
};

struct Stage {
    std::uint16_t texture = 0;  ///< An index into `ObjectMesh::textures`.
    Combine combine = Combine::Opaque;
    formats::Coordinates coordinates = formats::Coordinates::FirstSet;
    bool repeatsU = true, repeatsV = true;
    std::optional<std::uint16_t> uvAnimation;
};

struct Material {
    Blend blend = Blend::Opaque;
    bool lit = true, fogged = true, twoSided = false, depthTest = true, depthWrite = true;
    bool isEffect = false;      ///< Set for particles and ribbons.
    std::vector<Stage> stages;  ///< Two at most.
};

/// Triangles that share a material. Corner i is `vertices[baseVertex + indices[firstIndex + i]]`.
struct Batch {
    std::uint32_t firstIndex = 0, indexCount = 0, baseVertex = 0;
    Material material;
};

struct TextureSlot {
    assets::AssetName name;             ///< Empty if it is replaceable, or if nothing draws with it.
    std::uint32_t replaceableType = 0;  ///< Nonzero for a texture that an entity supplies.
};

struct ObjectMesh {
    std::vector<ObjectVertex> vertices;
    std::vector<std::uint16_t> indices;
    std::vector<TextureSlot> textures;

    /// The corners of the triangle that starts at an index.
    std::array<glm::vec3, 3> triangle(std::size_t firstIndex, std::size_t baseVertex = 0) const {
        const auto corner = [&](std::size_t k) { return vertices[baseVertex + indices[firstIndex + k]].position; };
        return {corner(0), corner(1), corner(2)};
    }
    std::size_t bytes() const { return vertices.size() * sizeof(ObjectVertex) + indices.size() * sizeof(indices[0]); }
};

}  // namespace skyproof::world
