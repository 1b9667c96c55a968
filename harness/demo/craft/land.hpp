// A map's land, described by functions of position. Any tile can be made alone, and still meets its neighbours.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "demo/write/adt.hpp"

namespace skyproof::demo {

/// The shape of the ground at a place.
struct Site {
    vec2 at;
    float height = 0;
    float slope = 0;  ///< Rise over run.
};

/// One of the textures that a land is painted with. They go on in order, and a chunk can show four.
struct Cover {
    std::string texture;
    u32 flags = 0;
    u32 groundEffect = 0;  ///< The row of GroundEffectTexture.dbc that says what grows on it.
};

struct Surface {
    static constexpr int kMostCovers = 6;

    /// How deep in each cover a place lies: none of it shows below -1, and it is solid above 1. These are
    /// interpolated and only then cut off, so that edges come out much finer than the grid. The first is ignored.
    std::array<float, kMostCovers> covers{-9, -9, -9, -9, -9, -9};
    Colour tint{1};
};

/// The liquid that would lie at a place if the ground were low enough.
struct WaterTable {
    Liquid liquid = Liquid::Ocean;
    float level = 0;
};

/// Something that stands on the land.
struct LandObject {
    Placement placement;
    float shadeYards = 0;  ///< The radius of the shadow baked under it.
};

/// Things strewn over the land, at most one in each square of a grid.
struct Scatter {
    float spacingYards = 0;
    /// Chooses a model, its scale and its shade. The rest of the placement is filled in afterwards.
    std::function<std::optional<LandObject>(const Site&, const Random&)> choose;
    float withinYards = 1e9F;  ///< The greatest distance from the origin.
};

struct Land {
    MapId id{};
    std::string folder, name;
    int tiles = 0;  ///< Tiles along each side of a square about the origin.
    TileFormat format;
    std::vector<Cover> covers;
    float (*height)(vec2) = nullptr;
    Surface (*surface)(const Site&) = nullptr;
    WaterTable (*water)(vec2) = nullptr;
    std::vector<Scatter> scatters;
    std::vector<LandObject> doodads, buildings;
    std::vector<vec2> holes;  ///< Each opens the square of 2 x 2 cells that holds it.
};

Tile makeTile(const Land& land, TileKey key);

/// The tiles of a square about the origin.
std::vector<TileKey> squareOfTiles(int side);

}  // namespace skyproof::demo
