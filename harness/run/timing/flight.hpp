#pragma once

#include <optional>
#include <vector>

#include "report/report.hpp"
#include "run/view.hpp"

namespace skyproof::run {

/// The frames of a checkpoint's path, each a function of its number. The eye moves at a steady speed and keeps the
/// checkpoint's pose, and the clock runs up to the checkpoint's time.
class Flight {
public:
    /// A checkpoint with no path has a flight of no frames.
    Flight(const manifest::Checkpoint& checkpoint, RenderInputs destination);

    int frames() const { return frames_; }
    /// What realtime pacing leaves between the starts of frames.
    Milliseconds framePeriod() const { return Milliseconds(1000 / fps_); }
    /// From `frames()` on, it is the destination.
    RenderInputs at(int frame) const;
    /// None from `frames()` on, so that the settled picture does not depend on the way there.
    std::optional<SkySmoothing> smoothingAt(int frame) const {
        return smoothing_ && frame < frames_ ? std::optional(SkySmoothing{framePeriod()}) : std::nullopt;
    }

    /// The phases of the day that begin on the way.
    std::vector<report::PhaseEvent> phaseEvents(const Calendar& calendar) const;

private:
    GameTime timeBeforeArrival(int frame) const { return {(frames_ - frame) / fps_}; }

    RenderInputs destination_;
    bool focusFollows_;
    bool smoothing_ = false;
    double fps_ = 60, yardsPerSecond_ = 0;
    std::vector<WorldPoint> points_;
    std::vector<Yards> reached_;  ///< The distance flown at each point.
    int frames_ = 0;
};

}  // namespace skyproof::run
