#include "sweep/result.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "files/text.hpp"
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
    if (entry.eye) object["position"] = {entry.eye->x, entry.eye->y, entry.eye->z};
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

std::string Result::fieldsFor(const Entry& entry) const {
    const auto& [pose, gameTime] = entry.point;
    const std::optional<WorldPoint>& eye = entry.eye;
    return fmt::format(R"({}"pose": {{"yaw": {}, "pitch": {}, "fov": {}}}{})",
                       eye ? fmt::format(R"("position": [{}, {}, {}], )", eye->x, eye->y, eye->z) : "", pose.yaw.value,
                       pose.pitch.value, pose.fov.value,
                       sweepsTime() ? fmt::format(R"(, "gameTime": {})", gameTime.value) : "");
}

std::string Result::moveOf(const Entry& entry) const {
    if (!entry.eye || !givenEye) return {};
    const glm::dvec3 move = *entry.eye - *givenEye;
    const Pose level{.yaw = entry.point.pose.yaw};
    const auto along = [&](const glm::dvec3& axis, const char* with, const char* against) {
        const double yards = files::roundedTo(1, glm::dot(move, axis));
        return fmt::format("{:.1f} {}", std::abs(yards), yards < 0 ? against : with);
    };
    return fmt::format("The eye is {:.1f} yards from the position given: {}, {} and {}.", glm::length(move),
                       along(-level.forward(), "behind", "ahead"), along(level.right(), "to the right", "to the left"),
                       along(level.up(), "above", "below"));
}

std::string toJson(const Result& result) {
    return serial::layOut(resultJson(result));
}

std::string toHtml(const Result& result) {
    Json ranked = Json::array();
    const auto add = [&](const Entry& entry, bool refined) {
        ranked.push_back(entryJson(entry));
        ranked.back().update(
            {{"fields", result.fieldsFor(entry)}, {"move", result.moveOf(entry)}, {"refined", refined}});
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
