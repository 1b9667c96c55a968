#include <gmock/gmock.h>

#include "history/documents.hpp"
#include "run/benchmark_file.hpp"
#include "support/files.hpp"

namespace skyproof::history {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Reports of one checkpoint with one pass, which a test edits before it asks for their history.
class Reports : public testing::Test {
protected:
    Reports() {
        for (int i = 0; i < 20; ++i) {
            const report::LoadPass pass{.budget = "normal", .p95Ms = 10, .frames = {{.triangles = 1000}}};
            reports.push_back({.labels = {{"commit", fmt::format("c{}", i)}},
                               .device = {.renderer = "a card", .version = "1", .fingerprint = "f"},
                               .checkpoints = {{.name = "abbey",
                                                .status = report::Status::Pass,
                                                .settingsHash = "s",
                                                .pixelHash = "p",
                                                .passes = {pass}}}});
        }
    }

    report::Checkpoint& abbey(int run) { return reports[run].checkpoints[0]; }
    report::LoadPass& pass(int run) { return abbey(run).passes[0]; }

    History history() const {
        std::vector<history::Run> runs(reports.size());
        std::ranges::transform(reports, runs.begin(),
                               [](const report::Report& report) { return summarise(report, "a.json"); });
        return historyOf(std::move(runs));
    }

    std::vector<int> runsOf(const char* findings) const {
        const serial::Json json = jsonOf(history());
        std::vector<int> runs;
        for (const auto& finding : json.at(findings)) runs.push_back(finding.at("run"));
        return runs;
    }

