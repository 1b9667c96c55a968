#pragma once

#include <chrono>
#include <vector>

#include <skyproof/streaming.hpp>

namespace skyproof::facade {

/// Cuts a frame into named sections that leave no gap.
class SectionClock {
public:
    /// Ends a section that began when the last one ended, and gives its length.
    Milliseconds end(std::string_view name) { return endAt(name, elapsed()); }

    /// Sets some of the time since the last section apart, under a name of its own.
    void setApart(std::string_view name, Milliseconds length) {
        if (length > Milliseconds{}) endAt(name, mark_ + length);
    }

    Milliseconds elapsed() const { return std::chrono::steady_clock::now() - start_; }
    std::vector<Section> take() { return std::move(sections_); }

private:
    Milliseconds endAt(std::string_view name, Milliseconds moment) {
        sections_.push_back({name, mark_, moment - mark_});
        mark_ = moment;
        return sections_.back().duration;
    }

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Milliseconds mark_{};
    std::vector<Section> sections_;
};

}  // namespace skyproof::facade
