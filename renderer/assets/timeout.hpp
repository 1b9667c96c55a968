// A read from a dead network disk may never return, and cannot be interrupted. It can only be left behind.
#pragma once

#include <future>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include <skyproof/error.hpp>
#include <skyproof/units.hpp>

namespace skyproof::assets {

[[noreturn]] inline void giveUp(Milliseconds waited, std::string_view awaited) {
    throw MachineError(fmt::format("gave up after waiting {:g} s for {}", waited.count() / 1000, awaited));
}

/// Runs `work`, and throws MachineError if it exceeds the timeout. `work` may outlive the call, so it must own all that
/// it uses.
template <typename Work>
auto within(std::optional<Milliseconds> timeout, std::string_view awaited, Work work) {
    if (!timeout) return work();
    std::packaged_task<decltype(work())()> task(std::move(work));
    std::future result = task.get_future();
    std::jthread thread(std::move(task));
    if (result.wait_for(*timeout) == std::future_status::timeout) {
        thread.detach();
        giveUp(*timeout, awaited);
    }
    thread.join();
    return result.get();
}

}  // namespace skyproof::assets
