#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <skyproof/streaming.hpp>

#include "serial/write.hpp"

namespace skyproof::run {

/// Passes, frames and their sections, in the Chrome trace format that Perfetto opens.
class Trace {
public:
    using Clock = std::chrono::steady_clock;

    Trace();

    void addPass(std::string_view name, Clock::time_point start, Clock::time_point end);
    void addFrame(int index, Clock::time_point start, const FrameStats& stats);
    std::string json() const;

private:
    enum class Track { Frames = 1, Gpu };

    void addSlice(Track track, std::string_view name, Milliseconds start, Milliseconds duration,
                  const serial::Json& arguments = serial::Json::object());

    Clock::time_point origin_ = Clock::now();
    serial::Json events_ = serial::Json::array();
};

}  // namespace skyproof::run
