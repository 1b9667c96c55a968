#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "assets/name.hpp"
#include "report/digest.hpp"
#include "report/documents.hpp"
#include "report/markdown.hpp"

namespace skyproof::report {
namespace {

std::string titleOf(const Report& report) {
    const std::size_t total = report.checkpoints.size(), passed = countOf(report, Status::Pass);
    const std::string suite = literal(suiteNameOf(report));
    switch (report.status) {
        case RunStatus::Pass: return fmt::format("✅ skyproof {}: {} of {} passed", suite, passed, total);
        case RunStatus::Fail: return fmt::format("❌ skyproof {}: {} of {} did not pass", suite, total - passed, total);
        default: return fmt::format("⚠️ skyproof {}: interrupted with {} finished", suite, total);
    }
}

std::string factsOf(const Report& report) {
    std::string facts = fmt::format("{} passed, {} failed, {} new, {} with errors, in {:.1f} s",
                                    countOf(report, Status::Pass), countOf(report, Status::Fail),
                                    countOf(report, Status::New), countOf(report, Status::Error), report.seconds);
    if (!report.device.renderer.empty()) facts += " on " + literal(report.device.renderer);
    facts += '.';
    if (report.shard) facts += fmt::format(" This is shard {} of {}.", report.shard->index, report.shard->count);
    if (const auto [compared, absent] = countReferences(report); compared + absent > 0) {
        facts += fmt::format(" Reference screenshots: {} compared, {} absent.", compared, absent);
    }
    if (!report.orphans.empty()) facts += fmt::format(" Orphaned goldens: {}.", report.orphans.size());
    return facts;
}

std::string failuresSection(const Report& report) {
    std::vector<std::string> rows;
    for (const Checkpoint* checkpoint : failuresFirst(report)) {
        const bool passes = checkpoint->status == Status::Pass;
        if (passes && !checkpoint->changed) break;
        const auto& diff = checkpoint->diff;
        rows.push_back(fmt::format("| {} | {} | {} | {} |", literal(checkpoint->name),
                                   passes ? "pass, but changed" : nameOf(checkpoint->status),
                                   diff ? fmt::format("{:.4f} | {:.2f}", diff->mean, diff->window) : " | ",
                                   literal(headlineOf(*checkpoint))));
    }
    if (rows.empty()) return {};
    return table("\n| Checkpoint | Status | Mean | Worst window | Why |\n|---|---|--:|--:|---|\n", rows);
}

std::string noticesSection(const Report& report) {
    std::vector<std::string> rows;
    for (const std::string& notice : noticesOf(report)) rows.push_back("- " + literal(notice));
    return rows.empty() ? "" : table("\n", rows);
}

std::string timesSection(const Report& report) {
    std::vector<std::pair<const Checkpoint*, const LoadPass*>> slowest;
    for (const Checkpoint& checkpoint : report.checkpoints) {
        if (checkpoint.passes.empty()) continue;
        slowest.emplace_back(&checkpoint, &*std::ranges::max_element(checkpoint.passes, {}, &LoadPass::p95Ms));
    }
    if (slowest.empty()) return {};
    std::ranges::stable_sort(slowest, std::greater{}, [](const auto& entry) { return entry.second->p95Ms; });
    std::vector<std::string> rows;
    rows.reserve(slowest.size());
    for (const auto& [checkpoint, pass] : slowest) {
        rows.push_back(fmt::format("| {} | {} {} | {:.1f} | {:.1f} | {} | {} |", literal(checkpoint->name),
                                   literal(pass->budget), nameOf(pass->cache), pass->p95Ms, pass->maxHitchMs,
                                   pass->framesToSettle, nameOf(checkpoint->timing)));
    }
    return fmt::format("\n<details><summary>Frame times, slowest first</summary>\n\n{}\n</details>\n",
                       table("| Checkpoint | Slowest pass | p95, ms | Max hitch, ms | Frames to settle | Timing |\n"
                             "|---|---|--:|--:|--:|---|\n",
                             rows));
}

std::string dataSection(const Report& report) {
    std::vector<std::string> rows;
    std::array<std::set<assets::AssetName>, kProblemKindNames.size()> filesByKind;
    for (const Problem& flaw : flawsOf(report)) {
        rows.push_back(fmt::format("| {} | {} | {} |", nameOf(flaw.kind), literal(flaw.file), literal(flaw.message)));
        filesByKind[std::size_t(flaw.kind)].emplace(flaw.file);
    }
    for (const Checkpoint& checkpoint : report.checkpoints) {
        for (const std::string& file : checkpoint.missingAssets) {
            if (!filesByKind[std::size_t(Problem::Kind::Missing)].emplace(file).second) continue;
            rows.push_back(fmt::format("| missing | {} | |", literal(file)));
        }
    }
    if (rows.empty()) return {};

    std::string counts;
    for (std::size_t kind = 0; kind < filesByKind.size(); ++kind) {
        if (filesByKind[kind].empty()) continue;
        counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", filesByKind[kind].size(), kProblemKindNames[kind]);
    }
    return fmt::format("\n<details><summary>Files with problems: {}</summary>\n\n{}\n</details>\n", counts,
                       table("| Problem | File | What was found |\n|---|---|---|\n", rows));
}

std::string approvalSection(const Report& report) {
    if (std::ranges::none_of(report.checkpoints, awaitsApproval)) return {};
    return fmt::format(
        "\nOpen report.html in the run folder to see the pictures. If they are right, accept them with {}.\n",
        literal("skyproof approve RUN_DIR" + approveFlagsOf(report)));
}

}  // namespace

std::string toSummary(const Report& report) {
    return fmt::format("### {}\n\n{}\n{}{}{}{}{}", titleOf(report), factsOf(report), failuresSection(report),
                       noticesSection(report), approvalSection(report), dataSection(report), timesSection(report));
}

}  // namespace skyproof::report