    std::vector<report::Report> reports;
};

TEST_F(Reports, AStepNamesItsRunItsCommitAndWhatElseChanged) {
    for (int i = 12; i < 20; ++i) {
        pass(i).p95Ms = 12;
        reports[i].manifestHash = "edited";
    }
    EXPECT_EQ(jsonOf(history())["steps"], serial::Json::parse(R"([
        {"checkpoint": "abbey", "budget": "normal", "cache": "cold", "figure": "p95Ms", "group": 0, "ratio": 1.2,
         "before": 10, "after": 12, "run": 12, "goodRun": 11, "badRun": 12, "commit": "c12",
         "note": "the manifest changed"}])"));
    EXPECT_THAT(textOf(history()), HasSubstr("run 12 (c12)\n    +20%  abbey, normal cold: p95Ms 10 to 12"));
    EXPECT_TRUE(history().endsWorse());
}

TEST_F(Reports, OnlyLikeDevicesAndSettingsAreCompared) {
    const std::vector<void (*)(report::Report&)> differences{
        [](report::Report& r) { r.device.renderer = "another card"; },
        [](report::Report& r) { r.device.version = "2"; },
        [](report::Report& r) { r.device.fingerprint = "g"; },
        [](report::Report& r) { r.device.deviceClass = "big-runner"; },
        [](report::Report& r) { r.pacing = Pacing::Realtime; },
        [](report::Report& r) { r.checkpoints[0].settingsHash = "t"; },
        [](report::Report& r) { r.checkpoints[0].passes[0].budget = "tight"; },
        [](report::Report& r) { r.checkpoints[0].passes[0].cache = manifest::Cache::Warm; },
    };
    for (int i = 10; i < 20; ++i) pass(i).p95Ms = 30;
    ASSERT_THAT(runsOf("steps"), ElementsAre(10));
    const std::vector alike = reports;
    for (const auto differ : differences) {
        reports = alike;
        std::for_each(reports.begin() + 10, reports.end(), differ);
        EXPECT_THAT(runsOf("steps"), IsEmpty());
    }
}

TEST_F(Reports, TwoDevicesThatTakeTurnsKeepTheirOwnHistories) {
    for (int i = 1; i < 20; i += 2) {
        reports[i].device.renderer = "another card";
        abbey(i).pixelHash = i < 7 ? "q" : "r";
        pass(i).p95Ms = i < 11 ? 30 : 40;
    }
    EXPECT_THAT(runsOf("pictures"), ElementsAre(7));
    EXPECT_THAT(runsOf("steps"), ElementsAre(11));
    EXPECT_EQ(jsonOf(history())["steps"][0]["goodRun"], 9);
    EXPECT_THAT(textOf(history()), HasSubstr("device 1: another card"));
}

TEST_F(Reports, APictureThatChangesWithItsSettingsIsListedOnce) {
    for (int i = 5; i < 20; i += 2) {
        abbey(i).settingsHash = "t";
        abbey(i).pixelHash = "q";
    }
    EXPECT_THAT(runsOf("pictures"), ElementsAre(5));
    EXPECT_THAT(textOf(history()), HasSubstr("abbey; its settings changed"));
    EXPECT_FALSE(history().endsWorse());
}

TEST_F(Reports, CountsAreExactOnlyWhenSkyproofDrawsInLockstep) {
    pass(19).frames[0].triangles = 1500;
    EXPECT_THAT(runsOf("steps"), ElementsAre(19));
    for (report::Report& report : reports) report.pacing = Pacing::Realtime;
    EXPECT_THAT(runsOf("steps"), IsEmpty());
}

TEST_F(Reports, AScoreMayRiseFromZero) {
    for (int i = 0; i < 20; ++i) abbey(i).reference = {.score = i < 4 ? 0 : 0.3};
    const serial::Json steps = jsonOf(history())["steps"];
    ASSERT_EQ(steps.size(), 1);
    EXPECT_EQ(steps[0]["run"], 4);
    EXPECT_FALSE(steps[0].contains("budget"));
    EXPECT_TRUE(std::isfinite(steps[0]["ratio"].get<double>()));
}

TEST_F(Reports, ReportsOfTheFirstReleaseJoinLaterOnesThatHaveTheSameView) {
    for (int i = 0; i < 10; ++i) {
        reports[i].device.fingerprint = abbey(i).settingsHash = abbey(i).pixelHash = "";
        pass(i).pixelHash = "p";
        pass(i).frames[0].triangles = 500;
    }
    EXPECT_THAT(runsOf("steps"), ElementsAre(10));
    EXPECT_THAT(runsOf("pictures"), IsEmpty());
    for (int i = 0; i < 10; ++i) abbey(i).view = {.size = {64, 36}};
    EXPECT_THAT(runsOf("steps"), IsEmpty());
}

TEST_F(Reports, WhatIsLeftOutOrOutOfOrderIsSaid) {
    EXPECT_THAT(history().warnings, IsEmpty());
    abbey(3).status = report::Status::Error;
    pass(3).frames[0].triangles = 1;
    abbey(4).pixelHash = "";
    reports[7].date = "2026-03-02T00:00:00Z";
    reports[8].date = "2026-03-01T00:00:00Z";
    EXPECT_THAT(history().warnings,
                ElementsAre(HasSubstr("had an error"), HasSubstr("not compared"), HasSubstr("order given")));
    EXPECT_THAT(runsOf("steps"), IsEmpty());
}

TEST_F(Reports, TheBenchmarkFileHasAValueForEachMeasuredFigure) {
    EXPECT_EQ(serial::Json::parse(run::toBencherJson(reports[0])),
              serial::Json::parse(R"({"abbey/normal/cold": {"p95Ms": {"value": 10}, "triangles": {"value": 1000}}})"));
}

TEST(ReleasedRun, ItsPictureIsKnownFromItsRecord) {
    const std::filesystem::path folder = test::sourceFolder() / "tests/released/1/run";
    const auto record = serial::Json::parse(test::textOf(folder / "captures/square.json"));
    for (const history::Run& run : readRuns(std::vector{folder, folder / "report.json"}))
        EXPECT_EQ(run.samples.at(0).pixelHash, record.at("pixelHash").get<std::string>());
}

}  // namespace
}  // namespace skyproof::history
