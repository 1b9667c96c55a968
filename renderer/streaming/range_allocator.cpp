#include "streaming/range_allocator.hpp"

namespace skyproof::streaming {

std::optional<std::size_t> RangeAllocator::allocate(std::size_t length, std::size_t alignment) {
    for (auto run = freeRuns_.begin(); run != freeRuns_.end(); ++run) {
        const auto [runStart, runEnd] = *run;
        const std::size_t start = (runStart + alignment - 1) / alignment * alignment, end = start + length;
        if (end > runEnd) continue;
        freeRuns_.erase(run);
        if (runStart < start) freeRuns_[runStart] = start;
        if (end < runEnd) freeRuns_[end] = runEnd;
        used_ += length;
        return start;
    }
    return std::nullopt;
}

void RangeAllocator::release(std::size_t start, std::size_t length) {
    used_ -= length;
    std::size_t end = start + length;
    if (const auto after = freeRuns_.extract(end)) end = after.mapped();
    const auto next = freeRuns_.lower_bound(start);
    const bool touchesPrevious = next != freeRuns_.begin() && std::prev(next)->second == start;
    freeRuns_[touchesPrevious ? std::prev(next)->first : start] = end;
}

}  // namespace skyproof::streaming
