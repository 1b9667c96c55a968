#include "run/timing/flight.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <skyproof/error.hpp>

namespace skyproof::run {

Flight::Flight(const manifest::Checkpoint& checkpoint, RenderInputs destination)
    : destination_(std::move(destination)), focusFollows_(!checkpoint.focus) {
    if (!checkpoint.path) return;
    fps_ = checkpoint.path->fps;
    smoothing_ = checkpoint.path->smoothing;
    yardsPerSecond_ = checkpoint.path->yardsPerSecond;
    points_ = checkpoint.path->points;
    points_.push_back(destination_.camera.eye);
    reached_ = {Yards{0}};
    for (std::size_t i = 1; i < points_.size(); ++i) {
        reached_.push_back(reached_.back() + Yards{glm::length(points_[i] - points_[i - 1])});
    }
    const double frames = checkpoint.path->framesTo(points_.back());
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
    const auto next = std::size_t(std::ranges::upper_bound(reached_, flown) - reached_.begin());
    if (next == points_.size()) return view;
    const glm::dvec3 heading = glm::normalize(points_[next] - points_[next - 1]);
    view.camera.eye = points_[next - 1] + heading * (flown - reached_[next - 1]).value;
    if (focusFollows_) view.focus = {view.camera.eye, heading * yardsPerSecond_};
    return view;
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
