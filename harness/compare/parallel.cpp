#include "compare/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace skyproof::compare {

void forEachIndex(std::size_t count, const std::function<void(std::size_t)>& work, int threads) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                failures[index] = std::current_exception();
            }
        }
    };
    {
        const std::size_t wanted = threads > 0 ? unsigned(threads) : std::thread::hardware_concurrency();
        std::vector<std::jthread> helpers;
        for (std::size_t i = 1; i < std::min(wanted, count); ++i) helpers.emplace_back(drain);
        drain();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace skyproof::compare
