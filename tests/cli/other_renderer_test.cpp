// Another renderer's pictures and frame times, judged with --captures.
#include "cli/program.hpp"
#include "compare/picture_file.hpp"

namespace skyproof::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::HasSubstr;

class OtherRenderer : public Program {
protected:
    void putSuite(const json& fields) const {
        json checkpoint =
            R"({"name": "a", "map": 0, "position": [0, 0, 60], "pose": {"pitch": -30}, "size": [64, 36]})"_json;
        checkpoint.update(fields);
        folder_.put("suite.json", json{{"data", "builtin:demo"}, {"checkpoints", {checkpoint}}}.dump());
    }

    void drawWithTheExample() const {
        const Finished drawn =
            start({"list", "suite.json", "--json"}, {"sh", "-c", R"("$@" | "$0" captures)", OTHER_RENDERER}).finish();
        ASSERT_EQ(drawn.exitCode, 0) << drawn.err;
    }

    json judge(int exit, const Arguments& more = {}) const {
        Arguments arguments{"run", "suite.json", "--captures", "captures", "--out", "out", "--json"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return json::parse(expectExit(exit, arguments).out)["checkpoints"][0];
    }

    void approvePlainPicture() const {
        compare::writePng(path("captures/a.png"), Image({64, 36}));
        judge(1);
        expectExit(0, {"approve", "out"});
    }
};

TEST_F(OtherRenderer, TheExampleIsJudgedAlongItsRouteAndTimed) {
    json fields =
        R"({"limits": {"draws": 1, "triangles": 5}, "path": {"points": [[-90, 0, 60]], "speed": 30, "keyframes": 2}})"_json;
    putSuite(fields);
    drawWithTheExample();
    judge(1);
    expectExit(0, {"approve", "out"});
    const json passed = judge(0);
    EXPECT_EQ(passed["timing"], "pass");
    EXPECT_EQ(passed["passes"].at(0)["frames"].size(), 31);
    EXPECT_THAT(passed["notices"].dump(), HasSubstr("the limit on triangles was not applied"));

    fields["path"]["points"][0] = {0, 90, 60};
    putSuite(fields);
    drawWithTheExample();
    const json failed = judge(1);
    EXPECT_EQ(failed["diff"]["identical"], true);
    EXPECT_EQ(failed["keyframes"].at(1)["status"], "fail");
}

TEST_F(OtherRenderer, ItsTimesAndCountsGoThroughLimitsAndBaselines) {
    const auto putFrames = [&](int draws) {
        json frames;
        for (int ms = 40; ms > 0; --ms) frames.push_back({{"ms", ms}, {"gpuMs", ms / 10.0}, {"draws", draws}});
        folder_.put(
            "captures/a.passes.json",
            json::array({{{"budget", "own"}, {"cache", "cold"}, {"framesToSettle", 20}, {"frames", frames}}}).dump());
    };
    putSuite(R"({"limits": {"p95Ms": 38, "gpuP95Ms": 1.9}})"_json);
    putFrames(10);
    approvePlainPicture();
    EXPECT_EQ(judge(0)["passes"][0]["gpuP95Ms"], 1.9);
    std::filesystem::rename(path("out"), path("baseline"));

    EXPECT_THAT(judge(1, {"--set", "limits.gpuP95Ms=1.8"})["messages"],
                Contains("own cold: gpuP95Ms 1.9 is over the limit 1.8"));
    putFrames(12);
    EXPECT_THAT(judge(1, {"--baseline", "baseline"})["messages"].dump(), HasSubstr("draws is 12 against 10"));
}

TEST_F(OtherRenderer, APassThatEndsOnAnotherPictureIsAnError) {
    putSuite(json::object());
    approvePlainPicture();
    compare::writePng(path("captures/a.cold.png"), Image({64, 36}, {200, 0, 0}));
    folder_.put("captures/a.passes.json",
                R"([{"budget": "normal", "cache": "cold", "image": "a.cold.png", "frames": [{"ms": 1}]}])");
    const json result = judge(1);
    EXPECT_EQ(result["status"], "error");
    EXPECT_TRUE(exists("out/" + result["passes"][0]["capture"].get<std::string>()));
}

TEST_F(OtherRenderer, APngWinsOverAJpegBesideIt) {
    putSuite(json::object());
    approvePlainPicture();
    drawWithTheExample();
    EXPECT_THAT(judge(0)["warnings"].dump(), HasSubstr("a.png was judged, and not a.jpg"));
}

TEST_F(OtherRenderer, AMistakeInItsTimesIsNamedWithItsLine) {
    putSuite(json::object());
    approvePlainPicture();
    folder_.put("captures/a.passes.json",
                "[{\"budget\": \"normal\", \"cache\": \"cold\",\n\"frames\": [{\"ms\": -1}]}]");
    EXPECT_THAT(judge(1)["messages"].dump(), AllOf(HasSubstr("a.passes.json:2"), HasSubstr("frames[0].ms")));
}

}  // namespace
}  // namespace skyproof::test
