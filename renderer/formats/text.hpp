// Text as people save it, and as a terminal may be shown it.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skyproof::formats {

/// Gives UTF-8, from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Anything else is an InputError that
/// names `source` and the line.
std::string decodeText(std::span<const std::byte> content, std::string_view source);

/// Valid UTF-8 with no control characters but tabs and line feeds. U+FFFD takes the place of anything else.
std::string printable(std::string_view text);

}  // namespace skyproof::formats
