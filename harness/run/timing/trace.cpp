#include "run/timing/trace.hpp"

#include <fmt/core.h>

namespace skyproof::run {
namespace {

long long microseconds(Milliseconds time) {
    return std::chrono::floor<std::chrono::microseconds>(time).count();
}

}  // namespace

void Trace::addPass(std::string_view name, Clock::time_point start, Clock::time_point end) {
    addSlice(name, start - origin_, end - start);
}

void Trace::addFrame(int index, Clock::time_point start, const FrameStats& stats) {
    const Milliseconds at = start - origin_;
    addSlice("frame", at, stats.time + stats.waitTime,
             {{"index", index}, {"draws", stats.draws}, {"triangles", stats.triangles}});
    for (const Section& section : stats.sections) addSlice(section.name, at + section.start, section.duration);
    for (const auto& [name, value] :
         {std::pair{"uploadBytes", stats.uploadBytes}, {"residentTiles", std::size_t(stats.residentTiles)}}) {
        events_.push_back(
            {{"name", name}, {"ph", "C"}, {"pid", 1}, {"ts", microseconds(at)}, {"args", {{"value", value}}}});
    }
}

void Trace::addSlice(std::string_view name, Milliseconds start, Milliseconds duration, const serial::Json& arguments) {
    // Round the start and the end, not the duration, so that adjacent events never overlap.
    const long long first = microseconds(start), last = microseconds(start + duration);
    events_.push_back({{"name", name},
                       {"ph", "X"},
                       {"pid", 1},
                       {"tid", 1},
                       {"ts", first},
                       {"dur", last - first},
                       {"args", arguments}});
}

std::string Trace::json() const {
    return serial::layOut({{"displayTimeUnit", "ms"}, {"traceEvents", events_}});
}

}  // namespace skyproof::run
