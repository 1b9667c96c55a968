// The .skin file of an M2: its triangles, and the batches that draw them.
#pragma once

#include "formats/m2.hpp"

namespace skyproof::formats {

struct SkinSubmesh {
    std::uint16_t partId = 0;  ///< Which of a character's alternative parts it is.
    std::uint32_t firstIndex = 0, indexCount = 0;
    std::uint16_t centreBone = 0;
    glm::vec3 sortCentre{0};
};

/// Where a texture's coordinates come from. Only buildings use `Reflection`, and only under the client's rules.
enum class Coordinates : std::uint8_t { FirstSet, SecondSet, SphereMap, Reflection };

struct SkinTexture {
    std::uint16_t texture = 0;
    Coordinates coordinates = Coordinates::FirstSet;
    std::optional<std::uint16_t> uvAnimation;
    std::optional<std::uint16_t> combiner;  ///< Set only in models that have a table of combiners.
};

/// A batch with its lookups resolved, so that each index is into the model's own array, and in range.
struct SkinBatch {
    std::int8_t priorityPlane = 0;
    std::uint16_t submesh = 0, material = 0, layer = 0;
    std::optional<std::uint16_t> colour, weight;
    std::vector<SkinTexture> textures;  ///< Two at most.
};

struct Skin {
    std::vector<std::uint16_t> vertexLookup;  ///< Indices into the model's vertices.
    std::vector<std::uint16_t> indices;       ///< Indices into `vertexLookup`.
    std::vector<SkinSubmesh> submeshes;
    std::vector<SkinBatch> batches;
};

Skin parseSkin(const Reader& file, const M2& model);

}  // namespace skyproof::formats
