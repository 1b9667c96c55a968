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
             fmt::format(R"("index": {}, "draws": {}, "triangles": {})", index, stats.draws, stats.triangles));
    for (const Section& section : stats.sections) addSlice(section.name, at + section.start, section.duration);
    for (const auto& [name, value] :
         {std::pair{"uploadBytes", stats.uploadBytes}, {"residentTiles", std::size_t(stats.residentTiles)}}) {
        events_ +=
            fmt::format(",\n{{\"name\": \"{}\", \"ph\": \"C\", \"pid\": 1, \"ts\": {}, \"args\": {{\"value\": {}}}}}",
                        name, microseconds(at), value);
    }
}

void Trace::addSlice(std::string_view name, Milliseconds start, Milliseconds duration, std::string_view arguments) {
    // The ends are rounded, and not the length, so that neighbours never overlap.
    events_ += fmt::format(
        ",\n{{\"name\": \"{}\", \"ph\": \"X\", \"pid\": 1, \"tid\": 1, \"ts\": {}, \"dur\": {}, \"args\": {{{}}}}}",
        name, microseconds(start), microseconds(start + duration) - microseconds(start), arguments);
}

std::string Trace::json() const {
    return R"({"displayTimeUnit": "ms", "traceEvents": [
{"name": "thread_name", "ph": "M", "pid": 1, "tid": 1, "args": {"name": "frames"}})" +
           events_ + "\n]}\n";
}

}  // namespace skyproof::run
