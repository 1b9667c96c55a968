#include <set>

#include "cli/program.hpp"

namespace skyproof::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class ProbeCommand : public Program {
protected:
    json probed(Arguments arguments) const {
        arguments.insert(arguments.begin(), {"probe", "--json"});
        return json::parse(expectExit(0, arguments).out);
    }
};

using InitCommand = ProbeCommand;

TEST_F(ProbeCommand, ConvertsBetweenServerPlacementAndTileCoordinates) {
    const json server = probed({"--map", "0", "--position", "-400,200,90"});
    EXPECT_EQ(server["tilePosition"], json({31.625, 32.75}));
    EXPECT_EQ(server["chunk"], json({10, 12}));
    EXPECT_EQ(probed({"--map", "0", "--tile", "31.625,32.75,90"}), server);
    EXPECT_EQ(probed({"--map", "0", "--placement", "16866.66666667,90,17466.66666667"})["position"],
              server["position"]);
    EXPECT_EQ(probed({"--map", "0", "--tile", "31.625,32.75"})["position"][2], server["ground"]["height"]);
    EXPECT_EQ(probed({"--map", "0", "--tile", "31.625,32.75", "--above-ground", "7"})["ground"]["clearance"], 7);
}

TEST_F(ProbeCommand, LeavesOutHiddenLayers) {
    const Arguments down{"--map", "0", "--position", "-400,200", "--above-ground", "50", "--pitch", "-90"};
    const json ground = probed(down)["occluders"].back();
    EXPECT_EQ(ground["layer"], "terrain");
    EXPECT_EQ(ground["distance"], 50);
    Arguments hiding = down;
    hiding.insert(hiding.end(), {"--set", R"(hide=["terrain","liquids","doodads","buildings"])"});
    EXPECT_EQ(probed(hiding)["occluders"], json::array());
}

TEST_F(ProbeCommand, TellsWhatAPixelShowsAndWhere) {
    const auto at = [](const char* pitch, const char* pixel) {
        return Arguments{"--map",  "0",       "--position", "-400,200,120",        "--pitch", pitch, "--fov", "90",
                         "--size", "200x100", "--set",      R"(hide=["doodads"])", "--pixel", pixel};
    };
    // Looking straight down with north up, the pixel's centre is 20.5 pixels east and 9.5 north, at a focal length
    // of 50.
    const json pixel = probed(at("-90", "120,40"))["pixel"];
    const double x = pixel["position"][0], y = pixel["position"][1], z = pixel["position"][2];
    EXPECT_NEAR(x, -400 + (120 - z) * 9.5 / 50, 1e-4);
    EXPECT_NEAR(y, 200 - (120 - z) * 20.5 / 50, 1e-4);
    const json there = probed({"--map", "0", "--position", pixel["position"].dump()});
    EXPECT_NEAR(there["ground"]["clearance"].get<double>(), 0, 1e-3);
    EXPECT_FALSE(there.contains("pixel"));
    EXPECT_EQ(pixel["layer"], "terrain");
    EXPECT_THAT(pixel["asset"].get<std::string>(), HasSubstr("_31_32.adt"));

    EXPECT_EQ(probed(at("90", "100,50")).at("pixel"), nullptr);
    Arguments outside = at("0", "200,0");
    outside.insert(outside.begin(), "probe");
    EXPECT_THAT(expectExit(2, outside).err, HasSubstr("a pixel of the 200x100 view"));
}

TEST_F(ProbeCommand, ListsMissingFilesAndGoesOn) {
    const Finished outcome = expectExit(0, {"probe", "--map", "0", "--position", "0,0,500", "--set",
                                            R"(entities=[{"model": "Absent.m2", "position": [0, 0, 500]}])"});
    EXPECT_THAT(outcome.err, HasSubstr("missing: Absent.m2"));
    EXPECT_THAT(outcome.out, HasSubstr("yards above it"));
}

TEST_F(ProbeCommand, RefusesAPlaceThatMakesNoSense) {
    EXPECT_THAT(expectExit(2, {"probe", "--map", "0", "--tile", "1,65"}).err, HasSubstr("0 to 64"));
    EXPECT_THAT(expectExit(2, {"probe", "--map", "0", "--placement", "1e9,0,0"}).err, HasSubstr("--placement"));
    EXPECT_THAT(expectExit(2, {"probe", "--map", "0", "--tile", "1,1", "--position", "0,0,0"}).err,
                HasSubstr("only one"));
}

TEST_F(InitCommand, WritesViewsThatWorkFromTheManifestsOwnFolder) {
    folder_.put("my patch/readme.txt", "");
    expectExit(0, {"init", "--map", "0", "--overlay", "my patch", "--count", "3", "-o", "suites/first.json"});
    const json manifest = jsonOf("suites/first.json");
    EXPECT_EQ(manifest["data"], json({"builtin:demo", "../my patch"}));
    std::set<double> hours;
    for (const json& checkpoint : manifest["checkpoints"]) {
        const json found = probed({"suites/first.json", checkpoint["name"]});
        EXPECT_GT(found["ground"]["clearance"], 0);
        EXPECT_EQ(found["inside"].empty(), !checkpoint["name"].get<std::string>().starts_with("room")) << checkpoint;
        EXPECT_NE(found["occluders"], json::array());
        hours.insert(found["clock"]["hour"].get<double>());
    }
    EXPECT_EQ(hours.size(), 3);
}

TEST_F(InitCommand, ReplacesAFileOnlyWhenForced) {
    folder_.put("mine.json", "my work");
    EXPECT_THAT(expectExit(2, {"init", "--map", "0", "-o", "mine.json"}).err, HasSubstr("--force"));
    EXPECT_THAT(expectExit(2, {"init", "--map", "0", "-o", "mine.json", "--force", "--tiles", "1,2"}).err,
                HasSubstr("_1_2.adt"));
    EXPECT_EQ(textOf("mine.json"), "my work");
    expectExit(0, {"init", "--map", "0", "-o", "mine.json", "--force", "--tiles", "32_32"});
    EXPECT_GE(jsonOf("mine.json")["checkpoints"].size(), 6);
}

}  // namespace
}  // namespace skyproof::test
