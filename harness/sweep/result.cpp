#include "sweep/result.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "report/page.hpp"

namespace skyproof::sweep {
namespace {

using serial::Json;

Json entryJson(const Entry& entry) {
    const auto& [pose, gameTime] = entry.point;
    Json object{{"yaw", pose.yaw.value},
                {"pitch", pose.pitch.value},
                {"fov", pose.fov.value},
                {"gameTime", gameTime.value},
                {"image", entry.image}};
    if (entry.score) object["score"] = *entry.score;
    return object;
}

Json resultJson(const Result& result) {
    Json document{{"version", 1}, {"poses", Json::array()}};
    for (const Entry& entry : result.poses) document["poses"].push_back(entryJson(entry));
    if (result.best) {
        document["best"] = entryJson(*result.best);
        document["refined"] = result.refined;
        document["ambiguous"] = !result.doubt.empty();
    }
    return document;
}

}  // namespace

std::vector<std::size_t> Result::ranking() const {
    std::vector<std::size_t> order(poses.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return poses[i].score; });
    return order;
}

bool Result::sweepsTime() const {
    return poses.front().point.gameTime != poses.back().point.gameTime;
}

std::string Result::fieldsFor(const SweepPoint& point) const {
    return fmt::format(R"("pose": {{"yaw": {}, "pitch": {}, "fov": {}}}{})", point.pose.yaw.value,
                       point.pose.pitch.value, point.pose.fov.value,
                       sweepsTime() ? fmt::format(R"(, "gameTime": {})", point.gameTime.value) : "");
}

std::string toJson(const Result& result) {
    return serial::layOut(resultJson(result));
}

std::string toHtml(const Result& result) {
    Json ranked = Json::array();
    const auto add = [&](const Entry& entry, bool refined) {
        ranked.push_back(entryJson(entry));
        ranked.back().update({{"fields", result.fieldsFor(entry.point)}, {"refined", refined}});
    };
    if (result.refined) add(*result.best, true);
    for (const std::size_t index : result.ranking()) add(result.poses[index], false);
    const Json data{{"name", result.name},
                    {"ranked", ranked},
                    {"doubt", result.doubt},
                    {"reference", result.reference},
                    {"sheet", kSheetName}};
    return report::assemblePage({"sweep.js", "viewer.js", "dom.js"}, data);
}

}  // namespace skyproof::sweep
