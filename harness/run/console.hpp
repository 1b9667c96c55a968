// Progress and diagnostics, which go to standard error. Any thread may write.
#pragma once

#include <string_view>

namespace skyproof::run {

/// Prints a line.
void note(std::string_view text);
/// Prints a line that starts with "warning: ".
void warn(std::string_view text);
/// On a terminal, shows a line that the next output replaces; an empty one clears it. Elsewhere it does nothing.
void showProgress(std::string_view text);

}  // namespace skyproof::run
