// Buildings: a root .wmo, and a file for each group.
#pragma once

#include <list>
#include <optional>

#include "demo/write/liquid.hpp"
#include "demo/write/m2.hpp"

namespace skyproof::demo {

enum class WallShader : u32 { Diffuse, Specular, Metal, Environment, Opaque, EnvironmentMetal, TwoLayers };
enum class WallBlend : u32 { Opaque, AlphaKey, Alpha, Add, Multiply, MultiplyTwice, Brighten };

struct Material {
    static constexpr u32 kUnlit = 0x1, kUnfogged = 0x2, kTwoSided = 0x4, kGlowsAtNight = 0x10, kWindow = 0x20,
                         kClamped = 0xC0;

    std::string texture;
    u32 flags = 0;
    WallBlend blend = WallBlend::Opaque;
    Colour nightGlow{};
    WallShader shader = WallShader::Diffuse;
    std::string secondTexture;

    friend bool operator==(const Material&, const Material&) = default;
};

/// A level rectangle of liquid, in cells of the terrain's size.
struct GroupLiquid {
    Liquid liquid = Liquid::Water;
    vec3 corner{};
    glm::ivec2 cells{};
};

struct Group {
    std::string name;
    bool indoors = false;
    std::list<std::pair<Material, Mesh>> batches;
    int transitions = 0;  ///< How many of the first batches fade from indoor light to outdoor.
    std::optional<GroupLiquid> liquid;

    /// The mesh that is drawn with a material.
    Mesh& operator[](const Material& material);
    void edit(const std::function<void(Vertex&)>& change);
    Box bounds() const;
};

/// An opening, whose corners run counter-clockwise as seen from the group in front.
struct Portal {
    std::array<vec3, 4> corners{};
    u16 front = 0, back = 0;
};

struct InteriorDoodad {
    std::string model;
    vec3 position{};
    float yawTurns = 0, scale = 1;
    u16 group = 0;
    Colour light{0.5F};
};

struct Building {
    std::vector<Group> groups;
    std::vector<Portal> portals;
    std::vector<std::vector<InteriorDoodad>> doodadSets{1};  ///< The first always shows.
    Colour ambient{0.12F, 0.1F, 0.08F}, fog{0.5F};
    float fogEndYards = 400;
    /// The newer form: ambient light is added when drawing, not baked, and liquids go by their ids.
    bool unified = false;

    Box bounds() const;
};

FileSet encodeBuilding(const Building& building);

}  // namespace skyproof::demo
