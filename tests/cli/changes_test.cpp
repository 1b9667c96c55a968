// `changes` and `overview`, on a flat map whose every edit is known.
#include "cli/program.hpp"
#include "compare/picture_file.hpp"
#include "demo/art/climates.hpp"
#include "demo/write/blp.hpp"
#include "demo/write/dbc.hpp"
#include "support/archive.hpp"
#include "support/terrain.hpp"

namespace skyproof::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

void putSwatch(const ScratchFolder& folder, const std::string& name, const glm::vec3& colour) {
    folder.put(name, demo::encodeBlp(demo::Canvas({4, 4}, {colour, 1}), demo::Encoding::Raw));
}

/// A green field at height 0, with two red crates and a hut. `edited_` becomes the revision after the change.
class Field : public Program {
protected:
    Field() {
        putSwatch(base_, "Grass.blp", {0.1F, 0.6F, 0.1F});
        putSwatch(base_, "Wood.blp", {0.9F, 0.1F, 0.1F});
        putSwatch(base_, "Wall.blp", {0.7F, 0.7F, 0.7F});
        tile_.doodads = {putCrate(base_, {-100, -100, 1}), putCrate(base_, {-400, -150, 5}, 5)};
        tile_.doodads.back().id = UniqueId{72};
        tile_.buildings = {putHut(base_, {-300, -300, 0.5F})};
        putMap(base_, {tile_});
        edited_ = tile_;
    }

