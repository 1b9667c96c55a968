#include "run/timing/trace.hpp"

namespace skyproof::run {
namespace {

long long microseconds(Milliseconds time) {
    return std::chrono::floor<std::chrono::microseconds>(time).count();
}

}  // namespace

Trace::Trace() {
    for (const auto& [track, name] : {std::pair{Track::Frames, "frames"}, {Track::Gpu, "GPU"}})
        events_.push_back(
            {{"name", "thread_name"}, {"ph", "M"}, {"pid", 1}, {"tid", int(track)}, {"args", {{"name", name}}}});
}

void Trace::addPass(std::string_view name, Clock::time_point start, Clock::time_point end) {
    addSlice(Track::Frames, name, start - origin_, end - start);
}

void Trace::addFrame(int index, Clock::time_point start, const FrameStats& stats) {
    const Milliseconds at = start - origin_;
    addSlice(Track::Frames, "frame", at, stats.time + stats.waitTime,
             {{"index", index}, {"draws", stats.draws}, {"triangles", stats.triangles}});
    for (const Section& section : stats.sections) {
        addSlice(Track::Frames, section.name, at + section.start, section.duration);
        if (section.name != "submit") continue;
        // The GPU has a clock of its own, so its passes are drawn from the moment that the frame began to submit them.
        for (const Section& pass : stats.gpuSections)
            addSlice(Track::Gpu, pass.name, at + section.start + pass.start, pass.duration);
    }
    for (const auto& [name, value] :
         {std::pair{"uploadBytes", stats.uploadBytes}, {"residentTiles", std::size_t(stats.residentTiles)}}) {
        events_.push_back(
            {{"name", name}, {"ph", "C"}, {"pid", 1}, {"ts", microseconds(at)}, {"args", {{"value", value}}}});
    }
}

void Trace::addSlice(Track track, std::string_view name, Milliseconds start, Milliseconds duration,
                     const serial::Json& arguments) {
    // Round the start and the end, not the duration, so that adjacent events never overlap.
    const long long first = microseconds(start), last = microseconds(start + duration);
    events_.push_back({{"name", name},
                       {"ph", "X"},
                       {"pid", 1},
                       {"tid", int(track)},
                       {"ts", first},
                       {"dur", last - first},
                       {"args", arguments}});
}

std::string Trace::json() const {
    return serial::layOut({{"displayTimeUnit", "ms"}, {"traceEvents", events_}});
}

}  // namespace skyproof::run
