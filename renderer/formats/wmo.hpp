// WMO buildings of version 17: a root file, and a file for each group. All share one space, Z up, in yards.
// Every position is finite, every index is in range, and colours are red, green, blue and alpha.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "formats/reader.hpp"

namespace skyproof::formats {

struct WmoMaterial {
    static constexpr std::uint32_t kUnlit = 0x1, kUnfogged = 0x2, kTwoSided = 0x4, kGlowsAtNight = 0x10, kWindow = 0x20,
                                   kClampsU = 0x40, kClampsV = 0x80;

    std::uint32_t flags = 0, shader = 0, blend = 0;
    std::array<std::string, 2> textures;  ///< Empty for none.
    glm::u8vec4 glow{0};
    glm::u8vec4 waterColour{0};  ///< Of indoor water that names this material.
};

struct WmoPortal {
    std::uint16_t firstCorner = 0, cornerCount = 0;  ///< A range of `WmoRoot::portalCorners`.
    glm::vec3 normal{0};
    float offset = 0;  ///< dot(normal, p) + offset is 0 on the portal's plane.
};

/// A portal that leads from one group to another.
struct WmoPortalLink {
    std::uint16_t portal = 0, farGroup = 0;
    std::int16_t side = 1;  ///< The sign of the portal's plane on the near side.
    std::uint16_t padding = 0;
};

struct WmoDoodadSet {
    std::uint32_t first = 0, count = 0;
};

struct WmoDoodad {
    std::uint32_t model = 0;  ///< An index into `WmoRoot::doodadModels`.
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    float scale = 1;
    glm::u8vec4 colour{0};
};

struct WmoFog {
    struct Range {
        float endYards = 0, startFraction = 0;
        glm::u8vec4 colour{0};
    };

    glm::vec3 centre{0};
    float innerRadius = 0, outerRadius = 0;
    Range air, underWater;
};

struct WmoRoot {
    static constexpr std::uint32_t kSkipsPortalFading = 0x1, kUnifiedLighting = 0x2, kLiquidIsTypeId = 0x4,
                                   kSkipsColourFix = 0x8;

    std::uint32_t flags = 0;
    glm::u8vec4 ambient{0};
    glm::vec3 min{0}, max{0};
    std::vector<WmoMaterial> materials;
    std::vector<std::uint32_t> groupFlags;  ///< One for each group. A group file's own are more reliable.
    std::string groupNames;                 ///< Addressed by offset.
    std::string skybox;
    std::vector<glm::vec3> portalCorners;
    std::vector<WmoPortal> portals;
    std::vector<std::optional<WmoPortalLink>> portalLinks;  ///< None for a link that leads nowhere.
    std::vector<WmoDoodadSet> doodadSets;
    std::vector<std::string> doodadModels;
    std::vector<WmoDoodad> doodads;
    std::vector<WmoFog> fogs;
};

struct WmoBatch {
    std::array<std::int16_t, 6> box;
    std::uint32_t firstIndex;
    std::uint16_t indexCount, firstVertex, lastVertex;
    std::uint8_t flags, material;
};

struct WmoLiquid {
    struct Vertex {
        glm::u8vec4 data;  ///< Water has its depth first; magma has two 16-bit texture coordinates.
        float height;
    };

    glm::ivec2 cells{0};  ///< There is one more vertex each way. X varies fastest in both.
    glm::vec2 corner{0};
    std::vector<Vertex> vertices;
    std::vector<std::uint8_t> cellFlags;
    std::uint32_t type = 0;      ///< A row of LiquidType.dbc.
    std::uint16_t material = 0;  ///< Unlike other indices, it may be out of range.

    static bool isWet(std::uint8_t flags) { return (flags & 0xF) != 0xF; }
};

struct WmoGroup {
    static constexpr std::uint32_t kExterior = 0x8, kLitAsExterior = 0x40, kAlwaysDrawn = 0x10000,
                                   kShowsSkybox = 0x40000;

    std::string name;
    std::uint32_t flags = 0;
    std::vector<WmoPortalLink> links;
    std::uint16_t transitionBatches = 0, interiorBatches = 0;  ///< Counts of the leading batches, in this order.
    std::vector<std::uint8_t> fogs;                            ///< Indices of fogs, besides the root's default.
    std::vector<std::uint16_t> indices;                        ///< Triangles in no batch are only for collision.
    std::vector<glm::vec3> positions, normals;
    std::array<std::vector<glm::vec2>, 2> uvs;  ///< Like the colours below, each is empty or has one for each position.
    std::vector<glm::u8vec4> colours, layerColours;
    std::vector<WmoBatch> batches;
    std::vector<std::uint16_t> doodads;
    std::optional<WmoLiquid> liquid;
};

WmoRoot parseWmoRoot(const Reader& file);
WmoGroup parseWmoGroup(const Reader& file, const WmoRoot& root);

}  // namespace skyproof::formats
