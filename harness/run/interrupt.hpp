#pragma once

#include <exception>

namespace skyproof::run {

struct Interrupted : std::exception {
    const char* what() const noexcept override { return "interrupted"; }
};

/// From now on, the first SIGINT or SIGTERM only asks to stop. A second one ends the process.
void catchInterrupts();
/// Throws Interrupted if SIGINT or SIGTERM has been received.
void stopIfInterrupted();

}  // namespace skyproof::run
