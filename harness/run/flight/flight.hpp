#pragma once

#include <optional>
#include <vector>

#include "report/report.hpp"
#include "run/view.hpp"

namespace skyproof::run {

/// The frames of a checkpoint's path, each a function of its number. The eye moves at a steady speed, and the clock
/// runs up to the checkpoint's time.
class Flight {
public:
    /// A point of the route, with all that it inherits filled in.
    struct Point {
        WorldPoint position;
        Yards reached;  ///< The distance flown to it.
        Pose pose;      ///< Its yaw is within half a turn of the previous point's.
        Weather weather;
    };

    /// A checkpoint with no path has a flight of no frames.
    Flight(const manifest::Checkpoint& checkpoint, RenderInputs destination);

    int frames() const { return frames_; }
    /// The route, which ends at the checkpoint's eye.
    const std::vector<Point>& points() const { return points_; }
    /// The time between the starts of frames in realtime pacing.
    Milliseconds framePeriod() const { return Milliseconds(1000 / fps_); }
    /// The inputs of a frame. From `frames()` on, they are the destination's.
    RenderInputs at(int frame) const;
    /// A frame's sky smoothing. None from `frames()` on, so that the settled picture does not depend on the path.
    std::optional<SkySmoothing> smoothingAt(int frame) const {
        return smoothing_ && frame < frames_ ? std::optional(SkySmoothing{framePeriod()}) : std::nullopt;
    }

    /// The frames that are the keyframes. The first is frame 0, and the rest divide the route evenly.
    std::vector<int> keyframes() const;

    /// The phases of the day that begin on the way.
    std::vector<report::PhaseEvent> phaseEvents(const Calendar& calendar) const;

private:
    GameTime timeBeforeArrival(int frame) const { return {(frames_ - frame) / fps_}; }

    RenderInputs destination_;
    bool focusFollows_;
    bool smoothing_ = false;
    double fps_ = 60, yardsPerSecond_ = 0;
    std::vector<Point> points_;
    int frames_ = 0, keyframes_ = 0;
};

}  // namespace skyproof::run
