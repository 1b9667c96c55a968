#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <skyproof/streaming.hpp>

namespace skyproof::run {

/// Passes, frames and their sections, in the Chrome trace format that Perfetto opens.
class Trace {
public:
    using Clock = std::chrono::steady_clock;

    /// The name must need no escaping in JSON.
    void addPass(std::string_view name, Clock::time_point start, Clock::time_point end);
    void addFrame(int index, Clock::time_point start, const FrameStats& stats);
    std::string json() const;

private:
    void addSlice(std::string_view name, Milliseconds start, Milliseconds duration, std::string_view arguments = "");

    Clock::time_point origin_ = Clock::now();
    std::string events_;
};

}  // namespace skyproof::run
