// The commands diff and sweep.

#include "support/pictures.hpp"

#include <fmt/core.h>

#include "compare/picture_file.hpp"
#include "program.hpp"

namespace skyproof::test {
namespace {

using testing::HasSubstr;

class DiffCommand : public Program {
protected:
    void SetUp() override {
        const Image night({60, 40}, {10, 12, 30});
        compare::writePng(path("a.png"), night);
        compare::writePng(path("b.png"), withPatch(night, 40, 10, {4, 4}, {255, 255, 255}));
        compare::writePng(path("mask.png"), withPatch(night, 40, 10, {4, 4}, {}));
    }
};

TEST_F(DiffCommand, SaysWhereAndWhyItFails) {
    const Finished outcome = expectExit(1, {"diff", "a.png", "b.png", "--heatmap", "new/heat.png"});
    EXPECT_THAT(outcome.out, testing::AllOf(testing::StartsWith("fail: mean"), HasSubstr("at 40,10")));
    EXPECT_THAT(outcome.err, HasSubstr("is over the limit 0.4"));
    const Image heat = compare::readPicture(path("new/heat.png"));
    EXPECT_GT(heat.at(41, 11).r, 200);
    EXPECT_EQ(heat.at(5, 30), Rgb8{});
}

TEST_F(DiffCommand, TakesAnAreaAndATolerance) {
    const nlohmann::json same{{"identical", true}, {"mean", 0}, {"max", 0}, {"window", 0}, {"pass", true}};
    EXPECT_EQ(nlohmann::json::parse(expectExit(0, {"diff", "a.png", "b.png", "--json", "--mask", "mask.png"}).out),
              same);
    expectExit(0, {"diff", "a.png", "b.png", "--region", "0,0,40,40", "--exact"});
    expectExit(0, {"diff", "a.png", "b.png", "--window", "1"});
    expectExit(1, {"diff", "a.png", "b.png", "--window", "1", "--mean", "0"});
}

TEST_F(DiffCommand, DifferentSizesFailAndWrongInputIsRefused) {
    compare::writePng(path("small.png"), Image({6, 4}));
    const Finished outcome = expectExit(1, {"diff", "a.png", "small.png", "--json"});
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["pass"], false);
    EXPECT_THAT(outcome.err, HasSubstr("6x4"));
    EXPECT_THAT(expectExit(2, {"diff", "a.png", "absent.png"}).err, HasSubstr("absent.png"));
    EXPECT_THAT(expectExit(2, {"diff", "a.png", "b.png", "--region", "0,0,1.5,2"}).err, HasSubstr("--region"));
    EXPECT_THAT(expectExit(2, {"diff", "a.png", "b.png", "--mask", "small.png"}).err, HasSubstr("the mask is 6x4"));
}

class SweepCommand : public Program {
protected:
    Finished atTheVillage(int exit, const std::string& command, const Arguments& more) const {
        Arguments arguments{command,          "--map", "0",     "--position",         "-60,20",
                            "--above-ground", "15",    "--set", "quality=performance"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return expectExit(exit, arguments);
    }
};

TEST_F(SweepCommand, FindsAScreenshotsPoseAndDrawsWhatRenderDoes) {
    atTheVillage(
        0, "render",
        {"--yaw", "21.3", "--pitch", "-6.4", "--fov", "52", "--time", "14:30", "--size", "320x200", "-o", "shot.png"});
    const Finished outcome = atTheVillage(
        0, "sweep",
        {"--yaw", "10", "--pitch", "-1:1:2", "--relative", "--size", "160x90", "--reference", "shot.png", "--refine"});
    const nlohmann::json result = jsonOf("skyproof-out/sweep/sweep.json");
    EXPECT_NEAR(result["best"]["yaw"].get<double>(), 21.3, 0.25);
    EXPECT_NEAR(result["best"]["pitch"].get<double>(), -6.4, 0.25);
    EXPECT_NEAR(result["best"]["fov"].get<double>(), 52, 0.5);
    EXPECT_THAT(outcome.out, HasSubstr(R"("pose": {"yaw": 21.)"));

    atTheVillage(0, "render", {"--yaw", "10", "--pitch", "1", "--size", "160x90", "-o", "second.png"});
    EXPECT_TRUE(textOf("second.png") == textOf("skyproof-out/sweep/" + result["poses"][1]["image"].get<std::string>()));
}

TEST_F(SweepCommand, FindsAThirdPersonScreenshotsEyeAndDrawsWhatRenderDoes) {
    const auto render = [&](const std::string& file, const std::string& fields) {
        const nlohmann::json view = nlohmann::json::parse("{" + fields + "}");
        expectExit(0, {"render", "--map", "0", "--size", "320x180", "--set", "quality=performance", "--set",
                       "position=" + view["position"].dump(), "--set", "pose=" + view["pose"].dump(), "-o", file});
    };
    const nlohmann::json given = nlohmann::json::parse(atTheVillage(0, "probe", {"--json"}).out)["position"];
    const double height = given[2].get<double>() + 3;
    render("shot.png",
           fmt::format(R"("position": [-68, 17, {}], "pose": {{"yaw": 21, "pitch": -12, "fov": 54}})", height));
    const Finished outcome = atTheVillage(
        0, "sweep",
        {"--yaw", "15", "--size", "320x180", "--reference", "shot.png", "--refine", "--search-position", "20"});

    const nlohmann::json result = jsonOf("skyproof-out/sweep/sweep.json");
    EXPECT_THAT(result["best"]["position"].get<std::vector<double>>(),
                testing::Pointwise(testing::DoubleNear(0.25), {-68.0, 17.0, height}));
    EXPECT_EQ(result["ambiguous"], false);
    render("pasted.png", outcome.out.substr(outcome.out.find(R"("position")")));
    EXPECT_TRUE(textOf("pasted.png") == textOf("skyproof-out/sweep/refined.png"));
}

TEST_F(SweepCommand, AWrongGridIsRefusedBeforeAnythingIsWritten) {
    EXPECT_THAT(atTheVillage(2, "sweep", {"--yaw", "0:360:0"}).err, HasSubstr("zero"));
    EXPECT_THAT(atTheVillage(2, "sweep", {"--yaw", "0:360:0.000001"}).err, HasSubstr("10000"));
    EXPECT_THAT(atTheVillage(2, "sweep", {"--yaw", "0:360"}).err, HasSubstr("FROM:TO:STEP"));
    EXPECT_FALSE(exists("skyproof-out"));
}

}  // namespace
}  // namespace skyproof::test
