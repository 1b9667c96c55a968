#include <cmath>
#include <csignal>
#include <random>

#include <fcntl.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <skyproof/error.hpp>
#include <skyproof/world.hpp>

#include "formats/tables.hpp"
#include "support/terrain.hpp"

namespace skyproof {
namespace {

using test::kTestMap;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using world::kCellYards;
using world::kTileYards;

double slopingGround(double x, double y) {
    return 50 + x / 8 - y / 16;
}

double levelGround(double, double) {
    return 0;
}

/// Each as "layer id distance".
std::vector<std::string> describeHits(const std::vector<Hit>& hits) {
    std::vector<std::string> lines;
    lines.reserve(hits.size());
    for (const Hit& hit : hits) {
        lines.push_back(fmt::format("{} {} {:.2f}", nameOf(hit.layer), unsigned(hit.uniqueId.value_or(UniqueId{})),
                                    hit.distance.value));
    }
    return lines;
}

class WorldQueries : public testing::Test {
protected:
    const World& open(const std::vector<demo::Tile>& tiles, const std::vector<TileKey>& absent = {}) {
        test::putMap(folder, tiles, absent);
        return world_.emplace(std::vector{folder.path()});
    }

    test::ScratchFolder folder;
    Scene scene{kTestMap};

private:
    std::optional<World> world_;
};

/// While it lives, others who open the file wait, as they would for a dead network disk.
class Stall {
public:
    explicit Stall(const std::filesystem::path& file) : descriptor_(open(file.c_str(), O_RDWR)) {}
    Stall(const Stall&) = delete;
    ~Stall() { close(descriptor_); }

