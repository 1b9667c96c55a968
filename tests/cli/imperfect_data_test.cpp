// What the program says of a map with flaws, and of what people type.
#include "cli/program.hpp"
#include "formats/tables.hpp"
#include "support/archive.hpp"
#include "support/objects.hpp"
#include "support/terrain.hpp"

namespace skyproof::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// The working folder is the data: one tile, with a crate and no textures.
class FlawedMap : public Program {
protected:
    FlawedMap() {
        tile_.doodads = {putCrate(folder_, {-280, -300, 1})};
        putMap(folder_, {tile_});
    }

    void putSuite(const json& defaults) const {
        json suite = R"({"data": ["."], "checkpoints": [{"name": "a"}, {"name": "b"}],
                 "defaults": {"map": "Test Isle", "position": [-300, -300, 5], "size": [32, 18], "missingAssets": "allow"}})"_json;
        suite["defaults"].update(defaults);
        folder_.put("suite.json", suite.dump());
    }

    demo::Tile tile_ = tileWithGround({32, 32}, [](double /*x*/, double /*y*/) { return 0; });
    const std::string tileFile_ = "World/Maps/Test Isle/Test Isle_32_32.adt";
};

std::size_t occurrences(std::string_view text, std::string_view words) {
    std::size_t count = 0;
    for (std::size_t at = text.find(words); at != std::string_view::npos; at = text.find(words, at + 1)) ++count;
    return count;
}

TEST_F(FlawedMap, CheckFailsOnlyForWhatIsNotKnownAndNeedsNoGl) {
    const Finished first = start({"check", "--data", ".", "--write-known", "known.txt"},
                                 {"env", "__EGL_VENDOR_LIBRARY_FILENAMES=none.json"})
                               .finish();
    EXPECT_EQ(first.exitCode, 1);
    EXPECT_THAT(first.out, HasSubstr("missing   Wood.blp\n          used by Crate.m2 at -280,-300,1\n"));
    EXPECT_THAT(expectExit(0, {"check", "--data", ".", "--known", "known.txt"}).out,
                AllOf(HasSubstr("3 of these known"), Not(HasSubstr("Wood.blp"))));

    folder_.put("Crate00.skin", "SKIN");
    const json problems =
        json::parse(expectExit(1, {"check", "--data", ".", "--known", "known.txt", "--json"}).out)["problems"];
    EXPECT_EQ(problems.front()["known"], true);
    EXPECT_EQ(problems.back()["kind"], "damaged");
    EXPECT_EQ(problems.back()["known"], false);
    EXPECT_EQ(problems.back()["usedBy"], R"([{"file": "Crate.m2", "position": [-280, -300, 1]}])"_json);
}

TEST_F(FlawedMap, CheckPrintsTheFilesAloneForAScript) {
    EXPECT_THAT(expectExit(1, {"check", "--data", ".", "--files"}).out,
                testing::StartsWith("Crate.m2\nCrate00.skin\nGrass.blp\nWood.blp\nWorld"));
    EXPECT_THAT(expectExit(2, {"check", "--data", "World"}).err, HasSubstr("has no map"));
}

TEST_F(Program, TheDemoWorldHasNoProblem) {
    EXPECT_EQ(json::parse(expectExit(0, {"check", "--json"}).out)["problems"], json::array());
}

TEST_F(FlawedMap, ARepairIsSaidOnceAndIsInEveryReport) {
    const formats::Bytes whole = demo::encodeAdt(tile_, {});
    folder_.put(tileFile_, patched(whole, formats::Reader("", whole).at<std::uint32_t>(92) + 8 + 0x18, 4U));
    putSuite(json::object());
    const Finished run = expectExit(1, {"run", "suite.json", "--images-only", "--out", "out"});
    EXPECT_EQ(occurrences(run.out + run.err, "lit as level ground"), 1);
    EXPECT_THAT(jsonOf("out/report.json")["checkpoints"][1]["repairs"][0]["file"],
                testing::Eq(R"(World\Maps\Test Isle\Test Isle_32_32.adt)"));
    for (const char* document : {"out/report.html", "out/junit.xml", "out/summary.md"})
        EXPECT_THAT(textOf(document), HasSubstr("lit as level ground"));
}

