// The data of report.html, as harness/web/report_data.d.ts describes it: report.json, with a few fields that the page
// would otherwise have to work out.
#include <algorithm>

#include "files/text.hpp"
#include "report/digest.hpp"
#include "report/documents.hpp"
#include "report/page.hpp"

namespace skyproof::report {
namespace {

/// Replaces a pass's frames with two columns, time and upload size: what the page needs, at a tenth of the size.
void replaceFrames(const LoadPass& pass, serial::Json& json) {
    std::vector<double> ms;
    std::vector<std::size_t> uploadKiB;
    Frame most;
    for (const Frame& frame : pass.frames) {
        ms.push_back(files::roundedTo(2, frame.ms));
        uploadKiB.push_back((frame.uploadBytes + 1023) / 1024);
        most = {.draws = std::max(most.draws, frame.draws), .triangles = std::max(most.triangles, frame.triangles)};
    }
    json.erase("frames");
    json.erase("metrics");
    json.update({{"ms", ms}, {"uploadKiB", uploadKiB}, {"draws", most.draws}, {"triangles", most.triangles}});
}

serial::Json pageCheckpoint(const Checkpoint& checkpoint, serial::Json json) {
    json.update({{"awaitsApproval", awaitsApproval(checkpoint)},
                 {"headline", headlineOf(checkpoint)},
                 {"flaws", serial::Json::array()}});
    for (const Problem& flaw : flawsOf(checkpoint)) json["flaws"].push_back(lineOf(flaw));
    for (const char* inFlaws : {"damagedAssets", "repairs", "shadowedAssets"}) json.erase(inFlaws);
    for (std::size_t i = 0; i < checkpoint.passes.size(); ++i) replaceFrames(checkpoint.passes[i], json["passes"][i]);
    for (std::size_t i = 0; i < checkpoint.keyframes.size(); ++i)
        json["keyframes"][i] = pageCheckpoint(checkpoint.keyframes[i], std::move(json["keyframes"][i]));
    return json;
}

}  // namespace

std::string toHtml(const Report& report, const serial::Json& review) {
    serial::Json data = jsonOf(report), checkpoints = serial::Json::array();
    for (const Checkpoint* checkpoint : failuresFirst(report)) {
        checkpoints.push_back(pageCheckpoint(
            *checkpoint, std::move(data["checkpoints"][std::size_t(checkpoint - report.checkpoints.data())])));
    }
    data["checkpoints"] = std::move(checkpoints);
    data.update({{"suite", suiteNameOf(report)}, {"approveFlags", approveFlagsOf(report)}});
    if (!review.is_null()) {
        data.update({{"suite", "Changes"}, {"review", review}});
        // A view of a change is meant to differ, and has nothing to approve.
        for (serial::Json& view : data["checkpoints"]) {
            if (view["status"] == "fail") view.update({{"status", "changed"}, {"messages", serial::Json::array()}});
            view.update({{"awaitsApproval", false}, {"changed", false}, {"headline", ""}});
        }
    }
    return assemblePage({"report.js", "address.js", "filters.js", "checkpoint.js", "charts.js", "flight.js",
                         "review.js", "tile_map.js", "viewer.js", "dom.js"},
                        data);
}

}  // namespace skyproof::report