    /// The changes.json of the files in `after_`.
    json review(const Arguments& more = {}, int exit = 1) const {
        Arguments arguments{"changes", "--data",      base_.path(), "--before", before_.path(),
                            "--after", after_.path(), "--out",      "out",      "--json"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return json::parse(expectExit(exit, arguments).out);
    }

    json reviewTile(const Arguments& more = {}, int exit = 1) const {
        putMap(after_, {edited_});
        return review(more, exit);
    }

    static std::vector<std::string> sentencesOf(const json& document) {
        std::vector<std::string> sentences;
        for (const json& change : document["changes"]) sentences.push_back(change["sentence"]);
        return sentences;
    }

    /// Checks that a change has a view, and counts the pixels in which its two pictures differ.
    std::size_t pixelsChangedIn(const json& change) const {
        EXPECT_THAT(change["views"], testing::Not(IsEmpty())) << change;
        const std::string name = change["views"].at(0).get<std::string>() + ".png";
        const Image before = compare::readPicture(path("out/before/" + name)),
                    after = compare::readPicture(path("out/captures/" + name));
        std::size_t count = 0;
        for (std::size_t i = 0; i < after.pixels.size(); ++i) count += std::size_t(before.pixels[i] != after.pixels[i]);
        return count;
    }

    ScratchFolder base_, before_, after_;
    demo::Tile tile_ = tileWithGround({32, 32}, [](double /*x*/, double /*y*/) { return 0; }), edited_;
};

TEST_F(Field, SavingAgainWithOtherIdsAndAnotherOrderChangesNothing) {
    std::ranges::reverse(edited_.doodads);
    for (demo::Placement& doodad : edited_.doodads) doodad.id = UniqueId{std::uint32_t(doodad.id) + 1000};
    edited_.doodads.front().position.x += 0.002F;
    const json document = reviewTile({}, 0);
    EXPECT_THAT(document["changes"], IsEmpty());
    EXPECT_EQ(document["comparedFiles"].size(), 1);
    EXPECT_THAT(textOf("out/summary.md"), HasSubstr("1 file was only saved again"));
}

TEST_F(Field, EachKindOfEditToAnObjectIsNamedWithoutGl) {
    edited_.doodads[0].position += glm::vec3(3, 4, 0);
    edited_.doodads[1].scale = 2.5F;
    edited_.buildings[0].yawTurns = 0.25F;
    edited_.doodads.push_back(putCrate(base_, {-20, -500, 1}));
    edited_.doodads.back().id = UniqueId{73};
    putMap(after_, {edited_});
    const Finished listed = start({"changes", "--data", base_.path(), "--before", before_.path(), "--after",
                                   after_.path(), "--list", "--json"},
                                  {"env", "__EGL_VENDOR_LIBRARY_FILENAMES=none.json"})
                                .finish();
    EXPECT_EQ(listed.exitCode, 1) << listed.err;
    EXPECT_THAT(sentencesOf(json::parse(listed.out)),
                UnorderedElementsAre("Crate.m2 moved 5.0 yards", HasSubstr("Crate.m2 was scaled"),
                                     HasSubstr("Hut.wmo turned 90"), "Crate.m2 is new"));
    EXPECT_FALSE(exists("skyproof-out"));
}

TEST_F(Field, EditsToNeighbouringChunksAreOnePatchWithAView) {
    for (const int chunk : {34, 35, 51}) {
        for (demo::GroundVertex& vertex : edited_.chunks[chunk].vertices) vertex.height = 6;
    }
    for (demo::GroundVertex& vertex : edited_.chunks[200].vertices) vertex.tint = {1, 0.2F, 1};
    edited_.chunks[60].holes = 0xFFFF;
    edited_.pools[130] = {levelPool(demo::Liquid::Water, 2)};
    const json document = reviewTile();
    EXPECT_THAT(sentencesOf(document),
                UnorderedElementsAre(HasSubstr("ground raised, by up to 6.00 yards"), HasSubstr("ground tinted"),
                                     HasSubstr("ground holed"), HasSubstr("liquid added")));
    for (const json& change : document["changes"]) EXPECT_GT(pixelsChangedIn(change), 2000) << change;
}

/// Makes the ground effect 9 grow crates.
void putClutterTables(const ScratchFolder& folder, std::uint32_t cratesToAPick) {
    folder.put("DBFilesClient/GroundEffectDoodad.dbc", demo::Table(3).row(5).text(1, "Crate.mdl").encode());
    folder.put(
        "DBFilesClient/GroundEffectTexture.dbc",
        demo::Table(11).row(9).integer(1, cratesToAPick > 0 ? 5 : 0).integer(5, 16).integer(9, cratesToAPick).encode());
}

TEST_F(Field, ClutterThatATileGainsIsAChangeAndItsMissingModelAProblem) {
    putClutterTables(base_, 1);
    edited_.chunks[34].layers[0].groundEffect = 9;
    const json document = reviewTile({"--list"});
    EXPECT_THAT(sentencesOf(document), ElementsAre(HasSubstr("ground given other clutter")));
    EXPECT_THAT(document["problems"].dump(), HasSubstr("Detail"));
}

TEST_F(Field, GroundThatOnlyGainsClutterIsShownInAView) {
    putClutterTables(base_, 1);
    std::filesystem::create_directories(base_.path() / "World/NoDXT/Detail");
    for (const char* file : {"Crate.m2", "Crate00.skin"})
        std::filesystem::copy(base_.path() / file, base_.path() / "World/NoDXT/Detail");
    for (const int chunk : {34, 35, 36, 50, 51, 52}) edited_.chunks[chunk].layers[0].groundEffect = 9;
    const json document = reviewTile();
    ASSERT_THAT(sentencesOf(document), ElementsAre(HasSubstr("ground given other clutter")));
    EXPECT_GT(pixelsChangedIn(document["changes"][0]), 250);
}

TEST_F(Field, ClutterThatATableTakesAwayHasAPlace) {
    putClutterTables(base_, 1);
    putClutterTables(after_, 0);
    tile_.chunks[34].layers[0].groundEffect = 9;
    putMap(base_, {tile_});
    const json changes = review({"--list"})["changes"];
    ASSERT_EQ(changes.size(), 1) << changes;
    EXPECT_EQ(changes[0]["layer"], "clutter");
    EXPECT_NEAR(changes[0]["position"][0], -2.5 * world::kChunkYards, 10);
}

TEST_F(Field, AChangeInAClosedRoomIsSeenFromInside) {
    edited_.doodads.push_back(putCrate(base_, {-305, -305, 1.5F}));
    edited_.doodads.back().id = UniqueId{73};
    EXPECT_GT(pixelsChangedIn(reviewTile()["changes"].at(0)), 2000);
    const json view = jsonOf("out/manifest.json")["checkpoints"].at(0);
    EXPECT_FALSE(view.contains("hide"));
    EXPECT_NEAR(view["position"][0], -300, 10);
    EXPECT_NEAR(view["position"][1], -300, 10);
    EXPECT_NEAR(view["position"][2], 4.5, 4);
    // The manifest draws the very picture that was proved.
    expectExit(0, {"render", "out/manifest.json", "-o", "again.png"});
    EXPECT_EQ(textOf("again.png"), textOf("out/captures/" + view["name"].get<std::string>() + ".png"));
}

TEST_F(Field, AnAbsentModelMovesAsAPlaceholderAndIsANewProblem) {
    edited_.doodads.push_back({.model = "Stock\\Oak.m2", .id = UniqueId{73}, .position = {-50, -400, 0}});
    const json document = reviewTile();
    EXPECT_GT(pixelsChangedIn(document["changes"].at(0)), 2000);
    EXPECT_EQ(document["problems"].at(0)["file"], "Stock\\Oak.m2");
    EXPECT_THAT(textOf("out/summary.md"), HasSubstr(".go xyz -50.0 -400.0 2.0"));
}

TEST_F(Field, AChangedFileIsShownWhereItIsUsedOrElseListed) {
    putSwatch(after_, "Wood.blp", {0.1F, 0.1F, 0.9F});
    after_.put("Wall.blp", demo::encodeBlp(demo::Canvas({4, 4}, {0.7F, 0.7F, 0.7F, 1}), demo::Encoding::Raw));
    after_.put("Sound/Bell.wav", "ding");
    const json changes = review()["changes"];
    ASSERT_EQ(changes.size(), 2) << changes;
    EXPECT_EQ(changes[0]["change"], "texture");
    EXPECT_GT(pixelsChangedIn(changes[0]), 2000);
    EXPECT_THAT(changes[1]["sentence"].get<std::string>(), HasSubstr("Bell.wav was added"));
    EXPECT_TRUE(changes[1].contains("why"));
}

TEST_F(Field, ARoofsTextureIsSeenFromOutside) {
    demo::Group shed{.name = "Shed"};
    shed[{"Wall.blp"}].box({-4, -4, 0}, {4, 4, 5}, 4);
    for (const auto& [ending, bytes] : demo::encodeBuilding({.groups = {shed}})) base_.put("Hut" + ending, bytes);
    putSwatch(after_, "Wall.blp", {0.1F, 0.1F, 0.9F});
    EXPECT_GT(pixelsChangedIn(review()["changes"].at(0)), 2000);
}

TEST_F(Field, AnotherDoodadSetIsShownByItsDoodads) {
    demo::Group room{.name = "Room", .indoors = true};
    room[{"Wall.blp"}].box({-10, -10, -1}, {10, 10, 8}, 4);
    const demo::Building hut{.groups = {room}, .doodadSets = {{}, {{.model = "Crate.mdx", .position = {-4, 2, 1}}}}};
    for (const auto& [ending, bytes] : demo::encodeBuilding(hut)) base_.put("Hut" + ending, bytes);
    edited_.buildings[0].doodadSet = 1;
    const json change = reviewTile()["changes"].at(0);
    EXPECT_EQ(change["sentence"], "Hut.wmo has doodad set 1 in place of 0");
    EXPECT_GT(pixelsChangedIn(change), 2000);
}

TEST_F(Field, ALightThatChangesOnlyAtNightIsShownAtNight) {
    const auto putLight = [](const ScratchFolder& folder, const demo::Climate& climate) {
        demo::LightTables tables;
        tables.addLight(MapId{0}, climate);
        demo::Catalogue files;
        tables.listIn(files);
        files.writeTo(folder.path());
    };
    demo::Climate climate = demo::temperateClimate();
    putLight(base_, climate);
    climate.night.ambient = {0.8F, 0.1F, 0.1F};
    putLight(after_, climate);
    const json change = review()["changes"].at(0);
    EXPECT_EQ(change["change"], "light");
    EXPECT_GT(pixelsChangedIn(change), 2000);
    const std::string hour = jsonOf("out/manifest.json")["checkpoints"][0]["timeOfDay"];
    EXPECT_TRUE(hour < "06:00" || hour > "18:00") << hour;
}

TEST_F(Field, ANewTileIsOneChangeWhateverStandsOnIt) {
    demo::Tile east = tileWithGround({33, 32}, [](double /*x*/, double /*y*/) { return 0; });
    east.doodads = {putCrate(base_, {-100, -700, 1})};
    putMap(after_, {tile_, east});
    const json changes = review()["changes"];
    ASSERT_EQ(changes.size(), 1) << changes;
    EXPECT_EQ(changes[0]["change"], "new");
    EXPECT_GT(pixelsChangedIn(changes[0]), 2000);
}

TEST_F(Field, AWholeNewMapCanBeReviewedWithNoOtherData) {
    const json changes = json::parse(
        expectExit(1, {"changes", "--before", before_.path(), "--after", base_.path(), "--out", "out", "--json"})
            .out)["changes"];
    EXPECT_EQ(changes.at(0)["change"], "new");
    EXPECT_THAT(changes[0]["views"], testing::Not(IsEmpty())) << changes;
}

TEST_F(Field, TwoArchivesThatListNoFilesAreComparedToo) {
    edited_.doodads.pop_back();
    const std::string name = world::adtName(kTestMap, tile_.key).spelling();
    for (const auto& [file, tile] : {std::pair{"old.MPQ", &tile_}, {"new.MPQ", &edited_}}) {
        const demo::Bytes bytes = demo::encodeAdt(*tile, {});
        writeArchive(path(file), {{name, std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size())}});
    }
    const Finished listed = expectExit(
        1, {"changes", "--data", base_.path(), "--before", "old.MPQ", "--after", "new.MPQ", "--list", "--json"});
    EXPECT_THAT(sentencesOf(json::parse(listed.out)), ElementsAre("Crate.m2 is gone"));
}

