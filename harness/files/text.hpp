#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace skyproof::files {

/// Gives UTF-8, from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Anything else is an InputError that
/// names `source` and the line.
std::string decodeText(std::span<const std::byte> content, std::string_view source);

/// Valid UTF-8 with no control characters but tabs and line feeds. U+FFFD takes the place of anything else.
std::string printable(std::string_view text);

/// Changes ASCII letters alone, whatever the locale.
std::string lowerCase(std::string_view text);

/// Whether all of `text` fits a pattern in which `*` is any run of characters and `?` is any one. Letter case and the
/// direction of slashes are ignored.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// A finite decimal number that fills the text, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// Rounds a number that is to be written, so that it is short, and is never -0.
double roundedTo(int decimals, double value);

}  // namespace skyproof::files
