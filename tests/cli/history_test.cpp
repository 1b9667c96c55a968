// Labels, and the history of runs that judge pictures from a folder.
#include "compare/picture_file.hpp"
#include "program.hpp"

namespace skyproof {
namespace {

using testing::HasSubstr;

class History : public test::Program {
protected:
    History() {
        folder_.put(
            "suite.json",
            R"({"defaults": {"map": 0, "position": [0, 0, 0]}, "checkpoints": [{"name": "a"}, {"name": "b"}]})");
        paint("a", 100);
        paint("b", 100);
    }

    void paint(const std::string& name, std::uint8_t shade) const {
        compare::writePng(path("shots/" + name + ".png"), Image({32, 16}, {shade, shade, shade}));
    }

    /// Runs with no variables but `environment`, since the tests may themselves be run by a CI service.
    nlohmann::json judge(const std::string& out, Arguments flags = {}, Arguments environment = {}) const {
        flags.insert(flags.begin(), {"run", "suite.json", "--captures", "shots", "--out", out});
        environment.insert(environment.begin(), {"env", "-i"});
        EXPECT_EQ(start(flags, environment).finish().exitCode, 1);
        return jsonOf(out + "/report.json");
    }
};

TEST_F(History, TheCommitComesFromTheCiServiceUnlessItIsGiven) {
    EXPECT_EQ(judge("out")["labels"], nlohmann::json::object());
    EXPECT_EQ(judge("out", {"--label", "flags=-DA=1"}, {"GITHUB_SHA=abc"})["labels"],
              (nlohmann::json{{"commit", "abc"}, {"flags", "-DA=1"}}));
    EXPECT_EQ(judge("out", {"--label", "commit=mine"}, {"CI_COMMIT_SHA=abc"})["labels"],
              (nlohmann::json{{"commit", "mine"}}));
    EXPECT_THAT(judge("out")["date"].get<std::string>(), testing::MatchesRegex("2[0-9]{3}-[0-9-]{5}T[0-9:]{8}Z"));
    EXPECT_THAT(expectExit(2, {"run", "suite.json", "--label", "abc"}).err,
                HasSubstr("--label abc: expected KEY=VALUE"));
}

TEST_F(History, MergingKeepsTheLabelsAndRefusesTwoCommits) {
    const auto first = judge("one", {"--shard", "1/2", "--label", "commit=c", "--label", "runner=x"});
    judge("two", {"--shard", "2/2", "--label", "commit=c", "--label", "runner=y"});
    expectExit(1, {"merge", "two", "one", "--out", "out"});
    EXPECT_EQ(jsonOf("out/report.json")["labels"], (nlohmann::json{{"commit", "c"}, {"runner", "x, y"}}));
    EXPECT_EQ(jsonOf("out/report.json")["date"], first["date"]);
    EXPECT_TRUE(jsonOf("out/benchmark.json").is_object());

    judge("two", {"--shard", "2/2", "--label", "commit=d"});
    EXPECT_THAT(expectExit(2, {"merge", "one", "two", "--out", "out"}).err, HasSubstr("commits c, d"));
}

TEST_F(History, OnlyFieldsThatChangeTheWorkAreSettings) {
    const auto settingsWith = [&](const Arguments& flags) {
        return judge("out", flags)["checkpoints"][0].at("settingsHash");
    };
    const auto plain = settingsWith({});
    EXPECT_EQ(settingsWith({"--set", "tolerance=exact", "--set", "limits.draws=9", "--set", "map=0"}), plain);
    EXPECT_NE(settingsWith({"--set", "quality.viewDistance=90"}), plain);
}

TEST_F(History, AChangedPictureIsNamedAndKeptBesideThePage) {
    judge("r0");
    judge("r1");
    paint("b", 101);
    judge("r2", {"--label", "commit=c2"});
    const auto found =
        nlohmann::json::parse(expectExit(0, {"history", "r0", "r1/report.json", "r2", "--out", "out", "--json"}).out);
    EXPECT_EQ(found["pictures"],
              R"([{"checkpoint": "b", "group": 1, "run": 2, "previousRun": 1, "commit": "c2"}])"_json);
    EXPECT_EQ(found, jsonOf("out/history.json"));
    EXPECT_EQ(textOf("out/pictures/b/1.png"), textOf("r1/captures/b.png"));
    EXPECT_EQ(textOf("out/pictures/b/2.png"), textOf("r2/captures/b.png"));
}

TEST_F(History, AWrongRunIsNamedAndNoRunIsOverwritten) {
    judge("r0");
    EXPECT_THAT(expectExit(2, {"history", "r0", "shots"}).err, HasSubstr("shots: this is not a run folder"));
    EXPECT_THAT(expectExit(2, {"history", "r0/benchmark.json"}).err, HasSubstr("another kind of file"));
    EXPECT_THAT(expectExit(2, {"history", "r0", "--out", "r0"}).err, HasSubstr("holds a run"));
    EXPECT_TRUE(exists("r0/report.json"));
}

}  // namespace
}  // namespace skyproof
