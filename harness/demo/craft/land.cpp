#include "demo/craft/land.hpp"

#include <stdexcept>

#include "demo/craft/canvas.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

using glm::ivec2;

/// Steps of 1/256 yard are exact in a float, so a chunk's base plus an offset gives back the very same height.
float snappedHeight(const Land& land, vec2 at) {
    return float(floorToInt(land.height(at) * 256)) / 256;
}

/// The ground's normal, from its rise over one cell eastwards and southwards.
vec3 groundNormal(float eastwards, float southwards) {
    return glm::normalize(vec3(southwards, eastwards, kCellYards));
}

/// The land, sampled at one corner of a tile's cells.
struct Corner {
    GroundVertex vertex;
    Surface surface;
    WaterTable water;
};

using CornerGrid = Raster<Corner>;

CornerGrid surveyOf(const Land& land, TileKey key) {
    constexpr int kSide = kTileCells + 1;
    Raster<float> heights({kSide + 2, kSide + 2});  // With a margin, for the normals along the edges.
    for (int y = 0; y < kSide + 2; ++y) {
        for (int x = 0; x < kSide + 2; ++x) heights.at(x, y) = snappedHeight(land, gridPoint(key, x - 1, y - 1));
    }
    CornerGrid samples({kSide, kSide});
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const float height = heights.at(x + 1, y + 1), west = heights.at(x, y + 1), east = heights.at(x + 2, y + 1);
            const float north = heights.at(x + 1, y), south = heights.at(x + 1, y + 2);
            const vec2 at = gridPoint(key, x, y), rise = vec2(east - west, south - north) / 2.0F;
            const Surface surface = land.surface({at, height, glm::length(rise) / kCellYards});
            // Hollows see less of the sky than crests do.
            const float openness = 1 + std::clamp(0.2F * (height - (west + east + north + south) / 4), -0.2F, 0.15F);
            samples.at(x, y) = {
                {height, groundNormal(rise.x, rise.y), surface.tint * openness}, surface, land.water(at)};
        }
    }
    return samples;
}

void shapeChunk(GroundChunk& chunk, const Land& land, TileKey key, const CornerGrid& samples, ivec2 first) {
    for (int row = 0; row <= 8; ++row) {
        for (int column = 0; column <= 8; ++column) {
            const int x = first.x + column, y = first.y + row;
            const GroundVertex& a = chunk.vertices[17 * row + column] = samples.at(x, y).vertex;
            if (row == 8 || column == 8) continue;
            const GroundVertex &b = samples.at(x + 1, y).vertex, &c = samples.at(x, y + 1).vertex;
            const GroundVertex& d = samples.at(x + 1, y + 1).vertex;
            chunk.vertices[17 * row + 9 + column] = {snappedHeight(land, gridPoint(key, x + 0.5, y + 0.5)),
                                                     glm::normalize(a.normal + b.normal + c.normal + d.normal),
                                                     (a.tint + b.tint + c.tint + d.tint) / 4.0F};
        }
    }
}

/// A chunk's texels, laid from edge to edge, so that the outermost are the same as its neighbours'.
struct TexelGrid {
    ivec2 first;  ///< The chunk's first cell in its tile.
    ivec2 chunk;  ///< Its column and row in the map.
    int steps;    ///< The number of steps from the first texel to the last one used.

    int step(int texel) const { return std::min(texel, steps); }
    float cells(int texel) const { return float(step(texel) * 8) / float(steps); }
};

constexpr float kFrayDepth = 0.6F;

/// Noise that frays the edges of covers and shadows, from -kFrayDepth to kFrayDepth.
const Raster<float>& fraying() {
    static const Raster<float> table = [] {
        Raster<float> values({256, 256});
        for (int i = 0; i < 256 * 256; ++i) {
            const float value = tilingNoise(vec2(i & 255, i >> 8) / 256.0F, {24, 24}, 5, 3);
            values.pixels[i] = std::clamp(value * 0.6F, -kFrayDepth, kFrayDepth);
        }
        return values;
    }();
    return table;
}

float frayAt(const Raster<float>& table, const TexelGrid& grid, int x, int y, int shift) {
    return table.at((grid.chunk.x * grid.steps + grid.step(x) + shift) & 255,
                    (grid.chunk.y * grid.steps + grid.step(y)) & 255);
}

