#include <cstdlib>
#include <random>

#include <gmock/gmock.h>

#include "reading.hpp"

namespace skyproof {
namespace {

using test::problemsIn;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kSuite = R"({
  "data": ["base", "..\\my patch"],
  "budgets": ["tight", {"name": "trickle", "uploadBytesPerFrame": 65536, "attachesPerFrame": 2}],
  "defaults": {"map": 0, "quality": "high", "pose": {"yaw": 10, "fov": 40}, "aboveGround": 5, "mask": "hud.png"},
  "checkpoints": [
    {"name": "shore", "position": [1, 2], "pose": {"pitch": -5}, "gameTime": {"time": "21:30"}},
    {"name": "tower", "position": [1, 2, 3], "pose": {"lookAt": [0, 0, 0]}, "quality": {"viewDistance": 500},
     "mask": null, "limits": {"budget": "trickle", "draws": 300}}
  ]
})";

std::string withField(const std::string& field) {
    return R"({"checkpoints": [{"name": "a", "map": 0, "position": [0, 0, 0], )" + field + "}]}";
}

class Manifests : public testing::Test {
protected:
    test::ScratchFolder folder_;
    std::filesystem::path suite_ = folder_.put("suite.json", kSuite);
};

TEST_F(Manifests, DefaultsMergeKeyByKeyAndGiveWayToAnotherWayOfSayingTheSame) {
    const auto checkpoints = manifest::load(suite_).checkpoints;
    const manifest::Checkpoint &shore = checkpoints.at(0), &tower = checkpoints.at(1);
    EXPECT_EQ(shore.aim.yaw, Degrees{10});
    EXPECT_EQ(shore.aim.pitch, Degrees{-5});
    EXPECT_EQ(shore.aboveGround, Yards{5});
    EXPECT_EQ(shore.environment.gameTime, GameTime{15 * 1440 + 21.5 * 60});
    EXPECT_EQ(shore.area.mask, folder_.path() / "hud.png");

    EXPECT_FALSE(tower.aim.yaw || tower.aboveGround);
    EXPECT_EQ(tower.aim.fov, Degrees{40});
    EXPECT_EQ(tower.scene.quality, (Quality{{500}, {300}, {600}}));
    EXPECT_TRUE(tower.area.mask.empty());
    EXPECT_EQ(tower.limits.at(0).ceilings.at(manifest::Measure::Draws), 300);
}

TEST_F(Manifests, PathsCountFromTheManifestAndOverridesFromTheWorkingFolder) {
    const manifest::Manifest manifest = manifest::load(suite_, {.overlays = {"extra"}});
    EXPECT_THAT(manifest.data.roots, ElementsAre(folder_.path() / "base", folder_.path() / "../my patch", "extra"));
    EXPECT_EQ(manifest.golden, folder_.path() / "golden/suite");
    EXPECT_EQ(manifest.budgets.at(0).budget.uploadBytesPerFrame, 1 << 20);
    EXPECT_EQ(manifest.budgets.at(1).budget.attachesPerFrame, 2);
}

TEST_F(Manifests, VariablesAreReadOnlyWhereTheyAreNeeded) {
    const auto file =
        folder_.put("env.json", R"({"data": "${SKYPROOF_TEST_ROOT}/Data",)" + withField(R"("tags": [])").substr(1));
    EXPECT_THAT([&] { manifest::load(file); }, ThrowsMessage<InputError>(HasSubstr("SKYPROOF_TEST_ROOT is not set")));
    EXPECT_THAT(manifest::load(file, {.data = {"other"}}).data.roots, ElementsAre("other"));
    ::setenv("SKYPROOF_TEST_ROOT", "/games/wow", 1);
    EXPECT_THAT(manifest::load(file).data.roots, ElementsAre("/games/wow/Data"));
    ::unsetenv("SKYPROOF_TEST_ROOT");
}

