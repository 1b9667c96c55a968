#include "run/gate.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <fmt/ranges.h>

#include "report/digest.hpp"

namespace skyproof::run {
namespace {

using compare::Rule;

bool knowsInputs(const Golden& golden) {
    return golden.record && golden.record->version > 1 && golden.record->inputs;
}

/// Ignores the device class, which is only a name that the user may choose. Version 1 records have no fingerprint.
bool isSameDevice(const report::Device& golden, const report::Device& now) {
    return golden.renderer == now.renderer && golden.version == now.version &&
           (golden.fingerprint.empty() || golden.fingerprint == now.fingerprint);
}

Rule ruleFor(const compare::Tolerance& tolerance, const Golden& golden, const CurrentPicture* now) {
    if (!tolerance.automatic) return tolerance.exact ? Rule::Exact : Rule::Limits;
    if (now == nullptr || !knowsInputs(golden)) return Rule::Limits;
    return isSameDevice(golden.record->device, now->record.device) ? Rule::Exact : Rule::Inputs;
}

CauseOrder causeOrderFor(const compare::Diff& diff, const compare::Tolerance& limits) {
    if (diff.rule == Rule::Inputs || diff.pass) return CauseOrder::ChangedInput;
    return diff.rule == Rule::Limits && diff.mean <= limits.mean ? CauseOrder::WorstWindow : CauseOrder::LargestShare;
}

/// Whether the cause is a changed built-in shader. These are part of skyproof, so an upgrade that rewrites one does not
/// by itself fail a golden.
bool isOfOwnShader(const report::Cause& cause, const CurrentPicture& now) {
    const auto shader = std::ranges::find(now.shaders, cause.asset, &ShaderFile::name);
    return cause.change == report::Change::Renderer && shader != now.shaders.end() && shader->isBuiltIn;
}

/// Names the files that are missing now but were not for the golden. Empty if there are none.
std::string newlyMissing(const report::Record& golden, const report::Record& now) {
    constexpr std::size_t kMostNamed = 8;
    std::vector<std::string> files;
    for (const std::string& file : now.missing) {
        if (std::ranges::count(golden.missing, file) == 0) files.push_back(file);
    }
    if (files.empty()) return {};
    const std::string rest = files.size() > kMostNamed ? fmt::format(" and {} more", files.size() - kMostNamed) : "";
    files.resize(std::min(files.size(), kMostNamed));
    return fmt::format("newly missing or damaged: {}{}", fmt::join(files, ", "), rest);
}

void noteOnTheRecord(const Golden& golden, const CurrentPicture& now, report::Checkpoint& result) {
    if (result.tolerance.automatic && !knowsInputs(golden)) {
        result.notices.emplace_back(
            "the golden's record is of version 1 or absent, so only FLIP's limits judged it; approving it again, by "
            "name or with --all, makes it strict");
    }
    if (!golden.record || result.diff->identical || isSameDevice(golden.record->device, now.record.device)) return;
    const report::Device& made = golden.record->device;
    const bool looksAlike = made.renderer == now.record.device.renderer && made.version == now.record.device.version;
    result.warnings.push_back(looksAlike
                                  ? "the golden came from this driver on another processor, or with other settings"
                                  : fmt::format("the golden came from another driver: {}{}{}", made.renderer,
                                                made.version.empty() ? "" : ", ", made.version));
}

}  // namespace

compare::Comparison applyGate(const Golden& golden, const Image& picture, const CurrentPicture* now,
                              const compare::Selection& selection, report::Checkpoint& result) {
    const Rule rule = ruleFor(result.tolerance, golden, now);
    compare::Tolerance tolerance = result.tolerance;
    tolerance.exact = rule == Rule::Exact;
    compare::Comparison comparison = compare::comparePictures(golden.image, picture, {tolerance, selection});
    compare::Diff& diff = result.diff.emplace(comparison.diff);
    diff.rule = rule;
    std::ranges::copy(comparison.messages, std::back_inserter(result.messages));
    // A difference counts as noise only if both devices are known and they differ.
    result.changed = !diff.identical &&
                     (now == nullptr || !golden.record || isSameDevice(golden.record->device, now->record.device));
    if (now == nullptr) return comparison;

    const auto fail = [&](std::string why) {
        diff.pass = false;
        result.messages.push_back(std::move(why));
    };
    if (!diff.identical) {
        result.causes = findCauses(golden, *now, comparison, causeOrderFor(diff, tolerance));
        const auto isUsersChange = [&](const report::Cause& cause) {
            return report::isExplained(cause) && !isOfOwnShader(cause, *now);
        };
        if (rule == Rule::Inputs && std::ranges::any_of(result.causes, isUsersChange))
            fail("the picture differs, and so does an input that shows in it");
        result.changed = result.changed || std::ranges::any_of(result.causes, report::isExplained);
    }
    if (const std::string missing = knowsInputs(golden) ? newlyMissing(*golden.record, now->record) : "";
        !missing.empty()) {
        tolerance.automatic ? fail(missing) : result.warnings.push_back(missing);
    }
    noteOnTheRecord(golden, *now, result);
    return comparison;
}

}  // namespace skyproof::run