AlphaMap alphaOf(const CornerGrid& samples, const TexelGrid& grid, int cover) {
    const auto depthAt = [&](int x, int y) {
        return samples.at(grid.first.x + x, grid.first.y + y).surface.covers[cover];
    };
    // This form of lerp is exact at both ends.
    const auto between = [](float a, float b, float t) { return a * (1 - t) + b * t; };
    std::array<std::array<float, 64>, 9> rows{};
    for (int x = 0; x < 64; ++x) {
        const int cell = std::min(int(grid.cells(x)), 7);
        const float share = grid.cells(x) - float(cell);
        for (int y = 0; y <= 8; ++y) rows[y][x] = between(depthAt(cell, y), depthAt(cell + 1, y), share);
    }
    const Raster<float>& fray = fraying();
    AlphaMap alpha{};
    for (int y = 0; y < 64; ++y) {
        const int cell = std::min(int(grid.cells(y)), 7);
        const float share = grid.cells(y) - float(cell);
        for (int x = 0; x < 64; ++x) {
            const float depth = between(rows[cell][x], rows[cell + 1][x], share) + frayAt(fray, grid, x, y, cover * 41);
            alpha[y * 64 + x] = toByte(0.5F + depth * (0.5F / (1 - kFrayDepth)));
        }
    }
    return alpha;
}

std::vector<PaintLayer> paintLayersOf(const Land& land, const CornerGrid& samples, const TexelGrid& grid) {
    std::vector<PaintLayer> layers{{.texture = 0, .groundEffect = land.covers[0].groundEffect}};
    for (int cover = 1; cover < std::ssize(land.covers); ++cover) {
        float least = 9, most = -9;
        for (int i = 0; i < 81; ++i) {
            const float depth = samples.at(grid.first.x + i % 9, grid.first.y + i / 9).surface.covers[cover];
            least = std::min(least, depth);
            most = std::max(most, depth);
        }
        if (most <= -1) continue;
        if (least >= 1) layers.clear();
        const PaintLayer layer{u32(cover), land.covers[cover].flags,
                               layers.empty() ? AlphaMap{} : alphaOf(samples, grid, cover),
                               land.covers[cover].groundEffect};
        if (layers.empty() || std::ranges::max(layer.alpha) > 0) layers.push_back(layer);
    }
    if (layers.size() > 4) throw std::logic_error("more than four covers meet in a chunk of " + land.name);
    return layers;
}

void shadeChunk(GroundChunk& chunk, const TexelGrid& grid, vec2 northWest, const LandObject& object) {
    const float radius = object.shadeYards, texelYards = 8 * kCellYards / float(grid.steps);
    const vec2 centre = vec2(object.placement.position) + vec2(0.3F * radius, 0);  // The sun stands in the south.
    const vec2 texel = vec2(northWest.y - centre.y, northWest.x - centre.x) / texelYards;
    const float reach = radius / texelYards, outer = reach * (1 + 0.5F * kFrayDepth) + 1;
    const Raster<float>& fray = fraying();
    if (texel.x < -outer || texel.x > 64 + outer) return;
    for (int y = std::max(0, int(texel.y - outer)); y < std::min(64, int(texel.y + outer)); ++y) {
        for (int x = std::max(0, int(texel.x - outer)); x < std::min(64, int(texel.x + outer)); ++x) {
            const vec2 offset = vec2(x, y) - texel;
            const float edge = reach * (1 + 0.5F * frayAt(fray, grid, x, y, 0));
            if (glm::dot(offset, offset) < edge * edge) chunk.shadow[y] |= std::uint64_t{1} << x;
        }
    }
}

ChunkLiquids poolsOf(const CornerGrid& samples, ivec2 first) {
    constexpr float kDeepYards = 9, kShoreMarginYards = 0.7F;
    ChunkLiquids pools;
    for (const Liquid liquid : {Liquid::Water, Liquid::Ocean, Liquid::Magma, Liquid::Slime}) {
        ChunkLiquid pool{.liquid = liquid};
        const auto corner = [&](int vertex) -> const Corner& {
            return samples.at(first.x + vertex % 9, first.y + vertex / 9);
        };
        const auto depth = [&](int vertex) { return corner(vertex).water.level - corner(vertex).vertex.height; };
        for (int cell = 0; cell < 64; ++cell) {
            const int vertex = cell / 8 * 9 + cell % 8;
            if (corner(vertex).water.liquid != liquid) continue;
            const float deepest = std::max({depth(vertex), depth(vertex + 1), depth(vertex + 9), depth(vertex + 10)});
            if (deepest > -kShoreMarginYards) pool.wetCells |= std::uint64_t{1} << cell;
        }
        if (pool.wetCells == 0) continue;
        for (int vertex = 0; vertex < 81; ++vertex) {
            pool.heights[vertex] = liquid == Liquid::Ocean ? 0 : corner(vertex).water.level;
            pool.depths[vertex] = toByte(depth(vertex) / kDeepYards);
        }
        pools.push_back(pool);
    }
    return pools;
}

