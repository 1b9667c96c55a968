#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skyproof::files {

/// Lowers only ASCII letters, whatever the locale.
std::string lowerCase(std::string_view text);

/// Whether all of `text` fits a pattern in which `*` is any run of characters and `?` is any one. Letter case and the
/// direction of slashes are ignored.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// Quotes a path for a POSIX shell, so that skyproof reads it back as the same path.
std::string shellWord(const std::string& path);

/// Parses the whole text as a finite decimal number, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// Rounds a number that is to be written, so that it is short, and is never -0.
double roundedTo(int decimals, double value);

}  // namespace skyproof::files
