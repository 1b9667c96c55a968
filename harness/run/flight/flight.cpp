#include "run/flight/flight.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <skyproof/error.hpp>

namespace skyproof::run {

namespace {

Pose mix(const Pose& from, const Pose& to, double share) {
    return {from.yaw + (to.yaw - from.yaw) * share, from.pitch + (to.pitch - from.pitch) * share,
            from.fov + (to.fov - from.fov) * share};
}

Weather mix(const Weather& from, const Weather& to, double share) {
    const auto between = [&](float a, float b) { return std::lerp(a, b, float(share)); };
    return {from.cloud && to.cloud ? between(*from.cloud, *to.cloud) : from.cloud, between(from.fog, to.fog),
            between(from.precipitation, to.precipitation), from.precipitation > 0 ? from.kind : to.kind};
}

/// Sets a member of every point from those that state it, the last of which is the destination. A point between two
/// such gets a mix by distance, and one before the first gets the first's.
template <typename Value>
void fillIn(std::vector<Flight::Point>& points, Value Flight::Point::* member,
            const std::map<std::size_t, Value>& stated) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto next = stated.lower_bound(i);
        points[i].*member = next->second;
        if (next == stated.begin() || next->first == i) continue;
        const auto last = std::prev(next);
        const Yards start = points[last->first].reached, end = points[next->first].reached;
        if (end > start)
            points[i].*member = mix(last->second, next->second, (points[i].reached - start) / (end - start));
    }
}

std::vector<Flight::Point> routeOf(const manifest::Path& path, const RenderInputs& destination) {
    const Pose& arrival = destination.camera.pose;
    std::vector<Flight::Point> points;
    std::map<std::size_t, Pose> poses{{path.points.size(), arrival}};
    std::map<std::size_t, Weather> weathers{{path.points.size(), destination.environment.weather}};
    for (const auto& [position, aim, weather] : path.points) {
        if (aim) {
            const Pose implied = aim->lookAt ? Pose::facing(*aim->lookAt - position, {}) : arrival;
            poses[points.size()] = {aim->yaw.value_or(implied.yaw), aim->pitch.value_or(implied.pitch),
                                    aim->statesFov ? aim->fov : arrival.fov};
        }
        if (weather) weathers[points.size()] = *weather;
        points.push_back({position});
    }
    points.push_back({destination.camera.eye});
    for (std::size_t i = 1; i < points.size(); ++i)
        points[i].reached = points[i - 1].reached + Yards{glm::length(points[i].position - points[i - 1].position)};

    // The camera turns the shorter way round.
    Degrees later = arrival.yaw;
    for (auto& [index, pose] : std::views::reverse(poses))
        later = pose.yaw = later + Degrees{std::remainder((pose.yaw - later).value, 360)};
    fillIn(points, &Flight::Point::pose, poses);
    fillIn(points, &Flight::Point::weather, weathers);
    return points;
}

}  // namespace

Flight::Flight(const manifest::Checkpoint& checkpoint, RenderInputs destination)
    : destination_(std::move(destination)), focusFollows_(!checkpoint.focus) {
    if (!checkpoint.path) return;
    fps_ = checkpoint.path->fps;
    smoothing_ = checkpoint.path->smoothing;
    yardsPerSecond_ = checkpoint.path->yardsPerSecond;
    keyframes_ = checkpoint.path->keyframes;
    points_ = routeOf(*checkpoint.path, destination_);
    const double frames = checkpoint.path->framesTo(destination_.camera.eye);
    if (frames > manifest::kMaxFrames) {
        throw InputError(fmt::format("path: it would take over {} frames", manifest::kMaxFrames));
    }
    frames_ = int(frames);
}

RenderInputs Flight::at(int frame) const {
    RenderInputs view = destination_;
    if (frame >= frames_) return view;
    view.environment.pathTime = -timeBeforeArrival(frame);

    const Yards flown{frame * yardsPerSecond_ / fps_};
    const auto to = std::ranges::upper_bound(points_, flown, {}, &Point::reached);
    if (to == points_.end()) return view;
    const Point& from = *std::prev(to);
    const glm::dvec3 heading = glm::normalize(to->position - from.position);
    const double share = (flown - from.reached) / (to->reached - from.reached);
    view.camera.eye = from.position + heading * (flown - from.reached).value;
    view.camera.pose = mix(from.pose, to->pose, share);
    view.environment.weather = mix(from.weather, to->weather, share);
    if (focusFollows_) view.focus = {view.camera.eye, heading * yardsPerSecond_};
    return view;
}

std::vector<int> Flight::keyframes() const {
    std::vector<int> frames(keyframes_);
    for (int i = 0; i < keyframes_; ++i) frames[i] = i * frames_ / keyframes_;
    return frames;
}

std::vector<report::PhaseEvent> Flight::phaseEvents(const Calendar& calendar) const {
    const GameTime arrival = destination_.environment.gameTime, departure = arrival - timeBeforeArrival(0);
    const bool hourIsFixed =
        destination_.environment.timeOfDay || destination_.scene.map.fixedHour || arrival < GameTime{0};
    std::vector<report::PhaseEvent> events;
    if (hourIsFixed) return events;
    for (const PhaseEvent& event : calendar.eventsBetween(departure, arrival)) {
        const int frame = std::min(int(std::ceil((event.time - departure).value * fps_)), frames_);
        events.push_back({std::string(nameOf(event.phase)), event.time, frame});
    }
    return events;
}

}  // namespace skyproof::run
