#include <map>
#include <random>

#include <gtest/gtest.h>

#include "frame/terrain_draws.hpp"

namespace skyproof::frame {
namespace {

using Point = std::pair<int, int>;  // X and Y in half cells.

formats::Adt flatTile() {
    formats::Adt adt;
    adt.chunks.resize(formats::kChunksPerTile);
    return adt;
}

/// Adds a tile's triangles, by their directed edges, and gives their area in square half cells.
double addEdges(std::map<std::pair<Point, Point>, int>& edges, const world::TerrainMesh& mesh,
                std::span<const int> levels) {
    const world::TerrainPatterns& patterns = world::TerrainPatterns::shared();
    double area = 0;
    for (int chunk = 0; chunk < std::ssize(levels); ++chunk) {
        const auto pointAt = [&](std::uint32_t index) {
            const world::GridPosition& at =
                mesh.vertices[chunk * formats::kChunkVertices + patterns.indices()[index]].position;
            return Point{at.x, at.y};
        };
        patterns.forEachRange(chunkDetail(levels, chunk), mesh.chunks[chunk].holes, [&](world::IndexRange range) {
            for (std::uint32_t i = range.first; i < range.first + range.count; i += 3) {
                const Point a = pointAt(i), b = pointAt(i + 1), c = pointAt(i + 2);
                const int twice =
                    (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
                EXPECT_GT(twice, 0) << "a triangle faces down";
                area += twice / 2.0;
                for (const auto& edge : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) ++edges[edge];
            }
        });
    }
    return area;
}

TEST(TerrainDetail, AnyMixOfLevelsIsWatertightAcrossChunksAndTiles) {
    std::mt19937 random(1);
    std::map<std::pair<Point, Point>, int> edges;
    for (const TileKey tile : {TileKey{32, 32}, TileKey{33, 32}}) {
        std::vector<int> levels(formats::kChunksPerTile);
        for (int& level : levels) level = int(random() % world::kDetailLevels);
        EXPECT_EQ(addEdges(edges, world::terrainMesh(flatTile(), tile), levels), 256.0 * 256);
    }
    int unmatched = 0;
    for (const auto& [edge, uses] : edges) {
        ASSERT_EQ(uses, 1);
        unmatched += int(!edges.contains({edge.second, edge.first}));
    }
    EXPECT_EQ(unmatched, 6 * formats::kTileCells) << "only the outline of the two tiles may be open";
}

TEST(TerrainDetail, HolesAreLeftOutAtEveryLevelThatAChunkWithHolesCanHave) {
    formats::Adt adt = flatTile();
    adt.chunks[0].holes = 0b1000'0000'0010'0110;
    const world::TerrainMesh mesh = world::terrainMesh(adt, {32, 32});
    EXPECT_EQ(detailLevel(mesh.chunks[0], 1e4F, {}), world::kCoarsestLevelWithHoles);
    for (int level = 0; level <= world::kCoarsestLevelWithHoles; ++level) {
        std::map<std::pair<Point, Point>, int> edges;
        EXPECT_EQ(addEdges(edges, mesh, std::vector(formats::kChunksPerTile, level)), 256.0 * 256 - 4 * 16);
    }
}

TEST(TerrainDetail, ASlopeCoarsensWithDistanceAndASpikeDoesNot) {
    formats::Adt adt = flatTile();
    for (int row = 0; row <= 16; ++row) {
        for (int column = row % 2; column <= 16; column += 2)
            adt.chunks[0].heights[world::vertexAt(row, column)] = float(3 * row - column);
    }
    adt.chunks[100].heights[formats::centreVertex(2, 5)] = 9;
    const world::TerrainMesh mesh = world::terrainMesh(adt, {32, 32});

    EXPECT_EQ(mesh.chunks[0].errorYards, (std::array{0.0F, 0.0F, 0.0F, 0.0F}));
    EXPECT_EQ(mesh.chunks[100].errorYards, (std::array{0.0F, 9.0F, 9.0F, 9.0F}));
    for (const auto& [yards, level] : {std::pair{150.0F, 0}, {151.0F, 1}, {301.0F, 2}, {601.0F, 3}}) {
        EXPECT_EQ(detailLevel(mesh.chunks[0], yards, Quality::balanced()), level);
        EXPECT_EQ(detailLevel(mesh.chunks[100], yards, Quality::balanced()), 0);
    }
}

TEST(TerrainDetail, ChunksThatDisagreeAboutAnEdgeAreWelded) {
    formats::Adt adt = flatTile();
    for (std::size_t i = 0; i < adt.chunks.size(); ++i) adt.chunks[i].heights.fill(0.4F * float(i));
    std::map<Point, float> heights;
    for (const world::TerrainVertex& vertex : world::terrainMesh(adt, {0, 63}).vertices) {
        const auto [x, y, height] = vertex.position;
        ASSERT_EQ(heights.try_emplace({x, y}, height).first->second, height);
    }
}

TEST(View, CullsByTheFourSidesOfThePicture) {
    const View view(
        {{9000, 9000, 0}, {.yaw = {90}, .fov = {90}}, {200, 100}});  // It sees 2 across and 1 up for 1 ahead.
    EXPECT_TRUE(view.sees(EyeSphere{{19.9F, 10, 9.9F}, 0}));
    EXPECT_FALSE(view.sees(EyeSphere{{20.1F, 10, 0}, 0}));
    EXPECT_FALSE(view.sees(EyeSphere{{0, 10, -10.1F}, 0}));
    EXPECT_TRUE(view.sees(EyeSphere{{0, 10, -10.1F}, 0.1F}));
    EXPECT_TRUE(view.sees(EyeBox{{-100, -1, -1}, {100, 1, 1}}));
    EXPECT_FALSE(view.sees(EyeBox{{-1, -10, -1}, {1, -5, 1}}));
}

}  // namespace
}  // namespace skyproof::frame