TEST_F(FlawedMap, ADamagedFileIsAnErrorUnlessAllowedAndInitAllowsIt) {
    folder_.put("Wood.blp", "BLP2");
    putSuite(json::object());
    EXPECT_THAT(expectExit(2, {"render", "suite.json", "a", "-o", "a.png"}).err, HasSubstr("Wood.blp"));

    EXPECT_THAT(expectExit(0, {"init", "--data", ".", "--map", "Test Isle", "--count", "3", "-o", "own.json"}).err,
                HasSubstr("damaged: Wood.blp"));
    expectExit(1, {"run", "own.json", "--images-only", "--out", "out"});
    const json checkpoint = jsonOf("out/report.json")["checkpoints"][0];
    EXPECT_EQ(checkpoint["status"], "new");
    EXPECT_EQ(checkpoint["damagedAssets"][0]["file"], "Wood.blp");
}

TEST_F(FlawedMap, AnArchiveThatHidesAnEditIsNamedWithTheFile) {
    writeArchive(path("patch-Z.MPQ"), {{"Crate.m2", textOf("Crate.m2")}});
    putSuite(json::object());
    EXPECT_THAT(expectExit(0, {"render", "suite.json", "a", "-o", "a.png"}).err, Not(HasSubstr("patch-Z")));
    folder_.put("Crate.m2", textOf("Crate.m2") + "edited");
    EXPECT_THAT(expectExit(1, {"run", "suite.json", "--images-only"}).err,
                testing::ContainsRegex("patch-Z.MPQ, which hides .*/Crate.m2"));
}

TEST_F(FlawedMap, AnHourThatTheMapFixesIsExplainedAndInitOverridesIt) {
    folder_.put(formats::kMapTableFile, demo::Table(66).row(9).text(1, "Test Isle").integer(62, 90).encode());
    putSuite(json::object());
    EXPECT_THAT(expectExit(0, {"probe", "suite.json", "a", "--time", "18:00"}).err,
                HasSubstr(R"(01:30 is drawn and not 18:00; to see that hour, set "timeOfDay")"));
    EXPECT_THAT(expectExit(0, {"probe", "suite.json", "a", "--set", "timeOfDay=18:00"}).err, Not(HasSubstr("fixes")));

    expectExit(0, {"init", "--data", ".", "--map", "9", "--count", "3", "-o", "own.json"});
    const std::string noon = jsonOf("own.json")["checkpoints"][0]["name"];
    EXPECT_THAT(noon, HasSubstr("noon"));
    EXPECT_EQ(json::parse(expectExit(0, {"probe", "own.json", noon, "--json"}).out)["clock"]["hour"], 12);
}

TEST_F(FlawedMap, APictureWithNoGroundInRangeGetsAWarning) {
    const auto warningAt = [&](const std::string& position, const std::string& pitch) {
        return expectExit(0, {"probe", "--data", ".", "--map", "Test Isle", "--position", position, "--pitch", pitch})
            .err;
    };
    EXPECT_THAT(warningAt("-300,-300,2000", "-90"),
                AllOf(HasSubstr("nothing but fog or sky"), HasSubstr("2000 yards above the ground")));
    EXPECT_THAT(warningAt("5000,0,10", "0"), HasSubstr("no ground under the eye"));
    EXPECT_THAT(warningAt("-300,-300,50", "0"), Not(HasSubstr("nothing but")));
    EXPECT_THAT(warningAt("-300,-300,2000", "60"), Not(HasSubstr("nothing but"))) << "it looks at the sky on purpose";
}

