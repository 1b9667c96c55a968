// A made-up run report, for tests of the documents that are written from it.
#pragma once

#include "report/report.hpp"

namespace skyproof::test {

/// Markup for HTML, XML and Markdown at once, with a control character and a byte that is not UTF-8.
inline const std::string kAwkwardText =
    "</script><!--<img src=x onerror=alert(1)> & \"quotes\" ]]> | `tick` @team\n\x01 \xC9lwynn 森";

inline report::LoadPass madeUpPass(const std::string& budget, manifest::Cache cache) {
    report::LoadPass pass{
        .budget = budget, .cache = cache, .framesToSettle = 10, .p50Ms = 12, .p95Ms = 14, .maxHitchMs = 14};
    for (int i = 0; i < 40; ++i) pass.frames.push_back({.ms = 10.0 + i % 5, .draws = i == 3 ? 9 : 7});
    pass.worstFrame = {4, {{"finish", 11}, {"cull", 3}}};
    return pass;
}

/// The checkpoints are "view0", "view1" and so on. By turns they pass, fail, are new and have an error.
inline report::Report madeUpReport(int checkpoints) {
    using report::Status;
    report::Report run{.status = report::RunStatus::Fail,
                       .device = {.renderer = kAwkwardText},
                       .manifest = "a/coast.json",
                       .goldenFolder = "/my goldens"};
    for (int i = 0; i < checkpoints; ++i) {
        report::Checkpoint& checkpoint = run.checkpoints.emplace_back();
        checkpoint = {.name = "view" + std::to_string(i),
                      .description = kAwkwardText,
                      .tags = {i % 2 == 0 ? "even" : "odd"},
                      .status = std::array{Status::Pass, Status::Fail, Status::New, Status::Error}[i % 4],
                      .view = report::ViewSummary{.map = "Coast"},
                      .tiles = {{30 + i % 5, 32}}};
        if (checkpoint.status == Status::Error) {
            checkpoint.messages = {kAwkwardText};
            continue;
        }
        checkpoint.capture = "capture.png";
        for (const char* budget : {"tight", "loose"}) {
            checkpoint.passes.push_back(madeUpPass(budget, manifest::Cache::Cold));
            checkpoint.passes.push_back(madeUpPass(budget, manifest::Cache::Warm));
        }
        if (checkpoint.status != Status::Fail) continue;
        checkpoint.golden = "golden.png";
        checkpoint.heatMap = "heat #1.png";
        checkpoint.diff = {.mean = 0.011, .max = 0.9, .window = 0.78};
        checkpoint.comparedGolden = "nvidia/" + checkpoint.name + ".png";
        checkpoint.region = {0, 0, 60, 30};
        checkpoint.worstWindow = {12, 20, 4, 4};
        checkpoint.messages = {"worst window 0.78 is over the limit 0.4"};
        checkpoint.causes = {{.layer = Layer::Doodads,
                              .asset = "World\\Oak.m2",
                              .share = 0.93,
                              .sentence = "Oak.m2 #4411 moved 3.2 yards",
                              .bounds = {10, 20, 8, 4},
                              .outline = {{10, 20, 18, 20, 18, 24, 10, 24}}},
                             {.layer = Layer::Terrain, .share = 0.07, .sentence = kAwkwardText}};
    }
    return run;
}

}  // namespace skyproof::test
