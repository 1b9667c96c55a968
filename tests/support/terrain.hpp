// Small maps for tests, written by the demo world's writers.
#pragma once

#include <functional>
#include <vector>

#include "demo/write/dbc.hpp"
#include "demo/write/map.hpp"
#include "demo/write/wmo.hpp"
#include "support/files.hpp"
#include "world/map_files.hpp"

namespace skyproof::test {

inline const Map kTestMap{"Test Isle"};

/// A tile of one texture, whose ground is a function of world X and Y.
inline demo::Tile tileWithGround(TileKey key, const std::function<double(double x, double y)>& height) {
    demo::Tile tile{key, {"Grass.blp"}};
    tile.chunks.resize(formats::kChunksPerTile, {.layers = {{}}});
    tile.pools.resize(formats::kChunksPerTile);
    for (int chunk = 0; chunk < int(formats::kChunksPerTile); ++chunk) {
        for (int vertex = 0; vertex < int(formats::kChunkVertices); ++vertex) {
            const int row = chunk / 16 * 8 + vertex / 17, column = chunk % 16 * 8 + vertex % 17 % 9;
            const double inset = vertex % 17 < 9 ? 0 : 0.5;
            const WorldPoint at = world::tileCorner(key) + world::cellPosition(row + inset, column + inset, 0);
            tile.chunks[chunk].vertices[vertex] = {float(height(at.x, at.y)), {0, 0, 1}};
        }
    }
    return tile;
}

inline demo::ChunkLiquid levelPool(demo::Liquid liquid, float height, std::uint64_t wetCells = ~std::uint64_t{0}) {
    demo::ChunkLiquid pool{liquid, wetCells};
    pool.heights.fill(height);
    pool.depths.fill(51);
    return pool;
}

/// Writes kTestMap. Its WDT also lists the `absent` tiles.
inline void putMap(const ScratchFolder& folder, const std::vector<demo::Tile>& tiles,
                   std::vector<TileKey> absent = {}) {
    for (const demo::Tile& tile : tiles) {
        folder.put(world::adtName(kTestMap, tile.key).spelling(), demo::encodeAdt(tile, {}));
        absent.push_back(tile.key);
    }
    folder.put(world::wdtName(kTestMap).spelling(), demo::encodeWdt(absent, {}));
}

/// A closed room, 20 yards square and 8 high about its origin, with a yard of magma on the quarter towards +X and +Y.
inline demo::Placement putHut(const ScratchFolder& folder, glm::vec3 position) {
    demo::Group room{
        .name = "Room", .indoors = true, .liquid = demo::GroupLiquid{demo::Liquid::Magma, {0, 0, 1}, {2, 2}}};
    room[{"Wall.blp"}]
        .box({-10, -10, -1}, {10, 10, 8}, 4)
        .face({{-10, -10, 0}, {10, -10, 0}, {10, 10, 0}, {-10, 10, 0}}, 4);
    const demo::Building hut{.groups = {room}};
    for (const auto& [ending, bytes] : demo::encodeBuilding(hut)) folder.put("Hut" + ending, bytes);
    return {.model = "Hut.wmo", .id = UniqueId{70}, .position = position, .bounds = hut.bounds()};
}

/// A cube that reaches a yard each way from its origin.
inline demo::Placement putCrate(const ScratchFolder& folder, glm::vec3 position, float scale = 1) {
    const demo::Model crate{.parts = {{demo::Mesh().box(glm::vec3(-1), glm::vec3(1), 1), {{"Wood.blp"}}}}};
    for (const auto& [ending, bytes] : demo::encodeModel(crate, "Crate")) folder.put("Crate" + ending, bytes);
    return {.model = "Crate.mdx", .id = UniqueId{71}, .position = position, .scale = scale, .bounds = crate.bounds()};
}

}  // namespace skyproof::test
