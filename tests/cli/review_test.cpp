// Goldens, approval and shards. The pictures come in through --captures, so nothing is drawn.
#include "compare/picture_file.hpp"
#include "program.hpp"

namespace skyproof {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Review : public test::Program {
protected:
    void SetUp() override {
        writeSuite({"a", "b", "c"});
        for (const char* name : {"a", "b", "c"}) paint(std::string("shots/") + name, 100);
    }

    void writeSuite(const std::vector<std::string>& names, nlohmann::json defaults = nlohmann::json::object()) const {
        defaults.update({{"map", 0}, {"position", {0, 0, 0}}});
        nlohmann::json suite{{"data", "${SKYPROOF_UNSET}"}, {"golden", "golden"}, {"defaults", defaults}};
        for (const std::string& name : names)
            suite["checkpoints"].push_back({{"name", name}, {"tags", {"tag-" + name}}});
        folder_.put("suite.json", suite.dump());
    }

    /// Grey, with a square of the given shade in its top left corner.
    void paint(const std::string& stem, std::uint8_t shade) const {
        Image image({32, 16}, {100, 100, 100});
        for (int i = 0; i < 64; ++i) image.at(i % 8, i / 8) = {shade, shade, shade};
        compare::writePng(path(stem + ".png"), image);
    }
    int shadeOf(const std::string& stem) const { return compare::readPicture(path(stem + ".png")).at(0, 0).r; }

