#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <sys/mman.h>

namespace skyproof::compare {

/// A vector of `count` zeros, in huge pages where the system has them. Touching a picture's small pages for the first
/// time costs as much as decoding it.
template <typename T>
std::vector<T> largeArray(std::size_t count) {
    constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
    std::vector<T> array;
    array.reserve(count);
    void* start = array.data();
    std::size_t bytes = count * sizeof(T);
    if (std::align(kHugePageBytes, kHugePageBytes, start, bytes) != nullptr) {
        madvise(start, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
    }
    array.resize(count);
    return array;
}

}  // namespace skyproof::compare
