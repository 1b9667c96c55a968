// run and render on the demo world, with small pictures and a short view.
#include <csignal>
#include <set>
#include <thread>

#include "program.hpp"

namespace skyproof {
namespace {

using testing::HasSubstr;

class Drawing : public test::Program {
protected:
    /// One checkpoint for each object of fields.
    void writeSuite(const std::string& checkpoints, const std::string& budgets = R"("normal")") const {
        folder_.put("suite.json", R"({"data": "builtin:demo", "golden": "golden", "budgets": [)" + budgets + R"(],
            "defaults": {"map": 0, "position": [260, 260], "aboveGround": 30, "pose": {"pitch": -30}, "size": [64, 36],
                         "quality": {"viewDistance": 90}, "settledFrames": 2,
                         "hide": ["doodads", "buildings", "liquids", "horizon", "clouds"]},
            "checkpoints": [)" + checkpoints +
                                      "]}");
    }

    nlohmann::json runSuite(int exit, Arguments flags = {}) const {
        flags.insert(flags.begin(), {"run", "suite.json", "--out", "out", "--json"});
        return nlohmann::json::parse(expectExit(exit, flags).out);
    }

    /// A copy of the built-in shaders, with the terrain's last statement replaced.
    void plantInTerrainShader(const std::string& folder, const std::string& statement) const {
        std::filesystem::copy(test::sourceFolder() / "shaders", path(folder), std::filesystem::copy_options::recursive);
        std::string source = textOf(folder + "/terrain.frag");
        source.insert(source.rfind("emit("), statement);
        folder_.put(folder + "/terrain.frag", "#include \"common/camera.glsl\"\n" + source);
    }
};

TEST_F(Drawing, AnUntimedRunReportsInTheManifestsOrderWhatATimedRunDraws) {
    writeSuite(R"({"name": "a", "position": [-260, -260]}, {"name": "b"}, {"name": "lost", "map": "Nowhere"},
                  {"name": "c", "position": [-250, -260]}, {"name": "d", "position": [260, -260]})");
    expectExit(1, {"run", "suite.json", "--out", "timed"});
    const nlohmann::json report = runSuite(1, {"--images-only"});
    std::vector<std::string> names;
    for (const nlohmann::json& checkpoint : report["checkpoints"]) {
        const std::string name = names.emplace_back(checkpoint["name"]), picture = "/captures/" + name + ".png";
        EXPECT_EQ(checkpoint["status"], name == "lost" ? "error" : "new");
        if (name == "lost") continue;
        EXPECT_EQ(textOf("out" + picture), textOf("timed" + picture));
    }
    EXPECT_THAT(names, testing::ElementsAre("a", "b", "lost", "c", "d"));
}

TEST_F(Drawing, EachQualityOfTheBudgetsHasItsOwnGolden) {
    writeSuite(R"({"name": "a", "limits": {"budget": "far", "draws": 1000}})",
               R"("loose", {"name": "far", "quality": {"viewDistance": 200}})");
    const auto checkpoints = runSuite(1)["checkpoints"];
    ASSERT_EQ(checkpoints.size(), 2);
    EXPECT_EQ(checkpoints[0]["timing"], "none");
    EXPECT_EQ(checkpoints[1]["timing"], "pass");
    EXPECT_EQ(checkpoints[1]["passes"].size(), 2);
    expectExit(0, {"approve", "out"});
    EXPECT_NE(textOf("golden/a.png"), textOf("golden/a.far.png"));
    expectExit(0, {"render", "suite.json", "a.far", "-o", "far.png"});
    EXPECT_EQ(textOf("far.png"), textOf("golden/a.far.png"));
    EXPECT_EQ(runSuite(0, {"--budget", "far", "--images-only"})["selected"], nlohmann::json{"a.far"});
}

TEST_F(Drawing, AColdPassStartsFromTheSamePoolsWhateverRanBefore) {
    writeSuite(
        R"({"name": "busy", "position": [0, 0], "hide": [], "quality": {"viewDistance": 150}}, {"name": "a"}, {"name": "b", "hide": []}, {"name": "c"})",
        R"("loose")");
    const auto checkpoints = runSuite(1)["checkpoints"], alone = runSuite(1, {"--filter", "a"})["checkpoints"][0];
    const auto poolsOf = [](const nlohmann::json& checkpoint) {
        return checkpoint["passes"][0]["metrics"]["gpuPoolBytes"];
    };
    EXPECT_GT(poolsOf(checkpoints[2]), poolsOf(alone));
    EXPECT_EQ(poolsOf(checkpoints[1]), poolsOf(alone));
    EXPECT_EQ(poolsOf(checkpoints[3]), poolsOf(alone));
}

// Mesa lets the renderer's name be replaced, which sends llvmpipe down the hardware path. Its times mean nothing.
TEST_F(Drawing, OnHardwareEachRenderPassIsTimed) {
    writeSuite(R"({"name": "a", "limits": {"gpuP95Ms": 100000}})");
    const test::Finished run =
        start({"run", "suite.json", "--json", "--trace", "trace.json"}, {"env", "force_gl_renderer=Some GPU"}).finish();
    const auto checkpoint = nlohmann::json::parse(run.out)["checkpoints"][0];
    EXPECT_EQ(checkpoint["timing"], "pass");
    EXPECT_THAT(checkpoint["passes"][0]["gpuPasses"].dump(), AllOf(HasSubstr("terrain"), HasSubstr("liquids")));
    EXPECT_THAT(textOf("trace.json"), HasSubstr("solid objects"));
}

TEST_F(Drawing, ABuildThatHangsIsStopped) {
    writeSuite(R"({"name": "a"})");
    const auto stuck = folder_.put("stuck", "#!/bin/sh\n[ \"$1\" = --version ] || exec sleep 100\n");
    std::filesystem::permissions(stuck, std::filesystem::perms::owner_all);
    EXPECT_THAT(runSuite(1, {"--against", stuck, "--against-timeout", "1"})["checkpoints"][0]["messages"].dump(),
                HasSubstr("was stopped after 1 s"));
}

TEST_F(Drawing, GroundThatIsLostHalfwayFailsAKeyframeAndPops) {
    writeSuite(
        R"({"name": "a", "limits": {"pop": 0.4}, "path": {"points": [[200, 260, 130]], "speed": 30, "fps": 10, "keyframes": 4}})");
    runSuite(1, {"--images-only"});
    expectExit(0, {"approve", "out"});
    EXPECT_THAT(runSuite(0, {"--images-only", "--frames", "frames"})["orphans"], testing::IsEmpty());
    expectExit(2, {"run", "suite.json", "--frames", "frames", "--data", "nowhere"});  // It must delete nothing.
    EXPECT_EQ(textOf("frames/a/0000.png"), textOf("golden/a.key1.png"));

    plantInTerrainShader("holed", "if (abs(camera.eyeCell.x - 55) < 3) discard;");
    const auto flight = runSuite(1, {"--images-only", "--shaders", "holed"})["checkpoints"][0];
    EXPECT_EQ(flight["diff"]["identical"], true);
    EXPECT_EQ(flight["keyframes"][0]["status"], "pass");
    EXPECT_EQ(flight["keyframes"][2]["status"], "fail");
    EXPECT_THAT(flight["keyframes"][2]["causes"].dump(), HasSubstr("terrain.frag"));
    EXPECT_GT(flight["pop"]["window"], 0.4);
    EXPECT_EQ(flight["pop"]["causes"][0]["layer"], "terrain");
    EXPECT_THAT(expectExit(0, {"approve", "out"}).out, AllOf(HasSubstr("a.key3.png"), Not(HasSubstr("a.png"))));
}

TEST_F(Drawing, EveryPassIsRecordedAndAllGiveWhatRenderDraws) {
    writeSuite(R"({"name": "a", "gameTime": 1080.1, "path": {"points": [[200, 260, 200]], "speed": 500, "fps": 10}})",
               R"("loose", {"name": "trickle", "uploadBytesPerFrame": 262144})");
    const auto checkpoint = runSuite(1, {"--trace", "out/trace.json"})["checkpoints"][0];
    EXPECT_EQ(checkpoint["status"], "new");
    EXPECT_EQ(checkpoint["phaseEvents"][0]["phase"], "dusk");
    EXPECT_THAT(checkpoint["tiles"], testing::Contains(nlohmann::json{31, 31}));

    std::set<std::string> hashes;
    std::ptrdiff_t frames = 0;
    ASSERT_EQ(checkpoint["passes"].size(), 4);
    for (const auto& pass : checkpoint["passes"]) {
        hashes.insert(pass["pixelHash"].get<std::string>());
        frames += std::ssize(pass["frames"]);
        EXPECT_EQ(pass["frames"].size(), pass["framesToSettle"].get<int>() + 2);
        EXPECT_EQ(pass["frames"][pass["worstFrame"]["index"].get<int>()]["ms"], pass["maxHitchMs"]);
        EXPECT_GT(pass["metrics"]["gpuBytes"], 0);
    }
    EXPECT_EQ(hashes.size(), 1);
    const auto events = jsonOf("out/trace.json")["traceEvents"];
    EXPECT_EQ(std::count_if(events.begin(), events.end(), [](const auto& e) { return e.at("name") == "frame"; }),
              frames);

    expectExit(0, {"render", "suite.json", "a", "-o", "a.png", "--depth", "a.pfm"});
    EXPECT_EQ(textOf("a.png"), textOf("out/captures/a.png"));
    EXPECT_THAT(textOf("a.pfm"), testing::StartsWith("Pf\n64 36\n"));
}

TEST_F(Drawing, AChangedShaderIsBlamedOnItsLayerAndApprovedByIt) {
    writeSuite(R"({"name": "a"})");
    runSuite(1, {"--images-only"});
    expectExit(0, {"approve", "out"});
    plantInTerrainShader("dark", "colour *= 0.3;");
    const auto cause = runSuite(1, {"--images-only", "--shaders", "dark"})["checkpoints"][0]["causes"][0];
    EXPECT_EQ(cause["layer"], "terrain");
    EXPECT_EQ(cause["change"], "renderer");
    EXPECT_THAT(expectExit(0, {"approve", "out", "--only-cause", "stars"}).out, HasSubstr("left a"));
    EXPECT_THAT(expectExit(0, {"approve", "out", "--only-cause", "terrain"}).out, HasSubstr("replaced"));
}

TEST_F(Drawing, OneCheckpointsErrorSparesTheOthers) {
    const std::string ghost = R"("entities": [{"model": "Ghost.m2", "position": [260, 260, 50]}])";
    writeSuite(R"({"name": "lost", "map": "Atlantis"}, {"name": "strict", )" + ghost + R"(},
                  {"name": "lenient", "missingAssets": {"allow": ["ghost.*"]}, "aboveGround": -4, )" +
               ghost + "}");
    const auto checkpoints = runSuite(1, {"--images-only"})["checkpoints"];
    EXPECT_EQ(checkpoints[0]["status"], "error");
    EXPECT_EQ(checkpoints[1]["status"], "error");
    EXPECT_EQ(checkpoints[2]["status"], "new");
    EXPECT_EQ(checkpoints[2]["missingAssets"].size(), 1);
    EXPECT_THAT(checkpoints[2]["warnings"].dump(), HasSubstr("4.0 yards under the ground"));
    EXPECT_THAT(expectExit(2, {"render", "suite.json", "strict", "-o", "a.png"}).err, HasSubstr("Ghost.m2"));
}

TEST_F(Drawing, MoreWorkThanTheBaselineFails) {
    writeSuite(R"({"name": "a", "quality": {"viewDistance": 40}})");
    runSuite(1);
    writeSuite(R"({"name": "a", "quality": {"viewDistance": 200}})");
    EXPECT_THAT(expectExit(2, {"run", "suite.json", "--out", "out", "--baseline", "out"}).err, HasSubstr("replace"));
    std::filesystem::rename(path("out"), path("before"));
    const auto checkpoint = runSuite(1, {"--baseline", "before/report.json"})["checkpoints"][0];
    EXPECT_EQ(checkpoint["timing"], "fail");
    EXPECT_THAT(checkpoint["messages"].dump(), HasSubstr("triangles"));
}

TEST_F(Drawing, RoundsAgainstAnotherProgramCompareEveryPass) {
    writeSuite(R"({"name": "a"})");
    const auto checkpoint = runSuite(1, {"--against", SKYPROOF_PROGRAM, "--repeat", "2"})["checkpoints"][0];
    EXPECT_NE(checkpoint["timing"], "none");
    EXPECT_EQ(checkpoint["comparisons"].size(), 4);  // All frames and the settled ones, cold and warm.
    EXPECT_THAT(expectExit(2, {"run", "suite.json", "--against", "./absent"}).err, HasSubstr("./absent"));
    EXPECT_THAT(expectExit(2, {"run", "suite.json", "--against", "false"}).err, HasSubstr("--version failed"));

    folder_.put("broken", "#!/bin/sh\n[ \"$1\" = --version ] || { echo no device; exit 3; }\n");
    std::filesystem::permissions(path("broken"), std::filesystem::perms::owner_all);
    EXPECT_THAT(expectExit(3, {"run", "suite.json", "--against", "./broken"}).err, HasSubstr("no device"));
}

TEST_F(Drawing, AMistypedCommandSparesTheLastRun) {
    writeSuite(R"({"name": "a"})");
    runSuite(1, {"--images-only"});
    for (const char* flag : {"--overlay", "--shaders"})
        expectExit(2, {"run", "suite.json", "--out", "out", flag, "nowhere"});
    expectExit(3, {"run", "suite.json", "--out", "out", "--device", "60"});
    expectExit(0, {"approve", "out"});
    EXPECT_TRUE(exists("golden/a.png"));
}

TEST_F(Drawing, ATimedShardAndAnUntimedOneDoNotMerge) {
    writeSuite(R"({"name": "a"}, {"name": "b"}, {"name": "lost", "map": "Atlantis"})");
    // The shard that has no picture leads, and one of the other two is timed.
    std::vector<std::string> merge{"merge"};
    bool timed = false;
    for (const std::string shard : {"1", "2", "3"}) {
        Arguments line{"run", "suite.json", "--shard", shard + "/3", "--out", shard};
        if (timed) line.emplace_back("--images-only");
        const bool lost = expectExit(1, line).out.find("Atlantis") != std::string::npos;
        merge.insert(lost ? merge.begin() + 1 : merge.end(), shard);
        timed = timed || !lost;
    }
    EXPECT_THAT(expectExit(2, merge).err, HasSubstr("budgets"));
}

TEST_F(Drawing, AHeightOverTheGroundWinsOverAPositionsOwn) {
    writeSuite(R"({"name": "a", "position": [260, 260, 5000]})");
    const auto found =
        nlohmann::json::parse(expectExit(0, {"probe", "suite.json", "a", "--above-ground", "2", "--json"}).out);
    EXPECT_NEAR(found.at("ground").at("clearance").get<double>(), 2, 1e-3);
}

TEST_F(Drawing, AnInterruptLeavesAReportOfWhatFinished) {
    writeSuite(R"({"name": "quick"}, {"name": "endless", "settledFrames": 100000})");
    const test::Process process = start({"run", "suite.json", "--out", "out"});
    const auto patience = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!exists("out/captures/quick.png") && std::chrono::steady_clock::now() < patience) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    ::kill(process.id(), SIGINT);
    EXPECT_EQ(process.finish().exitCode, 1);
    const auto report = jsonOf("out/report.json");
    EXPECT_EQ(report["status"], "incomplete");
    EXPECT_EQ(report["checkpoints"].size(), 1);
}

TEST_F(Drawing, AReaderThatHasGoneCostsNoReport) {
    writeSuite(R"({"name": "a"}, {"name": "b"})");
    start({"run", "suite.json", "--out", "out", "--images-only"}, {"sh", "-c", R"("$@" | true)", "sh"}).finish();
    EXPECT_EQ(jsonOf("out/report.json")["checkpoints"].size(), 2);
}

TEST_F(Drawing, ASweepThatIsRefusedSparesTheLastOne) {
    writeSuite(R"({"name": "a"}, {"name": "b", "entities": [{"model": "Ghost.m2", "position": [260, 260, 50]}]})");
    expectExit(0, {"sweep", "suite.json", "a", "--yaw", "0:10:10", "--out", "out"});
    expectExit(2, {"sweep", "suite.json", "b", "--yaw", "0:10:10", "--out", "out"});
    EXPECT_THAT(expectExit(2, {"sweep", "suite.json", "a", "--yaw", "0:10:10", "--out", "out", "--reference",
                               "out/poses/0001.png"})
                    .err,
                HasSubstr("its own reference"));
    EXPECT_TRUE(exists("out/poses/0001.png"));
}

TEST_F(Drawing, AViewFromFlagsSaysThatItIsTheDemoWorld) {
    const auto outcome =
        expectExit(0, {"render", "--map", "0", "--position", "-260,-260,900", "--pitch", "80", "--time", "23:00",
                       "--size", "32x18", "--set", "quality.viewDistance=10", "-o", "a.png"});
    EXPECT_THAT(outcome.err, HasSubstr("demo world"));
    EXPECT_THAT(expectExit(2, {"render", "--map", "0", "--position", "1,x,3", "-o", "a.png"}).err,
                HasSubstr("--position 1,x,3: expected X,Y[,Z]"));
}

}  // namespace
}  // namespace skyproof
