// Opens the pages in headless Chromium. The scripts beside this file use them as a person would, and leave a line for
// each thing that they check.

#include <gmock/gmock.h>
#include <unistd.h>

#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "history/documents.hpp"
#include "report/documents.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/reports.hpp"
#include "sweep/sweep.hpp"

namespace skyproof {
namespace {

class Page : public testing::Test {
protected:
    void SetUp() override {
        if (chromium.empty()) GTEST_SKIP() << "there is no chromium on PATH";
    }

    /// The script's lines.
    std::string use(const std::string& page, const std::string& script, const std::string& hash = "",
                    const std::string& window = "1400,900") const {
        const auto source = [](const std::filesystem::path& file) {
            return files::readText(file, 64 * files::kMebibyte);
        };
        const std::filesystem::path scripts = test::sourceFolder() / "tests/web";
        files::write(folder / page, source(folder / page) + "<script>" + source(scripts / "user.js") +
                                        "</script><script>" + source(scripts / script) + "</script>");
        std::vector<std::string> command{chromium,
                                         "--headless",
                                         "--disable-gpu",
                                         "--disable-quic",
                                         "--no-first-run",
                                         "--disable-background-networking",
                                         "--disable-component-update",
                                         "--disable-sync",
                                         "--disable-dev-shm-usage",
                                         "--user-data-dir=" + (scratch.path() / "profile").string(),
                                         "--window-size=" + window,
                                         "--virtual-time-budget=20000",
                                         "--dump-dom",
                                         "file://" + (folder / page).string() + hash};
        if (geteuid() == 0) command.emplace_back("--no-sandbox");  // As root it starts in no other way.
        const test::Finished browser = test::runProgram(command);
        const std::size_t start = browser.out.rfind("<output>");
        return start == std::string::npos ? browser.err : browser.out.substr(start);
    }

    const std::filesystem::path chromium = test::findOnPath("chromium");
    const test::ScratchFolder scratch;
    const std::filesystem::path folder = scratch.path() / "my run";
};

const auto kAllHold = testing::AllOf(testing::HasSubstr("finished"), testing::Not(testing::HasSubstr("FAILED")));

class ReportPage : public Page {
protected:
    ReportPage() {
        for (const char* name : {"capture.png", "golden.png", "heat #1.png"}) {
            compare::writePng(folder / name, test::noisePicture({64, 36}, 1));
        }
        report::writeDocuments(test::madeUpReport(500), folder);
    }
};

TEST_F(ReportPage, OneOf500CheckpointsCanBeReviewed) {
    EXPECT_THAT(use("report.html", "use_report.js"), kAllHold);
}

TEST_F(ReportPage, ALinkOpensAsItWasLeftInASmallWindow) {
    EXPECT_THAT(use("report.html", "use_link.js", "#view401?status=fail&search=oak&tick=view5&tick=view2", "800,650"),
                kAllHold);
}

TEST_F(ReportPage, APinOnTheMapLeadsToItsChange) {
    const auto review = serial::Json::parse(R"({"summary": "2 changes.", "withSuite": true, "problems": [],
        "overviews": [{"map": "Isle", "image": "capture.png", "first": [32, 32], "size": [1, 1]}],
        "changes": [
            {"map": "Isle", "change": "moved", "asset": "Oak.m2", "position": [-400, -133.33, 10], "sentence": "moved",
             "views": ["view1"], "seenBy": [], "teleport": ".go xyz -400.0 -133.3 12.0"},
            {"map": "Isle", "change": "texture", "asset": "Bark.blp", "position": null, "sentence": "edited",
             "views": [], "seenBy": [], "why": "no place on the map shows it"}]})");
    files::write(folder / "report.html", report::toHtml(test::madeUpReport(2), review));
    EXPECT_THAT(use("report.html", "use_changes.js"), kAllHold);
}

TEST_F(ReportPage, AFlightsFilmstripScrubsWithItsCharts) {
    report::Report run = test::madeUpReport(2);
    report::Checkpoint flight = run.checkpoints[0];
    flight.keyframes = run.checkpoints;
    flight.keyframes[0].frame = 0;
    flight.keyframes[1].frame = 20;
    flight.status = report::Status::Fail;
    flight.diff = {.identical = true, .pass = true};
    flight.filmstrip = {"golden.png", {16, 9}, 10, 20, 2};
    flight.pop = {.window = 0.8,
                  .frame = 25,
                  .causes = {{.share = 1, .sentence = "Fir.m2 appeared"}},
                  .capture = "capture.png",
                  .expected = "golden.png",
                  .byFrame = std::vector(40, 0.1F)};
    flight.pop->byFrame[25] = 0.8F;
    flight.passes[0].gpuP95Ms = 2;
    flight.passes[0].gpuPasses = {{"terrain", 1.5}};
    run.checkpoints = {flight};
    report::writeDocuments(run, folder);
    EXPECT_THAT(use("report.html", "use_flight.js"), kAllHold);
}

TEST_F(Page, AHistoryLeadsFromAStepToItsChartAndItsPictures) {
    std::vector<history::Run> runs;
    for (int i = 0; i < 30; ++i) {
        report::Report report = test::madeUpReport(2);
        report.labels = {{"commit", fmt::format("c{}", i)}, {"note", test::kAwkwardText}};
        report.device.version = i < 26 ? "1" : "2";
        report.checkpoints[0].pixelHash = "same";
        report.checkpoints[1].pixelHash = i < 8 ? "old" : "new";
        report.checkpoints[1].passes[3].p95Ms = i < 12 ? 10 : 12;
        const std::filesystem::path runFolder = scratch.path() / std::to_string(i);
        compare::writePng(runFolder / "capture.png", test::noisePicture({64 + i, 36}, 1));
        runs.push_back(history::summarise(report, runFolder / "report.json"));
    }
    history::writeFolder(history::historyOf(std::move(runs)), folder);
    EXPECT_THAT(use(history::kPageName, "use_history.js"), kAllHold);
}

TEST_F(Page, ASweepShowsItsRankingOverTheReference) {
    const Camera camera{.pose = {{10}}, .size = {96, 54}};
    const sweep::Job job{.name = "abbey",
                         .camera = camera,
                         .points = sweep::Grid{sweep::Range{0, 20, 10}, sweep::Range{0, 5, 5}}.around({}),
                         .reference = {test::landscapePicture(camera)},
                         .referenceFile = scratch.path() / "shot.png",
                         .folder = folder};
    compare::writePng(job.referenceFile, *job.reference.image);
    sweep::sweep(
        job, [](const Camera& from, GameTime, sweep::DrawRequest) { return Capture{test::landscapePicture(from)}; });
    EXPECT_THAT(use(sweep::kPageName, "use_sweep.js"), kAllHold);
}

TEST_F(Page, ASweepShowsTheEyeThatItFound) {
    const Camera truth{.eye = {-8, 0, 3}, .size = {960, 540}};
    sweep::Job job{
        .camera = {.size = truth.size}, .points = {{}}, .refine = true, .eyeReach = Yards{20}, .folder = folder};
    for (const glm::dvec3 place : {glm::dvec3{50, 500, 15}, {900, 450, 40}, {800, 60, 200}, {200, 100, 25}})
        job.reference.landmarks.push_back({truth.pointAt(glm::dvec2(place), place.z), glm::dvec2(place)});
    sweep::sweep(job, [](const Camera& from, GameTime, sweep::DrawRequest) { return Capture{Image(from.size)}; });
    EXPECT_THAT(use(sweep::kPageName, "use_sweep_eye.js"), kAllHold);
}

}  // namespace
}  // namespace skyproof
