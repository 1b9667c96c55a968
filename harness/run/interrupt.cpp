#include "run/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace skyproof::run {
namespace {

std::atomic<bool> interruptSeen = false;

void onInterrupt(int /*signal*/) {
    interruptSeen = true;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
}

}  // namespace

void catchInterrupts() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, onInterrupt);
    std::signal(SIGPIPE, SIG_IGN);  // Ctrl-C also ends a `tee` that the output goes to.
}

void stopIfInterrupted() {
    if (interruptSeen) throw Interrupted();
}

}  // namespace skyproof::run