u16 holesOf(const Land& land, vec2 northWest) {
    u16 holes = 0;
    for (const vec2 hole : land.holes) {
        const vec2 squares = (northWest - hole) / (2 * kCellYards);
        const int row = floorToInt(squares.x), column = floorToInt(squares.y);
        if (row >= 0 && row < 4 && column >= 0 && column < 4) holes |= 1U << (row * 4 + column);
    }
    return holes;
}

Site siteAt(const Land& land, vec2 at) {
    const float height = land.height(at);
    const vec2 rise{land.height(at + vec2(2, 0)) - height, land.height(at + vec2(0, 2)) - height};
    return {at, height, glm::length(rise) / 2};
}

/// Adds what one scatter puts in a tile or near enough to reach into it.
void addScattered(std::vector<LandObject>& objects, const Land& land, int index, vec2 northWest) {
    constexpr float kReachYards = 16;
    const Scatter& scatter = land.scatters[index];
    const auto square = [&](float yards) { return floorToInt(yards / scatter.spacingYards); };
    const vec2 low = northWest - float(kTileYards) - kReachYards, high = northWest + kReachYards;
    for (int x = square(low.x); x <= square(high.x); ++x) {
        for (int y = square(low.y); y <= square(high.y); ++y) {
            const Random random(int(land.id) * 8 + index, x, y);
            const vec2 at = (vec2(x, y) + vec2(random(-1, 0.1F, 0.9F), random(-2, 0.1F, 0.9F))) * scatter.spacingYards;
            if (glm::length(at) > scatter.withinYards) continue;
            const Site site = siteAt(land, at);
            std::optional<LandObject> object = scatter.choose(site, random);
            if (!object) continue;
            Placement& placement = object->placement;
            placement.id = UniqueId((index + 1) << 26 | (x + 4096) << 13 | (y + 4096));
            placement.position = {at, site.height - 0.5F * site.slope};
            placement.yawTurns = random(-3);
            placement.leanTurns = vec2(random(-4, -1, 1), random(-5, -1, 1)) * 0.008F;
            objects.push_back(*object);
        }
    }
}

std::vector<Placement> placedOn(const std::vector<LandObject>& objects, vec2 northWest) {
    std::vector<Placement> placements;
    for (const LandObject& object : objects) {
        if (overlapsSquare(object.placement.worldBounds(), northWest, float(kTileYards)))
            placements.push_back(object.placement);
    }
    return placements;
}

}  // namespace

Tile makeTile(const Land& land, TileKey key) {
    const CornerGrid samples = surveyOf(land, key);
    const vec2 tileCorner = gridPoint(key, 0, 0);
    std::vector<LandObject> objects = land.doodads;
    for (int index = 0; index < std::ssize(land.scatters); ++index) addScattered(objects, land, index, tileCorner);

    Tile tile{.key = key, .doodads = placedOn(objects, tileCorner), .buildings = placedOn(land.buildings, tileCorner)};
    objects.insert(objects.end(), land.buildings.begin(), land.buildings.end());
    std::erase_if(objects, [](const LandObject& object) { return object.shadeYards <= 0; });
    for (const Cover& cover : land.covers) tile.textures.push_back(cover.texture);
    tile.chunks.resize(256);
    for (int index = 0; index < 256; ++index) {
        const ivec2 place{index % 16, index / 16}, first = place * 8;
        const TexelGrid grid{first, ivec2(key.x, key.y) * 16 + place,
                             land.format.alpha == AlphaEncoding::ShortNibbles ? 62 : 63};
        const vec2 northWest = gridPoint(key, first.x, first.y);
        GroundChunk& chunk = tile.chunks[index];
        shapeChunk(chunk, land, key, samples, first);
        chunk.layers = paintLayersOf(land, samples, grid);
        chunk.holes = holesOf(land, northWest);
        for (const LandObject& object : objects) shadeChunk(chunk, grid, northWest, object);
        tile.pools.push_back(poolsOf(samples, first));
    }
    return tile;
}

std::vector<TileKey> squareOfTiles(int side) {
    const int first = 32 - side / 2;
    std::vector<TileKey> keys;
    keys.reserve(std::size_t(side) * side);
    for (int i = 0; i < side * side; ++i) keys.push_back({first + i % side, first + i / side});
    return keys;
}

}  // namespace skyproof::demo
