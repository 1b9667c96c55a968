#include "run/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace skyproof::run {
namespace {

std::atomic<bool> interruptSeen = false;

}  // namespace

void catchInterrupts() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { interruptSeen = true; };
    action.sa_flags = int(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
}

void stopIfInterrupted() {
    if (interruptSeen) throw Interrupted();
}

}  // namespace skyproof::run
