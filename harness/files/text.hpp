#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace skyproof::files {

/// Changes ASCII letters alone, whatever the locale.
std::string lowerCase(std::string_view text);

/// Whether all of `text` fits a pattern in which `*` is any run of characters and `?` is any one. Letter case and the
/// direction of slashes are ignored.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// A path as it must be typed in a POSIX shell for skyproof to take it as that path.
std::string shellWord(const std::string& path);

/// A finite decimal number that fills the text, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// Rounds a number that is to be written, so that it is short, and is never -0.
double roundedTo(int decimals, double value);

}  // namespace skyproof::files
