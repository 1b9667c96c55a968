// Which rule judges, and that nothing which a run leaves unchecked goes unsaid.
#include <thread>

#include "program.hpp"

namespace skyproof {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kRoofs = "Textures/Buildings/RedTiles.blp";

/// It starts from the files of the first release: a manifest, its golden and a run folder.
class Gate : public test::Program {
protected:
    void SetUp() override {
        std::filesystem::copy(test::sourceFolder() / "tests/released/1", folder_.path(),
                              std::filesystem::copy_options::recursive);
    }

    test::Finished run(int exit, Arguments flags = {}, const std::string& out = "out") const {
        flags.insert(flags.begin(), {"run", "suite.json", "--images-only", "--out", out});
        return expectExit(exit, flags);
    }
    json result() const { return jsonOf("out/report.json").at("checkpoints").at(0); }

    void renewGolden() const {
        run(0);
        expectExit(0, {"approve", "out", "--all"});
    }
    void pretendAnotherDevice() const {
        json record = jsonOf("golden/square.json");
        record["device"]["fingerprint"] = "1";
        folder_.put("golden/square.json", record.dump());
    }
    /// Puts one of the demo world's files into the folder "patch" as the roofs' texture.
    void patchRoofs(const std::string& with, const std::string& trailer = "") const {
        if (!exists("demo")) expectExit(0, {"demo", "demo", "--tiles", "1"});
        folder_.put(std::string("patch/") + kRoofs, textOf("demo/" + with) + trailer);
    }
    void editShader(const std::string& name, const std::string& prefix) const {
        if (!exists("shaders"))
            std::filesystem::copy(test::sourceFolder() / "shaders", path("shaders"),
                                  std::filesystem::copy_options::recursive);
        folder_.put("shaders/" + name, prefix + textOf("shaders/" + name));
    }
};

TEST_F(Gate, AGoldenOfVersion1IsJudgedByLimitsUntilItIsApprovedAgain) {
    EXPECT_THAT(run(0).out, HasSubstr("makes it strict"));
    EXPECT_EQ(result()["diff"]["rule"], "limits");
    run(1, {"--set", "gameTime.time=23:00"});
    EXPECT_THAT(result()["causes"][0]["sentence"].get<std::string>(),
                HasSubstr("the time changed from day 15 14:00:00"));

    renewGolden();
    EXPECT_THAT(run(0).out, Not(HasSubstr("strict")));
    EXPECT_EQ(result()["diff"]["rule"], "exact");
    run(1, {"--set", "gameTime.time=14:01"});
}

TEST_F(Gate, ARunFolderOfVersion1IsApprovedWithAMessage) {
    expectExit(0, {"approve", "run", "--golden", "fresh", "--message", "The first"});
    EXPECT_EQ(jsonOf("fresh/square.json")["version"], 1);
    run(0, {"--golden", "fresh"});
    EXPECT_EQ(result()["goldenMessage"], "The first");
}

TEST_F(Gate, AnotherDeviceFailsOnAChangedInputAndNotOnAFileSavedAgain) {
    renewGolden();
    pretendAnotherDevice();
    patchRoofs(kRoofs, "more");
    editShader("terrain.frag", "// A remark.\n");
    run(0, {"--overlay", "patch", "--shaders", "shaders", "--set", "tags=[]"});
    EXPECT_EQ(result()["diff"]["rule"], "inputs");

    run(1, {"--set", "gameTime.time=14:01"});
    EXPECT_EQ(result()["causes"][0]["change"], "time");
    EXPECT_LT(result()["diff"]["window"], 0.4);
}

TEST_F(Gate, ANewlyMissingFileFailsThoughNoPixelChanged) {
    renewGolden();
    run(1, {"--set", "missingAssets=allow", "--set", R"(entities=[{"model": "Absent.m2", "position": [70, 36, 13]}])"});
    EXPECT_EQ(result()["diff"]["identical"], true);
    EXPECT_EQ(result()["messages"], json({"newly missing or damaged: absent.m2"}));
}

TEST_F(Gate, APassThatChangedIsToldEverywhere) {
    renewGolden();
    patchRoofs("Textures/Buildings/Slates.blp");
    const auto namesTheCause = AllOf(HasSubstr("changed"), HasSubstr(kRoofs));
    EXPECT_THAT(run(0, {"--overlay", "patch", "--set", R"(tolerance={"mean": 1, "window": 1})"}).out, namesTheCause);
    EXPECT_THAT(textOf("out/summary.md"), namesTheCause);
    EXPECT_THAT(textOf("out/junit.xml"), namesTheCause);
    EXPECT_THAT(expectExit(0, {"approve", "out"}).out, AllOf(namesTheCause, HasSubstr("Nothing to approve")));
}

TEST_F(Gate, LimitsThatDidNotApplyAreSaid) {
    EXPECT_THAT(run(0, {"--set", "limits.draws=1"}).out, HasSubstr("since --images-only times nothing"));
    const Arguments timed{"run", "suite.json", "--out", "out", "--set", R"(limits={"device": "abacus", "draws": 1})"};
    EXPECT_THAT(expectExit(0, timed).out, HasSubstr("the limits for the device class abacus were not applied"));
    EXPECT_THAT(textOf("out/summary.md"), HasSubstr("abacus"));

    json baseline = jsonOf("out/report.json");
    baseline["checkpoints"][0]["name"] = "other";
    folder_.put("baseline.json", baseline.dump());
    EXPECT_THAT(expectExit(2, {"run", "suite.json", "--baseline", "baseline.json"}).err,
                HasSubstr("nothing would be compared"));
}

TEST_F(Gate, ARecordWithConflictMarkersIsNamedAsThat) {
    folder_.put("golden/square.json", "{\n<<<<<<< HEAD\n\"version\": 2\n=======\n\"version\": 1\n>>>>>>> other\n}\n");
    EXPECT_THAT(run(0).out, HasSubstr("square.json: it has merge conflict markers"));
}

TEST_F(Gate, ShardsWithOtherGoldensShadersOrDataDoNotMerge) {
    json suite = jsonOf("suite.json");
    suite["checkpoints"].push_back(suite["checkpoints"][0]);
    suite["checkpoints"][1]["name"] = "twin";
    folder_.put("suite.json", suite.dump());
    patchRoofs(kRoofs);
    editShader("molten.frag", "#define UNUSED\n");
    run(0, {"--shard", "1/2", "--overlay", "patch"}, "first");
    const auto expectRefusal = [&](Arguments flags, const char* words) {
        flags.insert(flags.end(), {"--shard", "2/2"});
        run(1, flags, "second");
        EXPECT_THAT(expectExit(2, {"merge", "first", "second", "--out", "merged"}).err, HasSubstr(words));
    };
    expectRefusal({"--overlay", "patch", "--golden", "none"}, "other goldens");
    expectRefusal({"--overlay", "patch", "--shaders", "shaders"}, "other shaders");
    expectRefusal({}, "other data");
    patchRoofs("Textures/Buildings/Slates.blp");
    expectRefusal({"--overlay", "patch"}, "other data in textures/buildings/redtiles.blp");
}

TEST_F(Gate, DataThatIsEditedDuringARunIsNamed) {
    patchRoofs(kRoofs);
    const std::jthread editor([file = path(std::string("patch/") + kRoofs)](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
            std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now());
        }
    });
    EXPECT_THAT(expectExit(1, {"run", "suite.json", "--overlay", "patch"}).out,
                AllOf(HasSubstr("the data was edited during the run"), HasSubstr(kRoofs)));
}

TEST_F(Gate, TheHintWorksAsPasted) {
    const std::string printed =
        run(1, {"--golden", (folder_.path().parent_path() / "it's $absent").string()}, "-my run").out;
    EXPECT_THAT(printed,
                AllOf(HasSubstr("skyproof approve './-my run' --golden '/"), HasSubstr(R"(/it'\''s $absent')")));
}

TEST_F(Gate, ClosedStandardOutputIsAFaultAndEndsUpInNoFile) {
    const test::Finished finished =
        start({"run", "suite.json", "--images-only", "--out", "out"}, {"sh", "-c", R"("$0" "$@" >&-)"}).finish();
    EXPECT_EQ(finished.exitCode, 3);
    EXPECT_THAT(finished.err, HasSubstr("standard output"));
}

}  // namespace
}  // namespace skyproof