TEST_F(Field, TheSuiteIsToldWhatItDoesNotSeeAndViewsGoToTheLargest) {
    for (demo::Placement& crate : edited_.doodads) crate.position.z += 2;
    folder_.put(
        "suite.json",
        R"({"checkpoints": [{"name": "near", "map": "Test Isle", "position": [-110, -100, 3], "size": [64, 36]}]})");
    const json changes = reviewTile({"--suite", "suite.json", "--max-views", "1"})["changes"];
    ASSERT_EQ(changes.size(), 2);
    for (const json& change : changes) {
        const bool isSmall = change["position"][0] > -200;
        EXPECT_EQ(change["seenBy"], isSmall ? json{"near"} : json::array());
        EXPECT_EQ(change["views"].empty(), isSmall);
        EXPECT_EQ(change.value("why", "").find("--max-views") != std::string::npos, isSmall);
    }
}

TEST_F(Field, AnOverviewHasNorthUpAndNoPerspective) {
    expectExit(0, {"overview", "--data", base_.path(), "--map", "Test Isle", "--pixels-per-tile", "320",
                   "--allow-missing", "-o", "map.png"});
    const Image map = compare::readPicture(path("map.png"));
    ASSERT_EQ(map.size, (Size{320, 320}));
    // At 0.6 pixels a yard, the large crate's top is 6 pixels square, about the column 150 x 0.6 and the row 400 x 0.6.
    for (int y = 234; y < 246; ++y) {
        for (int x = 84; x < 96; ++x)
            EXPECT_EQ(map.at(x, y).r > map.at(x, y).g, std::abs(x - 89.5) < 3 && std::abs(y - 239.5) < 3)
                << x << ", " << y;
    }
}

