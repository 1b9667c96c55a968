#include <gmock/gmock.h>

#include "support/objects.hpp"
#include "world/ground.hpp"
#include "world/horizon_mesh.hpp"
#include "world/liquid_mesh.hpp"
#include "world/liquid_types.hpp"

namespace skyproof::world {
namespace {

using formats::LiquidKind;
using formats::LiquidTypeId;

/// Seen from above, and negative for a triangle that runs clockwise.
template <typename Indices, typename PositionOf>
double areaFromAbove(const Indices& indices, PositionOf positionOf) {
    double area = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const glm::dvec3 a = positionOf(indices[i]), b = positionOf(indices[i + 1]), c = positionOf(indices[i + 2]);
        area += glm::cross(b - a, c - a).z / 2;
    }
    return area;
}

double areaFromAbove(const LiquidMesh& mesh) {
    return areaFromAbove(mesh.indices, [&](std::uint32_t i) { return mesh.vertices.at(i).position; });
}

/// Two cells side by side, of which only the western is wet.
formats::LiquidPatch halfWetPatch(LiquidTypeId type) {
    return {type, 2, 3, 1, 2, {true, false}, {1, 2, 900, 4, 8, 900}, {0, 51, 0, 0, 255, 0}};
}

TEST(Coordinates, PutTheHumanStartOnItsTileAndChunk) {
    const WorldPoint start{-8949.95, -132.49, 83.53};
    EXPECT_EQ(tileOf(start), (TileKey{32, 48}));
    EXPECT_EQ(chunkOf(start), (ChunkKey{3, 12}));
    test::expectNear(vectorOf(tileCorner({42, 29})), {1600, -5333.3333, 0}, 1e-4);
}

TEST(Coordinates, GiveABorderToTheTileSouthAndEastOfIt) {
    EXPECT_EQ(tileOf({0, 0}), (TileKey{32, 32}));
    EXPECT_EQ(tileOf({1600, -3200}), (TileKey{38, 29}));
    EXPECT_EQ(chunkOf({100, -100}), (ChunkKey{3, 13}));
    EXPECT_EQ(tileOf({17070, -17070}), (TileKey{64, -1}));
}

TEST(Coordinates, ConvertPlacementsAndLights) {
    test::expectNear(vectorOf(worldFromPlacement({22393.54, 77.79, 15422.16})), {1644.51, -5326.87, 77.79}, 0.01);
    test::expectNear(lightFromWorld({-10666.667, 64, 0}), {612096, 0, 998400}, 0.1);
    EXPECT_EQ(worldFromPlacement({1, 2, 3}, Origin::MapCentre), (WorldPoint{-3, -1, 2}));
    test::expectNear(lightFromWorld({-3, -1, 2}, Origin::MapCentre), {36, 72, 108}, 1e-9);
    for (const Origin origin : {Origin::MapCorner, Origin::MapCentre}) {
        test::expectNear(placementFromWorld(worldFromPlacement({1, 2, 3}, origin), origin), {1, 2, 3}, 1e-9);
    }
}

TEST(Coordinates, ScaleThenTurnThenMoveAModel) {
    const formats::ObjectRecord record{.position = {0, 5, 0}, .rotationDegrees = {0, -90, 90}, .scale = 2};
    const glm::dmat4 matrix = worldFromModel(placementOf(record, Origin::MapCentre), {0, 0, 1});
    test::expectNear(matrix * glm::dvec4(1, 0, 0, 1), {0, 2, 4, 1}, 1e-9);
    test::expectNear(matrix * glm::dvec4(0, 1, 0, 1), {0, 0, 6, 1}, 1e-9);
    test::expectNear(worldFromModel(placementOf(Entity{.yaw = {90}})) * glm::dvec4(1, 0, 0, 1), {0, 1, 0, 1}, 1e-9);
}

TEST(Boxes, MeasureDistancesAndRays) {
    const Box box{{0, 0, 0}, {1, 2, 3}};
    EXPECT_EQ(box.distanceTo({4, 6, 1}), 5);
    EXPECT_EQ(box.entry({-2, 1, 1}, {1, 0, 0}), 2);
    EXPECT_EQ(box.entry({0.5, 1, 1}, {0, 0, 1}), 0);
    EXPECT_EQ(box.entry({-2, 1, 1}, {-1, 0, 0}), std::nullopt);
    EXPECT_EQ(box.entry({-2, 5, 1}, {1, 0, 0}), std::nullopt);
    EXPECT_EQ(Box().entry({0, 0, 0}, {1, 1, 1}), std::nullopt);
}

TEST(LiquidMeshes, HoldOnlyWetCells) {
    LiquidMesh water;
    appendLiquid(water, halfWetPatch(LiquidTypeId::Water), {.firstRow = 8, .firstColumn = 16});
    EXPECT_EQ(water.vertices.size(), 4);
    test::expectNear(water.bounds.max, {-10 * kCellYards, -19 * kCellYards, 8}, 1e-4);
    test::expectNear(water.bounds.min, {-11 * kCellYards, -20 * kCellYards, 1}, 1e-4);
    EXPECT_EQ(water.vertices[0].texCoord, glm::vec2(19, 10) / 4.0F);
    EXPECT_NEAR(areaFromAbove(water), kCellYards * kCellYards, 1e-3);
}

TEST(LiquidMeshes, FaceUpOnAMirroredGrid) {
    LiquidMesh mesh;
    appendLiquid(mesh, halfWetPatch(LiquidTypeId::Water), {{5, 5}, {0, 2}, {2, 0}});
    EXPECT_EQ(areaFromAbove(mesh), 4);
}

TEST(LiquidMeshes, LieAtTheHeightsThatQueriesGive) {
    formats::Adt tile{.chunks = std::vector<formats::TerrainChunk>(256)};
    tile.chunks[0].liquids = {halfWetPatch(LiquidTypeId::Water)};
    for (const auto& [south, east] : {std::pair(0.2, 0.7), std::pair(0.9, 0.3)}) {
        Ray down{cellPosition(2 + south, 3 + east, 100), {0, 0, -1}, 200};
        traceLiquids(down, tile);
        const CellPoint cell{.row = 2, .column = 3, .south = south, .east = east};
        EXPECT_NEAR(liquidHeight(tile.chunks[0].liquids[0], cell).value().value, 100 - down.reach, 1e-4);
    }
    EXPECT_FALSE(liquidHeight(tile.chunks[0].liquids[0], {.row = 2, .column = 4}));
}

TEST(HorizonMeshes, CoverTheTileButForItsHoles) {
    formats::WdlTile tile;
    tile.corners[17] = 40;
    tile.centres[1] = -9;
    tile.holeRows[3] = 0b101;
    const HorizonMesh mesh = horizonMesh(tile);
    EXPECT_NEAR(areaFromAbove(mesh.indices, [&](int i) { return mesh.positions.at(i); }),
                254 * kChunkYards * kChunkYards, 0.1);
    test::expectNear(mesh.positions[17], {-kChunkYards, 0, 40}, 1e-4);
    test::expectNear(mesh.positions[289 + 1], {-kChunkYards / 2, -kChunkYards * 1.5, -9}, 1e-4);
}

TEST(LiquidTypes, HaveStockAnswersWithoutATable) {
    const LiquidTypes types({{.id = LiquidTypeId{3}, .kind = LiquidKind::Slime}});
    EXPECT_EQ(types.find(LiquidTypeId{3}).kind, LiquidKind::Slime);
    EXPECT_EQ(types.find(LiquidTypeId{14}).kind, LiquidKind::Ocean);
    EXPECT_EQ(types.find(LiquidTypeId{19}).kind, LiquidKind::Magma);
    EXPECT_EQ(types.find(LiquidTypeId{0}).kind, LiquidKind::Water);
}

TEST(LiquidTypes, HaveAsManyFramesAsThereAreFiles) {
    const test::ScratchFolder root;
    for (const char* name : {"%s.1.blp", "%s.2.blp", "%s.4.blp"}) root.put(name, "");
    const assets::FileSystem files({root.path()});
    using assets::AssetName;
    using testing::ElementsAre;
    EXPECT_THAT(liquidFrames(files, {.texturePattern = "%s.%d.blp"}),
                ElementsAre(AssetName("%s.1.blp"), AssetName("%s.2.blp")));
    EXPECT_THAT(liquidFrames(files, {.texturePattern = "gone.%d.blp"}), ElementsAre(AssetName("gone.1.blp")));
    EXPECT_THAT(liquidFrames(files, {.texturePattern = "still.blp"}), ElementsAre(AssetName("still.blp")));
}

}  // namespace
}  // namespace skyproof::world
