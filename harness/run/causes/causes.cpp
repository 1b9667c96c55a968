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
/// More objects than this that share an asset and a fate are told as one.
constexpr std::size_t kMostAlike = 3;
/// Error that nothing explains is noise below this share.
constexpr double kLeastUnexplainedShare = 0.01;

/// Joins the many objects of one asset that met one fate, as when a forest is cleared.
std::vector<Suspect> withCrowdsJoined(std::vector<Suspect> suspects) {
    std::map<std::tuple<Layer, std::string, Change>, std::vector<Suspect>> crowds;
    std::vector<Suspect> joined;
    for (Suspect& suspect : suspects) {
        const bool single = suspect.precedence == Precedence::Object && suspect.change <= Change::New &&
                            suspect.layer != Layer::Terrain;
        (single ? crowds[{*suspect.layer, suspect.asset, suspect.change}] : joined).push_back(std::move(suspect));
    }
    for (auto& [key, crowd] : crowds) {
        if (crowd.size() > kMostAlike) {
            const auto& [layer, asset, change] = key;
            const char* verb = change == Change::Gone || change == Change::New ? "are" : "were";
            Suspect all{Precedence::Object,
                        change,
                        layer,
                        asset,
                        {},
                        fmt::format("{} copies of {} {} {}", crowd.size(), titleOf(asset), verb, nameOf(change))};
            for (const Suspect& one : crowd) {
                std::ranges::copy(one.objects, std::back_inserter(all.objects));
                std::ranges::copy(one.formerBoxes, std::back_inserter(all.formerBoxes));
            }
            crowd = {all};
        }
        std::ranges::move(crowd, std::back_inserter(joined));
    }
    return joined;
}

/// What is said of the pixels that no input accounts for.
Suspect whatIsLeft(const Golden& golden, const Present& now) {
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
void putInOrder(std::vector<Finding>& findings, Lead lead) {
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
    std::ranges::stable_sort(findings, std::greater{}, [&](const Finding& finding) {
        const report::Cause& cause = finding.cause;
        const bool leads = lead == Lead::WorstWindow ? cause.sentence == worst->first
                                                     : lead == Lead::ChangedInput && report::isExplained(cause);
        return std::tuple(leads, bySentence.at(cause.sentence).share, std::string_view(cause.sentence), cause.share);
    });
}

}  // namespace

std::vector<report::Cause> findCauses(const Golden& golden, const Present& now, const compare::Comparison& comparison,
                                      Lead lead) {
    const Size size = now.inventory.capture().image.size;
    const compare::ErrorMap everywhere = golden.image.size != size ? compare::ErrorMap(size, 1) : compare::ErrorMap();
    std::vector<Suspect> suspects;
    if (golden.record && golden.record->inputs) suspects = withCrowdsJoined(findSuspects(*golden.record, now));
    std::vector findings = attribute(golden, now, golden.image.size != size ? everywhere : comparison.errors,
                                     comparison.worstWindow, std::move(suspects), whatIsLeft(golden, now));
    putInOrder(findings, lead);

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
