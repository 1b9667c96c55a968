// The data of report.html, as harness/web/report_data.d.ts describes it. Frames are columns of rounded numbers, a
// tenth of their size in report.json.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "files/text.hpp"
#include "report/digest.hpp"
#include "report/documents.hpp"
#include "report/page.hpp"

namespace skyproof::report {
namespace {

using PageData = nlohmann::json;

template <typename Items, typename Convert>
PageData pageList(const Items& items, Convert convert) {
    PageData list = PageData::array();
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

template <typename Value, typename Convert = std::identity>
PageData pageOptional(const std::optional<Value>& value, Convert convert = {}) {
    return value ? PageData(convert(*value)) : PageData();
}

PageData pagePass(const LoadPass& pass) {
    const auto most = [&](auto counter) {
        return pass.frames.empty() ? 0 : std::ranges::max(pass.frames, {}, counter).*counter;
    };
    const PageData sections = pageList(pass.worstFrame.sections, [](const SectionTime& section) {
        return PageData::array({section.name, files::roundedTo(2, section.ms)});
    });
    return {
        {"budget", pass.budget},
        {"cache", nameOf(pass.cache)},
        {"capture", pass.capture},
        {"framesToSettle", pass.framesToSettle},
        {"settleMs", files::roundedTo(0, pass.settleMs)},
        {"p50Ms", files::roundedTo(2, pass.p50Ms)},
        {"p95Ms", files::roundedTo(2, pass.p95Ms)},
        {"maxHitchMs", files::roundedTo(2, pass.maxHitchMs)},
        {"worstFrame", {{"index", pass.worstFrame.index}, {"sections", sections}}},
        {"draws", most(&Frame::draws)},
        {"triangles", most(&Frame::triangles)},
        {"ms", pageList(pass.frames, [](const Frame& frame) { return files::roundedTo(2, frame.ms); })},
        {"uploadKiB", pageList(pass.frames, [](const Frame& frame) { return (frame.uploadBytes + 1023) / 1024; })},
    };
}

PageData pageRegion(const compare::Region& region) {
    return {region.x, region.y, region.width, region.height};
}

PageData pageCause(const Cause& cause) {
    return {{"layer", nameOf(cause.layer)},
            {"asset", cause.asset},
            {"share", files::roundedTo(3, cause.share)},
            {"sentence", cause.sentence},
            {"bounds", pageRegion(cause.bounds)},
            {"outline", cause.outline}};
}

PageData pageView(const ViewSummary& view) {
    return {{"map", view.map},
            {"position", {view.position.x, view.position.y, view.position.z}},
            {"yaw", view.pose.yaw.value},
            {"pitch", view.pose.pitch.value},
            {"fov", view.pose.fov.value},
            {"gameTime", view.gameTime.value}};
}

PageData pageDiff(const compare::Diff& diff) {
    return {{"identical", diff.identical},
            {"mean", diff.mean},
            {"window", diff.window},
            {"pass", diff.pass},
            {"rule", compare::kRuleNames.at(std::size_t(diff.rule))}};
}

PageData pageReference(const ReferenceScore& reference) {
    return {{"score", pageOptional(reference.score)},
            {"maxScore", pageOptional(reference.maxScore)},
            {"image", reference.image}};
}

PageData pageComparison(const TimingComparison& comparison) {
    return {{"pass", labelOf(comparison)},
            {"measure", comparison.measure},
            {"before", comparison.before},
            {"after", comparison.after},
            {"verdict", nameOf(comparison.verdict)}};
}

PageData pageCheckpoint(const Checkpoint* c) {
    std::vector warnings = c->warnings;
    warnings.insert(warnings.end(), c->notices.begin(), c->notices.end());
    return {
        {"name", c->name},
        {"description", c->description},
        {"tags", c->tags},
        {"status", nameOf(c->status)},
        {"timing", nameOf(c->timing)},
        {"awaitsApproval", awaitsApproval(*c)},
        {"changed", c->changed},
        {"headline", headlineOf(*c)},
        {"view", pageOptional(c->view, pageView)},
        {"tiles", pageList(c->tiles,
                           [](TileKey tile) {
                               return PageData{tile.x, tile.y};
                           })},
        {"capture", c->capture},
        {"golden", c->golden},
        {"heatMap", c->heatMap},
        {"tolerance", {{"mean", c->tolerance.mean}, {"window", c->tolerance.window}}},
        {"region", pageOptional(c->region, pageRegion)},
        {"comparedGolden", c->comparedGolden},
        {"goldenMessage", c->goldenMessage},
        {"diff", pageOptional(c->diff, pageDiff)},
        {"worstWindow", pageOptional(c->worstWindow, pageRegion)},
        {"causes", pageList(c->causes, pageCause)},
        {"reference", pageOptional(c->reference, pageReference)},
        {"missingAssets", c->missingAssets},
        {"flaws", pageList(flawsOf(*c), lineOf)},
        {"messages", c->messages},
        {"warnings", warnings},
        {"comparisons", pageList(c->comparisons, pageComparison)},
        {"passes", pageList(c->passes, pagePass)},
    };
}

}  // namespace

std::string toHtml(const Report& report) {
    const auto [compared, absent] = countReferences(report);
    const PageData data{
        {"suite", suiteNameOf(report)},
        {"status", nameOf(report.status)},
        {"device", report.device.renderer},
        {"goldenFolder", report.goldenFolder},
        {"approveFlags", approveFlagsOf(report)},
        {"pacing", nameOf(report.pacing)},
        {"seconds", report.seconds},
        {"shard", pageOptional(report.shard,
                               [](Shard shard) {
                                   return PageData{shard.index, shard.count};
                               })},
        {"references", {{"compared", compared}, {"absent", absent}}},
        {"orphans", pageList(report.orphans, [](const Orphan& orphan) { return orphan.file; })},
        {"checkpoints", pageList(failuresFirst(report), pageCheckpoint)},
    };
    return assemblePage(
        {"report.js", "address.js", "filters.js", "checkpoint.js", "charts.js", "tile_map.js", "viewer.js", "dom.js"},
        data);
}

}  // namespace skyproof::report