TEST_F(FlawedMap, ControlCharactersInANameNeverReachTheTerminal) {
    tile_.textures = {"a\x1B[2J\xC2\x9B\r.blp"};
    putMap(folder_, {tile_});
    putSuite({{"missingAssets", "fail"}});
    for (const Arguments& command : {Arguments{"check", "--data", "."}, {"run", "suite.json", "--images-only"}}) {
        const Finished said = expectExit(1, command);
        EXPECT_THAT(said.out + said.err,
                    AllOf(HasSubstr("[2J"), Not(HasSubstr("\x1B")), Not(HasSubstr("\xC2\x9B")), Not(HasSubstr("\r"))));
    }
}

class Typing : public Program {
protected:
    json probed(Arguments arguments) const {
        arguments.insert(arguments.begin(), {"probe", "--json"});
        return json::parse(expectExit(0, arguments).out);
    }
};

TEST_F(Typing, APositionMayHaveSpacesAndBracketsAndNoQuotes) {
    for (Arguments typed : {Arguments{"-4 -2.5 90"},
                            {"[-4, -2.5, 90]"},
                            {"-4", "-2.5", "90"},
                            {"[-4,", "-2.5,", "90]"},
                            {"(-4,-2.5,90)"}}) {
        typed.insert(typed.begin(), "--position");
        typed.insert(typed.end(), {"--map", "0"});
        EXPECT_EQ(probed(typed)["position"], json({-4, -2.5, 90})) << typed[1];
    }
    expectExit(2, {"probe", "--map", "0", "--position", "1 2 3 4"});
}

TEST_F(Typing, AServersGpsSetsTheMapThePositionAndTheYaw) {
    const std::string gps =
        "You are outdoors.\nMap: 0 (Vale) Zone: 12 (Z: 1) Area: 9\nZoneX: 44.1 ZoneY: 61.3\n"
        "X: -400.250000 Y: 200.500000 Z: 90.000000 Orientation: 1.570796\nGroundZ: 3.0 FloorZ: 3.0";
    const json expected = probed({"--map", "0", "--position", "-400.25,200.5,90", "--yaw", "90", "--pitch", "-45"});
    const json got = probed({"--gps", gps, "--pitch", "-45"});
    EXPECT_EQ(got["position"], expected["position"]);
    EXPECT_NEAR(got["occluders"].at(0)["distance"].get<double>(), expected["occluders"].at(0)["distance"].get<double>(),
                0.001);
    EXPECT_THAT(expectExit(2, {"probe", "--gps", "Map: 0"}).err, HasSubstr("--gps"));
}

TEST_F(Typing, ADayAloneKeepsTheHour) {
    folder_.put("suite.json",
                R"({"checkpoints": [{"name": "a", "map": 0, "position": [0, 0, 90], "gameTime": 2550}]})");
    EXPECT_EQ(probed({"suite.json", "--day", "3"})["clock"], R"({"day": 3, "hour": 18.5, "phase": "dusk"})"_json);
    EXPECT_EQ(probed({"--map", "0", "--position", "0,0,90", "--day", "3"})["clock"]["hour"], 12);
}

TEST_F(Typing, ATimeWithAFullStopIsReadBack) {
    EXPECT_THAT(expectExit(0, {"probe", "--map", "0", "--position", "0,0,90", "--time", "18.30"}).err,
                HasSubstr("which is 18:18"));
}

TEST_F(Typing, ATildeIsTheHomeFolderInFlagsAndInManifests) {
    folder_.put(
        "home/suite.json",
        R"({"golden": "~/golden", "checkpoints": [{"name": "a", "map": 0, "position": [0, 0, 90], "size": [16, 9]}]})");
    const Arguments atHome{"env", "HOME=" + path("home").string()};
    EXPECT_EQ(start({"run", "~/suite.json", "--images-only", "--out=~/out"}, atHome).finish().exitCode, 1);
    EXPECT_EQ(start({"approve", "~/out"}, atHome).finish().exitCode, 0);
    EXPECT_TRUE(exists("home/golden/a.png"));
    EXPECT_FALSE(exists("~") || exists("home/~"));
}

}  // namespace
}  // namespace skyproof::test
