// The game's clock: days, hours, and the phases of the day. Needs no GL.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <skyproof/units.hpp>

namespace skyproof {

enum class DayPhase : std::uint8_t { Dawn, Day, Dusk, Night };

/// The names that manifests and reports use, in the order of `DayPhase`.
inline constexpr auto kDayPhaseNames = std::to_array<std::string_view>({"dawn", "day", "dusk", "night"});

constexpr std::string_view nameOf(DayPhase phase) {
    return kDayPhaseNames.at(std::size_t(phase));
}

/// The hour at which each phase begins. They must rise, and lie within one day.
struct PhaseStarts {
    Hour dawn{5.5}, day{7}, dusk{18}, night{19.5};

    constexpr DayPhase phaseAt(Hour hour) const {
        if (hour < dawn || hour >= night) return DayPhase::Night;
        return hour < day ? DayPhase::Dawn : hour < dusk ? DayPhase::Day : DayPhase::Dusk;
    }
    constexpr bool valid() const {
        return Hour{0} <= dawn && dawn < day && day < dusk && dusk < night && night < Hour{24};
    }
    friend bool operator==(const PhaseStarts&, const PhaseStarts&) = default;
};

struct ClockReading {
    std::int64_t day = 0;  ///< The calendar day. Day 0 begins at game time 0.
    Hour hour;
    DayPhase phase = DayPhase::Night;
};

/// The beginning of a phase.
struct PhaseEvent {
    DayPhase phase = DayPhase::Dawn;
    std::int64_t day = 0;
    GameTime time;

    friend bool operator==(const PhaseEvent&, const PhaseEvent&) = default;
};

/// How game time is divided into days and phases.
struct Calendar {
    double secondsPerDay = 1440;
    PhaseStarts phases;

    ClockReading read(GameTime time) const;
    GameTime timeAt(std::int64_t day, Hour hour) const;
    /// The phases that begin after `from` and no later than `to`, in order. Empty if `to` is before `from`.
    std::vector<PhaseEvent> eventsBetween(GameTime from, GameTime to) const;
};

/// A running clock, for programs that embed the renderer: give `now()` to `Environment::gameTime` each frame.
/// Every function that moves the clock returns the phases that began on the way. Moving backward returns none.
class Clock {
public:
    /// Throws InputError for a day of no length, or phases out of order.
    explicit Clock(GameTime start = {}, const Calendar& calendar = {});

    /// Lets real time pass, unless the clock is paused.
    std::vector<PhaseEvent> advance(Milliseconds elapsed);
    /// Moves to an hour of the present day.
    std::vector<PhaseEvent> scrubTo(Hour hour);
    /// Throws InputError for a time that is not finite.
    std::vector<PhaseEvent> jumpTo(GameTime time);

    void setPaused(bool paused) { paused_ = paused; }
    /// Game seconds to a real second. A negative scale runs the clock backward.
    void setScale(double scale) { scale_ = scale; }

    bool paused() const { return paused_; }
    double scale() const { return scale_; }
    GameTime now() const { return now_; }
    ClockReading reading() const { return calendar_.read(now_); }
    /// Whole days since the clock started, not midnights crossed. It is 0 before the start.
    std::int64_t elapsedDays() const;

private:
    Calendar calendar_;
    GameTime start_, now_;
    double scale_ = 1;
    bool paused_ = false;
};

}  // namespace skyproof
