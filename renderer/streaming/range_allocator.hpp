#pragma once

#include <cstddef>
#include <map>
#include <optional>

namespace skyproof::streaming {

/// Hands out runs of the numbers from 0 to a capacity, lowest first.
class RangeAllocator {
public:
    explicit RangeAllocator(std::size_t capacity) : capacity_(capacity), freeRuns_{{0, capacity}} {}

    /// The start of a run, a multiple of `alignment`, which need not be a power of two.
    std::optional<std::size_t> allocate(std::size_t length, std::size_t alignment = 1);
    void release(std::size_t start, std::size_t length);

    std::size_t capacity() const { return capacity_; }
    std::size_t used() const { return used_; }

private:
    std::size_t capacity_, used_ = 0;
    std::map<std::size_t, std::size_t> freeRuns_;  // Each one's end, by its start. No two touch.
};

}  // namespace skyproof::streaming
