#pragma once

#include <string_view>
#include <vector>

#include <skyproof/streaming.hpp>

#include "gl/objects.hpp"

namespace skyproof::gl {

/// Cuts the GPU's work on a frame into named sections, with a timestamp query at each boundary. Timestamps, unlike
/// elapsed-time queries, may lie inside a query of the host's own.
class Timer {
public:
    void start();
    /// Ends a section that began when the last one ended.
    void end(std::string_view name);
    /// Waits for the GPU. Each section's `start` is measured from the call to `start`.
    std::vector<Section> sections() const;

private:
    void stamp(std::size_t index);

    std::vector<Handle> queries_;
    std::vector<std::string_view> names_;
};

}  // namespace skyproof::gl
