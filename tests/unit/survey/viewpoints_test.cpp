#include "survey/viewpoints.hpp"

#include <cmath>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "support/terrain.hpp"
#include "survey/probe.hpp"

namespace skyproof::survey {
namespace {

using test::kTestMap;

/// Three by three tiles of steep hills, with a flooded north-west corner and a hut on the middle tile.
struct HillCountry {
    HillCountry() {
        const auto hills = [](double x, double y) { return 45 * std::sin(x / 60) * std::cos(y / 50); };
        std::vector<demo::Tile> tiles;
        tiles.reserve(9);
        for (int i = 0; i < 9; ++i) tiles.push_back(test::tileWithGround({31 + i % 3, 31 + i / 3}, hills));
        std::ranges::fill(tiles[0].pools, demo::ChunkLiquids{test::levelPool(demo::Liquid::Ocean, kSeaLevel)});
        tiles[4].buildings = {test::putHut(folder, {-283, -314, hills(-283, -314)})};
        test::putMap(folder, tiles, {{40, 40}});
    }

    static constexpr float kSeaLevel = 20;
    test::ScratchFolder folder;
};

const World& hillCountry() {
    static const HillCountry files;
    static const World world({files.folder.path()});
    return world;
}

TEST(Viewpoints, StandClearAndLookAtSomething) {
    const World& world = hillCountry();
    const std::vector viewpoints = chooseViewpoints(world, kTestMap, 6);
    ASSERT_EQ(viewpoints.size(), 6);
    EXPECT_EQ(std::ranges::count(viewpoints, SubjectKind::Building, &Viewpoint::kind), 1);
    for (const Viewpoint& view : viewpoints) {
        if (view.kind == SubjectKind::Room) continue;
        EXPECT_GT(view.eye.z, world.groundHeight(kTestMap, view.eye).value().value + 2);
        EXPECT_FALSE(world.sky({kTestMap}, {}, view.eye).underWater);
        EXPECT_TRUE(world.objectsHolding({kTestMap}, view.eye).empty());
        const Hit first = world.castRay({kTestMap}, view.eye, view.pose.forward()).at(0);
        EXPECT_GT(first.distance, Yards{6});
        EXPECT_EQ(first.layer == Layer::Buildings, view.kind == SubjectKind::Building);
        const auto isNear = [&](const Viewpoint& other) {
            return other.kind != SubjectKind::Room && glm::length(other.eye - view.eye) < 200;
        };
        EXPECT_EQ(std::ranges::count_if(viewpoints, isNear), 1);
    }
}

/// One level tile at height 0, whose objects `furnish` puts there.
std::vector<Viewpoint> viewpointsOfTile(const std::function<void(const test::ScratchFolder&, demo::Tile&)>& furnish) {
    const test::ScratchFolder folder;
    demo::Tile tile = test::tileWithGround({32, 32}, [](double /*x*/, double /*y*/) { return 0; });
    furnish(folder, tile);
    test::putMap(folder, {tile});
    return chooseViewpoints(World({folder.path()}), kTestMap, 3);
}

TEST(Viewpoints, IncludeOneIndoors) {
    const std::vector viewpoints = viewpointsOfTile(
        [](const auto& folder, demo::Tile& tile) { tile.buildings = {test::putHut(folder, {-200, -300, 1})}; });
    ASSERT_EQ(viewpoints.size(), 3);
    const Viewpoint& room = viewpoints.back();
    EXPECT_EQ(room.kind, SubjectKind::Room);
    EXPECT_TRUE((world::Box{{-210, -310, 1}, {-190, -290, 9}}.contains(world::vectorOf(room.eye))));
}

TEST(Viewpoints, TakeNoSceneryFromWhatIsUnderWaterAndPassOverDamage) {
    const auto kindsWith = [](float seaLevel) {
        std::set<SubjectKind> kinds;
        const auto furnish = [&](const test::ScratchFolder& folder, demo::Tile& tile) {
            std::ranges::fill(tile.pools, demo::ChunkLiquids{test::levelPool(demo::Liquid::Ocean, seaLevel)});
            folder.put("Bad.m2", "MD20");
            for (int i = 0; i < 60; ++i) {
                tile.doodads.push_back(test::putCrate(folder, {-200 - i, -200, 0}));
                tile.doodads.back().id = UniqueId(i);
                if (i == 0) tile.doodads.back().model = "Bad.m2";
            }
        };
        for (const Viewpoint& viewpoint : viewpointsOfTile(furnish)) kinds.insert(viewpoint.kind);
        return kinds;
    };
    EXPECT_TRUE(kindsWith(-5).contains(SubjectKind::Scenery));
    EXPECT_THAT(kindsWith(30), testing::ElementsAre(SubjectKind::Water));
}

TEST(Viewpoints, ShowEveryTileThatIsAskedFor) {
    const World& world = hillCountry();
    const std::vector tiles = tilesAtHand(world, kTestMap);
    ASSERT_EQ(tiles.size(), 9);
    const std::vector viewpoints = chooseViewpoints(world, kTestMap, 3, tiles);
    EXPECT_LE(viewpoints.size(), 9);
    std::set<std::string> shown;
    for (const Viewpoint& view : viewpoints) {
        const Camera camera{view.eye, view.pose, {10, 10}};
        for (int i = 0; i < 21 * 11; ++i) {
            const int column = i % 21, row = i / 21;
            const std::vector hits = world.castRay({kTestMap}, view.eye, camera.rayThrough({column - 5, row}));
            if (!hits.empty()) shown.insert(hits.front().asset);
        }
    }
    for (const TileKey tile : tiles) {
        EXPECT_TRUE(sees(viewpoints, tile));
        EXPECT_THAT(shown, testing::Contains(world::adtName(kTestMap, tile).spelling()));
    }
}

TEST(Viewpoints, AreIndoorsOnAMapOfOneBuilding) {
    const test::ScratchFolder folder;
    folder.put(world::wdtName(kTestMap).spelling(), demo::encodeWdt(test::putHut(folder, {0, 0, 0})));
    const World world({folder.path()});
    const std::vector viewpoints = chooseViewpoints(world, kTestMap, 3);
    ASSERT_EQ(viewpoints.size(), 3);
    for (const Viewpoint& view : viewpoints) {
        EXPECT_EQ(world.objectsHolding({kTestMap}, view.eye).size(), 1);
        EXPECT_GT(world.castRay({kTestMap}, view.eye, view.pose.forward()).at(0).distance, Yards{10});
    }
}

TEST(Viewpoints, NeedAMapWithSomethingOnIt) {
    const test::ScratchFolder folder;
    test::putMap(folder, {}, {{1, 1}});
    EXPECT_THAT([&] { chooseViewpoints(World({folder.path()}), kTestMap, 3); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("none of the tiles")));
}

TEST(Probes, ExplainACameraUnderTheGround) {
    const Probe found = probe(hillCountry(), {.scene = {kTestMap}, .camera = {{0, -100, -3}, {.pitch = {90}}}});
    const nlohmann::json document = nlohmann::json::parse(probeJson(found));
    EXPECT_EQ(document["tile"], nlohmann::json({32, 32}));
    EXPECT_EQ(document["chunk"], nlohmann::json({3, 0}));
    EXPECT_EQ(document["tilePosition"], nlohmann::json({32.1875, 32}));
    EXPECT_NEAR(document["placement"][0], 51200.0 / 3 + 100, 1e-6);
    EXPECT_EQ(document["ground"], (nlohmann::json{{"height", 0}, {"clearance", -3}}));
    EXPECT_EQ(document["occluders"][0]["layer"], "terrain");
    EXPECT_EQ(document["occluders"][0]["distance"], 3);
    EXPECT_THAT(probeText(found), testing::HasSubstr("3.00 yards UNDER"));
}

TEST(Probes, LeaveOutEntitiesAtOtherHours) {
    const Entity atNight{.model = "Crate.m2", .position = {0, 0, 0}, .activeHours = HourWindow{{20}, {4}}};
    const test::ScratchFolder folder;
    test::putCrate(folder, {});
    const World world({folder.path()});
    for (const double hour : {12, 23}) {
        const run::RenderInputs view{.scene = {.map = kTestMap, .entities = {atNight}},
                                     .environment = {.timeOfDay = Hour{hour}}};
        EXPECT_EQ(probe(world, view).inside.size(), hour == 23 ? 1 : 0);
    }
}

}  // namespace
}  // namespace skyproof::survey