TEST_F(Manifests, CommentsTrailingCommasAndLineEndsChangeNothing) {
    const auto plain = manifest::load(folder_.put("a.json", withField(R"("description": "http://a/*b*/,]")")));
    const auto saved =
        manifest::load(folder_.put("b.json", "\xEF\xBB\xBF// \"Elwynn\r\n" +
                                                 withField("/* , */ \"description\": \"http://a/*b*/,]\", // last\r")));
    EXPECT_EQ(saved.checkpoints.at(0).description, "http://a/*b*/,]");
    EXPECT_EQ(saved.fingerprint, plain.fingerprint);
}

TEST_F(Manifests, FlagsWinOverTheCheckpointAndAreBlamedByName) {
    const auto view = manifest::loadView(suite_, "SHORE",
                                         {{"position", "[7,8,9]", "--position"},
                                          {"gameTime.day", "3", "--day"},
                                          {"quality", "performance", "--set"}})
                          .checkpoints.at(0);
    EXPECT_EQ(view.position, (WorldPoint{7, 8, 9}));
    EXPECT_FALSE(view.aboveGround);
    EXPECT_EQ(view.environment.gameTime, GameTime{3 * 1440 + 21.5 * 60});
    EXPECT_EQ(view.scene.quality, Quality::performance());
    EXPECT_THAT([&] { manifest::loadView(suite_, "shore", {{"pose.fov", "180", "--fov"}}); },
                ThrowsMessage<InputError>(HasSubstr("--fov: pose.fov: must be a number from 1 to 179")));
    EXPECT_THAT([&] { manifest::loadView(suite_, "towr", {}); },
                ThrowsMessage<InputError>(HasSubstr(R"(did you mean "tower")")));
}

TEST(ManifestProblems, AllAreToldAtOnceEachAtItsLine) {
    EXPECT_THAT(
        problemsIn(R"({
      "defaults": {"size": [0, 9]},
      "checkpoints": [
        {"name": "a", "map": 0, "map": 1, "position": [0, 0, 0]},
        {"name": "A", "map": 0, "gametiem": 5,
         "position": [1, 2]}]})"),
        AllOf(HasSubstr("5 problems"), HasSubstr("suite.json:2: defaults.size[0]: must be a whole number from 1"),
              HasSubstr("suite.json:4: checkpoints[0].map: this key is repeated"),
              HasSubstr(R"(suite.json:5: checkpoints[1]: the name "A" is taken by checkpoints[0])"),
              HasSubstr(R"(suite.json:5: checkpoints[1].gametiem: unknown field "gametiem"; did you mean "gameTime"?)"),
              HasSubstr("suite.json:6: checkpoints[1].position: has no height")));
}

TEST(ManifestProblems, EachNamesItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "suite.json:1: this is not JSON"},
        {"{\n\"checkpoints\": [,]}", "suite.json:2: this is not JSON"},
        {R"({"data": "C:\Games"})", "must be doubled"},
        {R"({"data": "C:\new"})", "control character"},
        {R"({"version": 99, "novelty": 1})", "not 99"},
        {R"({"checkpoints": []})", "at least one checkpoint"},
        {std::string(100'000, '['), "nested more than 32 deep"},
        {withField(R"("gameTime": 1e999)"), "1e999"},
        {std::string(400, '9'), "suite.json:1: this is not JSON"},
        {R"({"defaults": {"size": "big"},)" + withField(R"("size": [8, 8])").substr(1), "defaults.size: must be"},
        {R"({"checkpoints": [{"name": "a", "map": 0, "position": [1, 2, 3], "pose": {"lookAt": [1, 2, 3]}}]})",
         "gives no direction"},
        {withField(R"("timeOfDay": "24:01")"), "a time of day"},
        {withField(R"("pose": {"yaw": 1, "lookAt": [1, 1, 1]})"), "not both"},
        {withField(R"("limits": {"budget": "tight"})"), R"(must be "normal", not "tight")"},
        {withField(R"("entities": [{"position": [0, 0, 0]}])"), R"(needs one of "model")"},
        {withField(R"("path": {"points": [[9000, 0, 0]], "speed": 1})"), "over 100000 frames"},
    };
    for (const auto& [text, cause] : cases) EXPECT_THAT(problemsIn(text), HasSubstr(cause)) << text.substr(0, 200);
}

TEST(ManifestProblems, DamageAnywhereIsReadOrRefusedByName) {
    constexpr std::string_view kPieces = "[]{}\",:/*\\0-e \xFF";
    std::mt19937 random(1);
    for (std::size_t at = 0; at < kSuite.size(); ++at) {
        EXPECT_THAT(problemsIn(kSuite.substr(0, at)), HasSubstr("suite.json:"));
        std::string text(kSuite);
        text[at] = kPieces[random() % kPieces.size()];
        EXPECT_THAT(problemsIn(text), testing::AnyOf("", HasSubstr("suite.json:")));
    }
}

TEST(Defaults, AreReadOnceAndSharedUnlessACheckpointHasItsOwn) {
    const test::ScratchFolder folder;
    const manifest::Manifest suite = manifest::load(folder.put("suite.json", R"({
    "defaults": {"map": 0, "position": [0, 0, 0], "entities": [{"marker": true, "position": [1, 2, 3]}], "timeOfDay": 3,
                 "damagedAssets": "allow", "placeholders": true, "path": {"speed": 7}},
    "checkpoints": [{"name": "a", "path": null}, {"name": "b", "path": {"points": [[9, 0, 0]]}},
                    {"name": "c", "path": null, "entities": [], "timeOfDay": null, "damagedAssets": "fail"}]})"));
    const manifest::Checkpoint &a = suite.checkpoints.at(0), &b = suite.checkpoints.at(1), &c = suite.checkpoints.at(2);
    EXPECT_EQ(a.entities, b.entities);
    EXPECT_EQ(std::tuple(a.entities->size(), a.environment.timeOfDay, a.scene.allowsDamage, a.path.has_value()),
              std::tuple(1, Hour{3}, true, false));
    EXPECT_EQ(b.path.value().yardsPerSecond, 7);
    EXPECT_EQ(std::tuple(c.entities->size(), c.environment.timeOfDay, c.scene.allowsDamage, c.scene.placeholders),
              std::tuple(0, std::optional<Hour>(), false, true));
}

TEST(Defaults, ThatAreIncompleteAreAMistakeOnlyWhereTheyAreTakenAsTheyAre) {
    EXPECT_THAT(test::problemsIn(R"({"defaults": {"map": 0, "position": [0, 0, 0], "path": {"speed": 7}},
                                 "checkpoints": [{"name": "a"}, {"name": "b"}]})"),
                testing::EndsWith(R"(suite.json:1: defaults.path: needs the field "points")"));
}

}  // namespace
}  // namespace skyproof
