// The data of report.html, as harness/web/report_data.d.ts describes it. Frames are columns of rounded numbers, a
// tenth of their size in report.json.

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

PageData pagePass(const Pass& pass) {
    const Frame last = pass.frames.empty() ? Frame{} : pass.frames.back();
    return {
        {"budget", pass.budget},
        {"cache", nameOf(pass.cache)},
        {"capture", pass.capture},
        {"framesToSettle", pass.framesToSettle},
        {"settleMs", files::roundedTo(0, pass.settleMs)},
        {"p50Ms", files::roundedTo(2, pass.p50Ms)},
        {"p95Ms", files::roundedTo(2, pass.p95Ms)},
        {"maxHitchMs", files::roundedTo(2, pass.maxHitchMs)},
        {"worstSection", pass.worstFrame.sections.empty() ? "" : pass.worstFrame.sections.front().name},
        {"draws", last.draws},
        {"triangles", last.triangles},
        {"ms", pageList(pass.frames, [](const Frame& frame) { return files::roundedTo(2, frame.ms); })},
        {"uploadKiB", pageList(pass.frames, [](const Frame& frame) { return (frame.uploadBytes + 1023) / 1024; })},
    };
}

PageData pageRegion(const compare::Region& region) {
    return {region.x, region.y, region.width, region.height};
}

PageData pageCause(const Cause& cause) {
    return {{"layer", nameOf(cause.layer)},
            {"share", files::roundedTo(3, cause.share)},
            {"sentence", cause.sentence},
            {"bounds", pageRegion(cause.bounds)},
            {"outline", cause.outline}};
}

PageData pageView(const View& view) {
    return {{"map", view.map},
            {"position", {view.position.x, view.position.y, view.position.z}},
            {"yaw", view.pose.yaw.value},
            {"pitch", view.pose.pitch.value},
            {"fov", view.pose.fov.value},
            {"gameTime", view.gameTime.value}};
}

PageData pageDiff(const compare::Diff& diff) {
    return {{"identical", diff.identical}, {"mean", diff.mean}, {"window", diff.window}, {"pass", diff.pass}};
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
    return {
        {"name", c->name},
        {"description", c->description},
        {"tags", c->tags},
        {"status", nameOf(c->status)},
        {"timing", nameOf(c->timing)},
        {"awaitsApproval", awaitsApproval(*c)},
        {"headline", headlineOf(*c)},
        {"view", pageOptional(c->view, pageView)},
        {"tiles", pageList(c->tiles,
                           [](TileKey tile) {
                               return PageData{tile.x, tile.y};
                           })},
        {"capture", c->capture},
        {"golden", c->golden},
        {"heatMap", c->heatMap},
        {"tolerance", {{"mean", c->tolerance.mean}, {"window", c->tolerance.window}, {"exact", c->tolerance.exact}}},
        {"diff", pageOptional(c->diff, pageDiff)},
        {"worstWindow", pageOptional(c->worstWindow, pageRegion)},
        {"causes", pageList(c->causes, pageCause)},
        {"reference", pageOptional(c->reference, pageReference)},
        {"missingAssets", c->missingAssets},
        {"flaws", pageList(flawsOf(*c), lineOf)},
        {"messages", c->messages},
        {"warnings", c->warnings},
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
    return assemblePage({"report.js", "checkpoint.js", "charts.js", "tile_map.js", "viewer.js", "dom.js"}, data);
}

}  // namespace skyproof::report
