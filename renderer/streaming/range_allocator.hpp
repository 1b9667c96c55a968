#pragma once

#include <cstddef>
#include <map>
#include <optional>

namespace skyproof::streaming {

/// A first-fit allocator of ranges within [0, capacity).
class RangeAllocator {
public:
    explicit RangeAllocator(std::size_t capacity) : capacity_(capacity), freeRuns_{{0, capacity}} {}

    /// Returns a range's start, or none if nothing fits. `alignment` need not be a power of two.
    std::optional<std::size_t> allocate(std::size_t length, std::size_t alignment = 1);
    void release(std::size_t start, std::size_t length);

    std::size_t capacity() const { return capacity_; }
    std::size_t used() const { return used_; }

private:
    std::size_t capacity_, used_ = 0;
    std::map<std::size_t, std::size_t> freeRuns_;  // Maps each free range's start to its end. No two touch.
};

}  // namespace skyproof::streaming