    /// False on a file system with no leases. The holder is sent a signal, so this picks one that is ignored.
    bool begin() const {
        return fcntl(descriptor_, F_SETSIG, SIGURG) == 0 && fcntl(descriptor_, F_SETLEASE, F_WRLCK) == 0;
    }

private:
    int descriptor_;
};

TEST_F(WorldQueries, GiveUpOnAStalledFileByNameAndReadItOnceItIsBack) {
    const TileKey tile{31, 31};
    test::putMap(folder, {test::tileWithGround(tile, slopingGround)});
    const World world({folder.path()}, {.readTimeout = Milliseconds(2000)});
    {
        const Stall stall(folder.path() / "World/Maps/Test Isle/Test Isle_31_31.adt");
        if (!stall.begin()) GTEST_SKIP() << "the temporary folder's file system has no leases";
        EXPECT_THAT([&] { world.groundHeight(kTestMap, {80, 16, 0}); },
                    ThrowsMessage<MachineError>(testing::AllOf(HasSubstr("waiting 2 s"), HasSubstr("Isle_31_31.adt"))));
    }
    EXPECT_NEAR(world.groundHeight(kTestMap, {80, 16, 0}).value().value, slopingGround(80, 16), 1e-3);
}

TEST_F(WorldQueries, FindMapsByIdAndByFolder) {
    folder.put(
        formats::kMapTableFile,
        demo::Table(66).row(7).text(1, "Arena").integer(62, 750).row(0).text(1, "Home").integer(62, ~0U).encode());
    const World& world = open({}, {{3, 4}, {2, 5}});
    EXPECT_EQ(world.findMap("0"), (Map{"Home", MapId{0}}));
    EXPECT_EQ(world.findMap("aRENA"), (Map{"Arena", MapId{7}, Hour{12.5}}));
    EXPECT_EQ(world.findMap("Test Isle"), kTestMap);
    EXPECT_THAT(world.tiles(kTestMap), ElementsAre(TileKey{3, 4}, TileKey{2, 5}));
}

TEST_F(WorldQueries, ExplainAMapThatIsNotThere) {
    const World& world = open({});
    const auto explains = [](const char* words) { return ThrowsMessage<InputError>(HasSubstr(words)); };
    EXPECT_THAT([&] { world.findMap("0"); }, explains("Map.dbc is absent"));
    folder.put(formats::kMapTableFile, demo::Table(66).row(9).text(1, "Test Isle").text(7, "The Isle").encode());
    world.dropCaches();
    EXPECT_THAT([&] { world.findMap("0"); }, explains("the data has maps 9 (Test Isle)"));
    EXPECT_THAT([&] { world.findMap("the isle"); }, explains("the title of map 9"));
    EXPECT_THAT([&] { world.findMap("Other"); }, explains(R"(World\Maps\Other\Other.wdt)"));
}

TEST_F(WorldQueries, GiveTheGroundRightUpToSeamsAndEdges) {
    const World& world =
        open({test::tileWithGround({32, 32}, slopingGround), test::tileWithGround({33, 32}, slopingGround)});
    for (const double x : {0.0, 0.001, -kCellYards, -100.0, -123.4, -kTileYards, -533.334}) {
        for (const double y : {0.0, -77.7, -kTileYards, -533.333, -533.334, -2 * kTileYards, -1066.667}) {
            EXPECT_NEAR(world.groundHeight(kTestMap, {x, y}).value_or(Yards{}).value, slopingGround(x, y), 2e-4)
                << x << ", " << y;
        }
    }
    for (const WorldPoint off : {WorldPoint{0.01, -5}, {-5, -1066.68}, {1e30, 0}, {std::nan(""), 0}}) {
        EXPECT_FALSE(world.groundHeight(kTestMap, off));
    }
    EXPECT_THAT(world.missingFiles(), IsEmpty());
}

TEST_F(WorldQueries, FindNoGroundInAHoleButDoOnItsRim) {
    demo::Tile tile = test::tileWithGround({32, 32}, levelGround);
    tile.chunks[0].holes = 1U << 6U;  // Rows 2 and 3, columns 4 and 5.
    const World& world = open({tile});
    const auto at = [](double row, double column) { return world::pointAt(world::cellPosition(row, column, 10)); };
    EXPECT_FALSE(world.groundHeight(kTestMap, at(2.01, 5.99)));
    EXPECT_THAT(world.castRay(scene, at(3, 5), {0, 0, -1}), IsEmpty());
    for (const WorldPoint rim : {at(2, 5), at(4, 5), at(3, 4), at(3, 6), at(2, 4)})
        EXPECT_TRUE(world.groundHeight(kTestMap, rim));
}

TEST_F(WorldQueries, MeetRoughGroundWhereItsHeightSaysItIs) {
    const auto rough = [](double x, double y) { return 9 * std::sin(x) * std::cos(y * 0.7); };
    const World& world = open({test::tileWithGround({32, 32}, rough)});
    std::mt19937 random(4);
    for (int i = 0; i < 200; ++i) {
        // In eighths of a cell, so that many lie on vertices and edges.
        const WorldPoint from =
            world::pointAt(world::cellPosition(double(random() % 1025) / 8, double(random() % 1025) / 8, 40));
        const glm::dvec3 direction =
            i % 2 == 0 ? glm::dvec3(0, 0, -1)
                       : glm::normalize(world::tileCorner({32, 32}) + world::cellPosition(64, 64, -400) - from);
        const std::vector hits = world.castRay(scene, from, direction * 3.0);
        ASSERT_EQ(hits.size(), 1);
        const WorldPoint met = from + direction * hits[0].distance.value;
        EXPECT_NEAR(world.groundHeight(kTestMap, met).value().value, met.z, 1e-6);
    }
}

TEST_F(WorldQueries, PassOverAbsentFilesAndNameDamagedOnes) {
    demo::Tile tile = test::tileWithGround({32, 32}, levelGround);
    tile.doodads = {{.model = "Gone.mdx", .bounds = {glm::vec3(0), glm::vec3(1)}}};
    folder.put(world::adtName(kTestMap, {31, 32}).spelling(), "REVM");
    const World& world = open({tile}, {{33, 32}, {31, 32}});
    EXPECT_FALSE(world.groundHeight(kTestMap, {-5, -600}));
    EXPECT_THAT(world.objectsHolding(scene, {-5, -5, 5}), IsEmpty());
    EXPECT_THAT(world.missingFiles(), ElementsAre("Gone.m2", HasSubstr("Test Isle_33_32.adt")));
    EXPECT_THAT([&] { world.groundHeight(kTestMap, {-5, 5}); }, ThrowsMessage<DataError>(HasSubstr("_31_32.adt")));
}

TEST_F(WorldQueries, ListWhatARayMeetsOnceAndNearestFirst) {
    std::vector tiles{test::tileWithGround({32, 32}, levelGround), test::tileWithGround({31, 32}, levelGround)};
    for (demo::Tile& tile : tiles) {
        tile.doodads = {test::putCrate(folder, {-20, 0, 40}, 2)};
        tile.buildings = {test::putHut(folder, {-25, -5, 10})};
    }
    tiles[0].pools[0] = {test::levelPool(demo::Liquid::Water, 3)};
    scene.entities = {{.model = "Crate.m2", .position = {-20, 0, 60}, .scale = 3}, {.position = {-20, 0, 80}}};
    const World& world = open(tiles);
    const WorldPoint eye{-20, -0.5, 100};
    EXPECT_THAT(describeHits(world.castRay(scene, eye, {0, 0, -1})),
                ElementsAre("entities 0 37.00", "doodads 71 58.00", "buildings 70 82.00", "liquids 70 89.00",
                            "liquids 0 97.00", "terrain 0 100.00"));
    EXPECT_THAT(describeHits(world.castRay(scene, {-20, 50, 40}, {0, -1, 0})), ElementsAre("doodads 71 48.00"));
    EXPECT_THAT(world.castRay(scene, eye, {0, 0, 1}), IsEmpty());
    EXPECT_THROW(world.castRay(scene, eye, {0, 0, 0}), InputError);

    scene.hidden = {Layer::Entities, Layer::Liquids, Layer::Buildings};
    scene.quality.viewDistance = {99};
    EXPECT_THAT(describeHits(world.castRay(scene, eye, {0, 0, -1})), ElementsAre("doodads 71 58.00"));
}

TEST_F(WorldQueries, HoldAPointByAnObjectsOwnTurnedBounds) {
    demo::Tile tile = test::tileWithGround({32, 32}, levelGround);
    tile.buildings = {test::putHut(folder, {-100, -100, 0})};
    tile.buildings[0].yawTurns = 0.125F;
    tile.doodads = {test::putCrate(folder, {-100, -100, 2})};
    const World& world = open({tile});
    EXPECT_THAT(describeHits(world.objectsHolding(scene, {-100, -100, 2})),
                ElementsAre("doodads 71 0.00", "buildings 70 0.00"));
    EXPECT_THAT(describeHits(world.objectsHolding(scene, {-113, -100, 2})), ElementsAre("buildings 70 0.00"));
    EXPECT_THAT(world.objectsHolding(scene, {-109, -109, 2}), IsEmpty());
}

TEST_F(WorldQueries, MeasureAMapOfOneBuildingFromItsCentre) {
    folder.put(world::wdtName(kTestMap).spelling(), demo::encodeWdt(test::putHut(folder, {0, 0, 0})));
    const World world({folder.path()});
    EXPECT_THAT(describeHits(world.objectsHolding(scene, {-3, -3, 2})), ElementsAre("buildings 70 0.00"));
    EXPECT_THAT(describeHits(world.castRay(scene, {-3, -3, 2}, {1, 0, 0})), ElementsAre("buildings 70 13.00"));
    EXPECT_FALSE(world.groundHeight(kTestMap, {0, 0}));
}

TEST_F(WorldQueries, KnowWhenTheEyeIsUnderALiquid) {
    demo::Tile tile = test::tileWithGround({32, 32}, levelGround);
    tile.pools[0] = {test::levelPool(demo::Liquid::Ocean, 30)};
    tile.buildings = {test::putHut(folder, {-20, -20, 5})};
    const World& world = open({tile});
    const auto isUnder = [&](const WorldPoint& eye) { return world.sky(scene, {}, eye).underWater; };
    EXPECT_TRUE(isUnder({-2, -2, 29}));
    EXPECT_FALSE(isUnder({-2, -2, 31}));
    EXPECT_FALSE(isUnder({-40, -2, 29})) << "beside the pool";
    EXPECT_FALSE(isUnder({-2, -2, -1})) << "under its bed";
    EXPECT_FALSE(isUnder({-18, -18, 7})) << "in a dry room under it";
    EXPECT_TRUE(isUnder({-18, -18, 5.5})) << "in the room's own liquid";
}

}  // namespace
}  // namespace skyproof
