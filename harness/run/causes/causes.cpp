#include "run/causes/causes.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "report/digest.hpp"
#include "run/causes/attribution.hpp"
#include "run/causes/viewpoint.hpp"

namespace skyproof::run {
namespace {

using report::Change;

constexpr std::size_t kMostOutlined = 20;
/// When more objects than this share an asset and a kind of change, they are reported as one cause.
constexpr std::size_t kMostAlike = 3;
/// Unexplained error below this share is taken for noise.
constexpr double kLeastUnexplainedShare = 0.01;

/// Merges the candidates of many objects of one asset that changed in the same way, as when a forest is cleared.
std::vector<CandidateCause> withAlikeMerged(std::vector<CandidateCause> candidates) {
    std::map<std::tuple<Layer, std::string, Change>, std::vector<CandidateCause>> groups;
    std::vector<CandidateCause> joined;
    for (CandidateCause& candidate : candidates) {
        const bool single = candidate.precedence == Precedence::Object && candidate.change <= Change::New &&
                            candidate.layer != Layer::Terrain;
        (single ? groups[{*candidate.layer, candidate.asset, candidate.change}] : joined)
            .push_back(std::move(candidate));
    }
    for (auto& [key, group] : groups) {
        if (group.size() > kMostAlike) {
            const auto& [layer, asset, change] = key;
            const char* verb = change == Change::Gone || change == Change::New ? "are" : "were";
            CandidateCause all{
                Precedence::Object,
                change,
                layer,
                asset,
                {},
                fmt::format("{} copies of {} {} {}", group.size(), titleOf(asset), verb, nameOf(change))};
            for (const CandidateCause& one : group) {
                std::ranges::copy(one.objects, std::back_inserter(all.objects));
                std::ranges::copy(one.formerBoxes, std::back_inserter(all.formerBoxes));
            }
            group = {all};
        }
        std::ranges::move(group, std::back_inserter(joined));
    }
    return joined;
}

/// The cause given to the pixels that no input accounts for.
CandidateCause fallbackCause(const Golden& golden, const CurrentPicture& now) {
    if (const Size size = now.view.camera.size; golden.image.size != size)
        return {.change = Change::Camera, .sentence = sizeChange(golden.image.size, size)};
    if (!golden.record || !golden.record->inputs)
        return {.sentence = "the golden has no record of what it showed, so only the layer is known"};

    const report::Record& record = *golden.record;
    std::string likeliest = "so the renderer or the driver did";
    if (record.version > 1 && record.device.fingerprint != now.record.device.fingerprint) {
        likeliest = "but the device did";
    } else if (record.version > 1 && record.program != now.record.program) {
        likeliest = fmt::format("but skyproof did, from {} to {}", record.program, now.record.program);
    }
    return {.change = Change::Renderer, .sentence = "unexplained: no input that shows here changed, " + likeliest};
}

/// A change that touches several layers has a finding in each. They stay together, and count as one.
void sortFindings(std::vector<AttributedError>& findings, CauseOrder order) {
    struct Total {
        double share = 0, inWindow = 0;
    };
    std::map<std::string, Total> bySentence;
    for (const auto& [cause, inWindow] : findings) {
        bySentence[cause.sentence].share += cause.share;
        bySentence[cause.sentence].inWindow += inWindow;
    }
    const auto worst =
        std::ranges::max_element(bySentence, {}, [](const auto& entry) { return entry.second.inWindow; });
    std::ranges::stable_sort(findings, std::greater{}, [&](const AttributedError& finding) {
        const report::Cause& cause = finding.cause;
        const bool leads = order == CauseOrder::WorstWindow
                               ? cause.sentence == worst->first
                               : order == CauseOrder::ChangedInput && report::isExplained(cause);
        return std::tuple(leads, bySentence.at(cause.sentence).share, std::string_view(cause.sentence), cause.share);
    });
}

}  // namespace

std::vector<report::Cause> findCauses(const Golden& golden, const CurrentPicture& now,
                                      const compare::Comparison& comparison, CauseOrder order) {
    const Size size = now.inventory.capture().image.size;
    const compare::ErrorMap everywhere = golden.image.size != size ? compare::ErrorMap(size, 1) : compare::ErrorMap();
    std::vector<CandidateCause> candidates;
    if (golden.record && golden.record->inputs) candidates = withAlikeMerged(findCandidates(*golden.record, now));
    std::vector findings = attribute(golden, now, golden.image.size != size ? everywhere : comparison.errors,
                                     comparison.worstWindow, std::move(candidates), fallbackCause(golden, now));
    sortFindings(findings, order);

    std::vector<report::Cause> causes;
    for (auto& [cause, inWindow] : findings) {
        const bool isUnexplained = cause.change == Change::Renderer && cause.asset.empty();
        if (isUnexplained && cause.share < kLeastUnexplainedShare && !causes.empty()) continue;
        if (causes.size() >= kMostOutlined) cause.outline.clear();
        causes.push_back(std::move(cause));
    }
    return causes;
}

}  // namespace skyproof::run
