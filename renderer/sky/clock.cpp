#include <algorithm>
#include <cmath>
#include <utility>

#include <skyproof/clock.hpp>
#include <skyproof/error.hpp>

namespace skyproof {

ClockReading Calendar::read(GameTime time) const {
    // fmod is exact, so a late date loses no precision.
    double intoDay = std::fmod(time.value, secondsPerDay);
    if (intoDay < 0) intoDay += secondsPerDay;
    const Hour hour{std::min(intoDay * 24 / secondsPerDay, std::nextafter(24.0, 0))};
    return {std::llround((time.value - intoDay) / secondsPerDay), hour, phases.phaseAt(hour)};
}

GameTime Calendar::timeAt(std::int64_t day, Hour hour) const {
    return {double(day) * secondsPerDay + hour.value * secondsPerDay / 24};
}

std::vector<PhaseEvent> Calendar::eventsBetween(GameTime from, GameTime to) const {
    const std::array starts{phases.dawn, phases.day, phases.dusk, phases.night};
    std::vector<PhaseEvent> events;
    for (std::int64_t day = read(from).day, last = read(to).day; day <= last; ++day) {
        for (std::size_t phase = 0; phase < starts.size(); ++phase) {
            const GameTime time = timeAt(day, starts[phase]);
            if (from < time && time <= to) events.push_back({DayPhase(phase), day, time});
        }
    }
    return events;
}

Clock::Clock(GameTime start, const Calendar& calendar) : calendar_(calendar), start_(start), now_(start) {
    if (!std::isfinite(start.value)) throw InputError("a clock must start at a finite time");
    if (!std::isfinite(calendar.secondsPerDay) || calendar.secondsPerDay <= 0) {
        throw InputError("a clock's secondsPerDay must be above 0");
    }
    if (!calendar.phases.valid()) throw InputError("dawn, day, dusk and night must begin in that order, within a day");
}

std::vector<PhaseEvent> Clock::advance(Milliseconds elapsed) {
    if (paused_) return {};
    return jumpTo(now_ + GameTime{std::chrono::duration<double>(elapsed).count() * scale_});
}

std::vector<PhaseEvent> Clock::scrubTo(Hour hour) {
    return jumpTo(calendar_.timeAt(reading().day, hour));
}

std::vector<PhaseEvent> Clock::jumpTo(GameTime time) {
    if (!std::isfinite(time.value)) throw InputError("a clock can only move to a finite time");
    return calendar_.eventsBetween(std::exchange(now_, time), time);
}

std::int64_t Clock::elapsedDays() const {
    return std::max<std::int64_t>(0, calendar_.read(now_ - start_).day);
}

}  // namespace skyproof