    test::Finished judge(int exit, Arguments flags = {}, const std::string& out = "out") const {
        flags.insert(flags.begin(), {"run", "suite.json", "--captures", "shots", "--out", out});
        return expectExit(exit, flags);
    }
    void makeGoldens() const {
        judge(1);
        expectExit(0, {"approve", "out"});
    }
    std::vector<std::string> each(const char* field) const {
        const nlohmann::json report = jsonOf("out/report.json");
        std::vector<std::string> values;
        for (const auto& checkpoint : report.at("checkpoints")) values.push_back(checkpoint.at(field));
        return values;
    }
};

TEST_F(Review, NewThenApprovedThenChangedThenApprovedAgain) {
    judge(1);
    EXPECT_THAT(each("status"), ElementsAre("new", "new", "new"));
    EXPECT_THAT(expectExit(0, {"approve", "out", "--dry-run"}).out, HasSubstr("would add golden/a.png"));
    EXPECT_FALSE(exists("golden"));
    expectExit(0, {"approve", "out"});
    judge(0);

    paint("shots/a", 101);
    paint("shots/b", 255);
    judge(1);
    EXPECT_THAT(each("status"), ElementsAre("pass", "fail", "pass"));
    EXPECT_TRUE(exists("out/diffs/b.png") && exists("out/goldens/b.png"));
    EXPECT_EQ(expectExit(0, {"approve", "out"}).out,
              "replaced golden/b.png\n"
              "left a: it is within its limits, but has changed: its pixels differ; name it to approve it\n");
    EXPECT_EQ(shadeOf("golden/a"), 100);
    expectExit(0, {"approve", "out", "--all"});
    EXPECT_EQ(shadeOf("golden/a"), 101);

    judge(0);
    EXPECT_FALSE(exists("out/diffs")) << "a heat map is left from the earlier run";
}

TEST_F(Review, ErrorsAndGoldensChangedSinceAreRefusedAndTheRestApproved) {
    std::filesystem::remove(path("shots/a.png"));
    judge(1);
    paint("golden/b", 7);
    EXPECT_THAT(expectExit(1, {"approve", "out"}).err,
                AllOf(HasSubstr("refused a: it had an error"), HasSubstr("golden/b.png has changed since the run")));
    EXPECT_EQ(shadeOf("golden/b"), 7);
    EXPECT_TRUE(exists("golden/c.png") && !exists("golden/a.png"));
    expectExit(2, {"approve", "out", "nobody"});
}

TEST_F(Review, ADeviceClassPrefersItsOwnGolden) {
    makeGoldens();
    paint("shots/a", 255);
    judge(1, {"--device-class", "nvidia"});
    expectExit(0, {"approve", "out", "--for-device"});
    judge(0, {"--device-class", "nvidia"});
    judge(1);
    EXPECT_THAT(expectExit(0, {"approve", "out"}).out, HasSubstr("stale: golden/nvidia/a.png"));
}

TEST_F(Review, ApprovingReplacesTheGoldenThatWasCompared) {
    makeGoldens();
    expectExit(0, {"approve", "out", "a", "--for-device"});
    paint("shots/a", 255);
    judge(1);
    expectExit(0, {"approve", "out"});
    EXPECT_THAT((std::array{shadeOf("golden/a"), shadeOf("golden/captures/a")}), ElementsAre(100, 255));
    expectExit(0, {"approve", "out", "--shared"});
    EXPECT_EQ(shadeOf("golden/a"), 255);
}

TEST_F(Review, APictureOfAnotherSizeThanTheCheckpointStatesIsNotApproved) {
    writeSuite({"a"}, {{"size", {64, 32}}});
    judge(1);
    EXPECT_THAT(expectExit(1, {"approve", "out"}).err, HasSubstr("its picture is not 64x32"));
    EXPECT_FALSE(exists("golden/a.png"));
}

TEST_F(Review, OnlyAWholeRunPrunesAndOnlyItsOwnOrphans) {
    makeGoldens();
    paint("golden/mask", 0);
    paint("golden/another-suite/x", 0);
    writeSuite({"a", "b"}, {{"mask", "golden/mask.png"}});
    judge(0, {"--tag", "tag-a"});
    expectExit(2, {"approve", "out", "--prune"});
    judge(0);
    EXPECT_EQ(expectExit(0, {"approve", "out", "--prune"}).out, "deleted golden/c.png\n");
    EXPECT_FALSE(exists("golden/c.json"));
}

TEST_F(Review, PruningSparesAJsonFileThatIsNoRecord) {
    makeGoldens();
    folder_.put("golden/c.json", "[]");
    writeSuite({"a", "b"});
    judge(0);
    expectExit(0, {"approve", "out", "--prune"});
    EXPECT_FALSE(exists("golden/c.png"));
    EXPECT_EQ(textOf("golden/c.json"), "[]");
}

TEST_F(Review, PruningNeverDeletesWhatALinkLeadsTo) {
    makeGoldens();
    std::filesystem::create_symlink("a.png", path("golden/alias.png"));
    std::filesystem::rename(path("golden/b.png"), path("golden/shared.png"));
    std::filesystem::create_symlink("shared.png", path("golden/b.png"));
    judge(0);
    EXPECT_EQ(expectExit(0, {"approve", "out", "--prune"}).out, "deleted golden/alias.png\n");
    judge(0);
}

TEST_F(Review, OnlyTheManifestOrAFlagSendsGoldensOutOfTheWorkingFolder) {
    const test::ScratchFolder outside;
    const std::string golden = outside.path();
    EXPECT_THAT(judge(1, {"--golden", golden}).out, HasSubstr("approve out --golden " + golden));
    EXPECT_THAT(expectExit(2, {"approve", "out"}).err, HasSubstr("outside the working folder"));
    EXPECT_TRUE(std::filesystem::is_empty(golden));

    nlohmann::json suite = jsonOf("suite.json");
    suite["golden"] = golden;
    folder_.put("suite.json", suite.dump());
    expectExit(0, {"approve", "out"});
    judge(0);
}

TEST_F(Review, AUsersFileWhereAHeatMapWouldGoIsNoVerdict) {
    makeGoldens();
    paint("shots/a", 255);
    folder_.put("out/diffs/a.png", "mine");
    EXPECT_THAT(judge(2).err, HasSubstr("diffs/a.png: skyproof did not write this file"));
    EXPECT_EQ(textOf("out/diffs/a.png"), "mine");
}

TEST_F(Review, RegionsAndMasksLeaveAChangeOut) {
    makeGoldens();
    paint("shots/a", 255);
    paint("mask", 0);
    for (const char* area : {R"({"region": [8, 0, 24, 16]})", R"({"mask": "mask.png"})"}) {
        writeSuite({"a"}, nlohmann::json::parse(area));
        judge(0);
    }
    writeSuite({"a"}, {{"region", {0, 0, 8, 8}}});
    judge(1);
}

TEST_F(Review, AnUnfetchedGoldenIsExplainedAndSparesTheOthers) {
    makeGoldens();
    folder_.put("golden/a.png", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    EXPECT_THAT(judge(1).out, HasSubstr("LFS"));
    EXPECT_THAT(each("status"), ElementsAre("error", "pass", "pass"));
}

TEST_F(Review, AReferenceStaysPrivateUnlessAskedAndMayBeAbsent) {
    makeGoldens();
    writeSuite({"a"}, {{"reference", {{"image", "client.png"}}}});
    judge(0);
    EXPECT_EQ(jsonOf("out/report.json")["references"]["absent"], 1);
    paint("client", 200);
    judge(0);
    EXPECT_EQ(jsonOf("out/report.json")["references"]["compared"], 1);
    EXPECT_FALSE(exists("out/references"));
    judge(0, {"--embed-references"});
    EXPECT_EQ(shadeOf("out/references/a"), 200);
}

TEST_F(Review, ShardsMergeOnlyWhenWholeAndOfOneRun) {
    judge(1, {"--shard", "1/2"}, "one");
    judge(1, {"--shard", "2/2"}, "two");
    EXPECT_THAT(expectExit(2, {"merge", "one", "--out", "out"}).err, HasSubstr("shard 2/2 is missing"));
    EXPECT_THAT(expectExit(2, {"merge", "one", "two", "one", "--out", "out"}).err, HasSubstr("repeated"));
    expectExit(1, {"merge", "two", "one", "--out", "out"});
    EXPECT_THAT(each("name"), ElementsAre("a", "b", "c"));

    writeSuite({"a", "b", "c"}, {{"tolerance", "exact"}});
    judge(1, {"--shard", "2/2"}, "two");
    EXPECT_THAT(expectExit(2, {"merge", "one", "two", "--out", "out"}).err, HasSubstr("another manifest"));
    std::filesystem::remove_all(path("one"));
    expectExit(0, {"approve", "out"});
    judge(0);
}

TEST_F(Review, ARunFolderCannotReachOutsideItself) {
    judge(1);
    nlohmann::json report = jsonOf("out/report.json");
    report["checkpoints"][0]["capture"] = "../shots/a.png";
    folder_.put("out/report.json", report.dump());
    EXPECT_THAT(expectExit(1, {"approve", "out"}).err, HasSubstr("inside this folder"));
    expectExit(2, {"merge", "out", "--out", "merged"});

    report["checkpoints"][0]["name"] = "../a";
    folder_.put("out/report.json", report.dump());
    expectExit(2, {"approve", "out"});
    report["checkpoints"][1]["status"] = 5;
    folder_.put("out/report.json", report.dump());
    EXPECT_THAT(expectExit(2, {"approve", "out"}).err, HasSubstr("checkpoints[1].status"));
}

TEST_F(Review, WrongRequestsAreRefusedBeforeAnythingIsLost) {
    judge(1);
    for (const Arguments& flags : std::vector<Arguments>{{"--filter", "z*"},
                                                         {"--tag", "z"},
                                                         {"--budget", "z"},
                                                         {"--shard", "3/2"},
                                                         {"--baseline", "out"},
                                                         {"--golden", "out/captures"},
                                                         {"--colour"}}) {
        EXPECT_THAT(judge(2, flags).err, HasSubstr(flags.back() == "out" ? "--baseline" : flags.back()));
    }
    EXPECT_TRUE(exists("out/captures/a.png"));
    folder_.put("notes/summary.md", "mine");
    judge(2, {}, "notes");
    EXPECT_EQ(textOf("notes/summary.md"), "mine");
}

}  // namespace
}  // namespace skyproof
