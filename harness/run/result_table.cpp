#include "run/result_table.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "files/text.hpp"
#include "report/digest.hpp"
#include "run/console.hpp"

namespace skyproof::run {
namespace {

using report::Status;

constexpr std::size_t kMostCausesShown = 5;
constexpr std::string_view kNameHeading = "checkpoint";

std::string pictureColumns(const report::Checkpoint& checkpoint) {
    const auto& diff = checkpoint.diff;
    if (!diff || diff->identical)
        return fmt::format("{:<6}  {:>14}", nameOf(checkpoint.status), diff ? "identical" : "");
    return fmt::format("{:<6}  {:6.4f}  {:6.3f}", nameOf(checkpoint.status), diff->mean, diff->window);
}

std::string passColumns(const report::LoadPass& pass) {
    return fmt::format("{:<12}  {:>6}  {:7.1f}  {:7.1f}  {:8.1f}", labelOf(pass), pass.framesToSettle, pass.p50Ms,
                       pass.p95Ms, pass.maxHitchMs);
}

void printDetails(const report::Checkpoint& checkpoint) {
    for (const std::string& message : checkpoint.messages) print("    {}\n", message);
    if (report::passesChanged(checkpoint)) print("    the picture is within its limits, but has changed\n");
    if (checkpoint.diff && (!checkpoint.diff->pass || checkpoint.changed)) {
        const std::vector lines = report::causeLinesOf(checkpoint);
        for (std::size_t i = 0; i < std::min(lines.size(), kMostCausesShown); ++i) print("    {}\n", lines[i]);
        if (lines.size() > kMostCausesShown) print("    and {} more causes\n", lines.size() - kMostCausesShown);
    }
    for (const report::TimingComparison& comparison : checkpoint.comparisons) {
        if (!comparison.measure.ends_with("95Ms")) continue;
        print("    {}: {} {:.3g} against {:.3g}\n", labelOf(comparison), comparison.measure, comparison.after,
              comparison.before);
    }
    for (const report::LoadPass& pass : checkpoint.passes) {
        if (pass.gpuP95Ms && pass.cache == manifest::Cache::Warm)
            print("    {}: settled GPU p95 {:.2f} ms\n", labelOf(pass), *pass.gpuP95Ms);
    }
    if (const auto& pop = checkpoint.pop; pop && pop->passes() && !pop->causes.empty())
        print("    pop {:.2f} in frame {}: {}\n", pop->window, pop->frame, pop->causes.front().sentence);
    if (checkpoint.reference && checkpoint.reference->score)
        print("    reference score {:.3f}\n", *checkpoint.reference->score);
    for (const std::string& warning : checkpoint.warnings) print("    warning: {}\n", warning);
}

}  // namespace

void ResultTable::printRows(const report::Checkpoint& checkpoint) {
    showProgress("");
    const std::size_t width = std::max(nameWidth_, kNameHeading.size());
    if (!std::exchange(headed_, true)) {
        print("{:<{}}  status    mean  window{}\n", kNameHeading, width,
              checkpoint.passes.empty() ? "" : "  pass          settle   p50 ms   p95 ms  hitch ms");
    }
    std::string lead = fmt::format("{:<{}}  {}", checkpoint.name, width, pictureColumns(checkpoint));
    if (checkpoint.passes.empty()) print("{}\n", lead.substr(0, lead.find_last_not_of(' ') + 1));
    for (const report::LoadPass& pass : checkpoint.passes) {
        print("{}  {}\n", lead, passColumns(pass));
        lead.assign(lead.size(), ' ');
    }
    printDetails(checkpoint);
    std::fflush(stdout);
}

void printSummary(const report::Report& report, const std::filesystem::path& folder) {
    print("\n{}: {} passed, {} failed, {} new, {} with errors, in {:.1f} s\n", nameOf(report.status),
          countOf(report, Status::Pass), countOf(report, Status::Fail), countOf(report, Status::New),
          countOf(report, Status::Error), report.seconds);
    if (const auto [compared, absent] = countReferences(report); compared + absent > 0) {
        print("References: {} compared, {} absent\n", compared, absent);
    }
    for (const report::Orphan& orphan : report.orphans) {
        print("Orphaned golden, which `approve --prune` deletes: {}\n", orphan.file);
    }
    for (const std::string& notice : report::noticesOf(report)) print("Note: {}\n", notice);
    print("Report: {}\n", (folder / "report.html").string());
    if (std::ranges::any_of(report.checkpoints, report::awaitsApproval)) {
        print("If the pictures are right: skyproof approve {}{}\n", files::shellWord(folder),
              report::approveFlagsOf(report));
    }
}

}  // namespace skyproof::run