TEST_F(Field, AnOrthographicCheckpointIsTheSameFromAnyHeight) {
    for (const std::string height : {"50", "3000"}) {
        expectExit(
            0, {"render", "--data", base_.path(), "--map", "Test Isle", "--position", "-400,-150," + height, "--pitch",
                "-90", "--size", "80x40", "--set", "pose.orthographicYards=20", "--allow-missing", "-o", "top.png"});
        const auto isRed = [](Rgb8 pixel) { return pixel.r > pixel.g; };
        EXPECT_EQ(std::ranges::count_if(compare::readPicture(path("top.png")).pixels, isRed), 20 * 20) << height;
    }
}

TEST_F(Field, ListGivesAnotherRendererResolvedViews) {
    folder_.put(
        "suite.json",
        R"({"checkpoints": [{"name": "a", "map": "Test Isle", "position": [-10, -10], "aboveGround": 5, "pose": {"lookAt": [-10, -15, 0]}, "gameTime": {"day": 2, "time": "06:00"}}]})");
    const json view =
        json::parse(expectExit(0, {"list", "suite.json", "--data", base_.path(), "--json"}).out)["checkpoints"].at(0);
    EXPECT_EQ(view["position"], (json{-10, -10, 5}));
    EXPECT_NEAR(view["pose"]["yaw"], -90, 1e-6);
    EXPECT_NEAR(view["pose"]["pitch"], -45, 1e-6);
    EXPECT_EQ(view["gameTime"], 2.25 * 1440);
}

}  // namespace
}  // namespace skyproof::test
