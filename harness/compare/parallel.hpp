#pragma once

#include <cstddef>
#include <functional>

namespace skyproof::compare {

/// Calls `work` once for each index below `count`, on this thread and up to `threads` - 1 others; 0 uses every core.
/// If any calls throw, the exception of the lowest index is rethrown when all have ended.
void forEachIndex(std::size_t count, const std::function<void(std::size_t)>& work, int threads = 0);

}  // namespace skyproof::compare
