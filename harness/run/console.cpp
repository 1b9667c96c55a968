#include "run/console.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>

#include <sys/ioctl.h>
#include <unistd.h>

#include "formats/text.hpp"

namespace skyproof::run {
namespace {

/// The terminal's width, or 0 if standard error is not a terminal that can redraw a line.
std::size_t terminalColumns() {
    const char* kind = std::getenv("TERM");
    winsize size{};
    const bool capable = kind != nullptr && std::string_view(kind) != "dumb";
    return capable && ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void emit(std::string_view raw, bool replaceable) {
    std::string text = formats::printable(raw);
    static std::mutex mutex;
    static bool progressShown = false;
    const std::scoped_lock lock(mutex);
    if (progressShown) text.insert(0, "\r\x1b[K");
    progressShown = replaceable;
    std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

void printText(std::string_view text) {
    fmt::print("{}", formats::printable(text));
}

void note(std::string_view text) {
    emit(std::string(text) + '\n', false);
}

void warn(std::string_view text) {
    note("warning: " + std::string(text));
}

void showProgress(std::string_view text) {
    if (const std::size_t columns = terminalColumns()) emit(text.substr(0, columns - 1), !text.empty());
}

}  // namespace skyproof::run
