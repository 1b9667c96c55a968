#include "files/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include <fnmatch.h>

namespace skyproof::files {
namespace {

char lowerLetter(char c) {
    return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
}

std::string withForwardSlashes(std::string_view path) {
    std::string result(path);
    std::ranges::replace(result, '\\', '/');
    return result;
}

}  // namespace

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lowerLetter);
    return result;
}

bool matchesGlob(std::string_view pattern, std::string_view text) {
    // Game files may have brackets in their names, so only "*" and "?" are wildcards.
    std::string escaped;
    for (const char c : withForwardSlashes(pattern)) c == '[' ? escaped += "\\[" : escaped += c;
    return fnmatch(escaped.c_str(), withForwardSlashes(text).c_str(), FNM_CASEFOLD) == 0;
}

std::string shellWord(const std::string& path) {
    // Even in quotes, skyproof would read a leading "-" as a flag and a leading "~" as the home folder.
    if (path.starts_with('-') || path.starts_with('~')) return shellWord("./" + path);
    const auto isPlain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("._-+/:@").find(char(c)) != std::string_view::npos;
    };
    if (!path.empty() && std::ranges::all_of(path, isPlain)) return path;
    std::string word = "'";
    for (const char c : path) word += c == '\'' ? R"('\'')" : std::string(1, c);
    return word + "'";
}

std::optional<double> parseNumber(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

double roundedTo(int decimals, double value) {
    const double scale = std::pow(10, decimals);
    return std::round(value * scale) / scale + 0.0;
}

}  // namespace skyproof::files
