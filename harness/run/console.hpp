// All console output, from any thread. Control characters are filtered, since the text may come from files.
#pragma once

#include <string_view>

#include <fmt/core.h>

namespace skyproof::run {

/// Prints results on standard output. `note`, `warn` and `showProgress` use standard error.
void printText(std::string_view text);
template <typename... Values>
void print(fmt::format_string<Values...> format, Values&&... values) {
    printText(fmt::format(format, std::forward<Values>(values)...));
}

/// Prints a line.
void note(std::string_view text);
/// Prints a line that starts with "warning: ".
void warn(std::string_view text);
/// On a terminal, shows a line that the next output replaces; an empty one clears it. Elsewhere it does nothing.
void showProgress(std::string_view text);

}  // namespace skyproof::run
