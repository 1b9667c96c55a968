#include "cli/gps.hpp"

#include <cctype>
#include <charconv>
#include <string>

#include "files/text.hpp"

namespace skyproof::cli {
namespace {

/// The first number that follows a label, such as "x:". Longer labels, such as "ZoneX:", do not match.
template <typename Number>
std::optional<Number> numberAfter(std::string_view label, std::string_view text) {
    for (std::size_t at = text.find(label); at != std::string_view::npos; at = text.find(label, at + 1)) {
        const std::size_t start = text.find_first_not_of(" \t", at + label.size());
        if (start == std::string_view::npos || (at > 0 && std::isalpha(static_cast<unsigned char>(text[at - 1])) != 0))
            continue;
        Number number{};
        if (std::from_chars(&text[start], text.end(), number).ec == std::errc{}) return number;
    }
    return std::nullopt;
}

}  // namespace

std::optional<GpsReading> parseGps(std::string_view text) {
    const std::string lower = files::lowerCase(text);
    // Y and Z are searched for after X, because the zone names before it may contain any text.
    const std::string_view fromX = std::string_view(lower).substr(std::min(lower.find("x:"), lower.size()));
    const std::optional x = numberAfter<double>("x:", lower), y = numberAfter<double>("y:", fromX),
                        z = numberAfter<double>("z:", fromX);
    if (!x || !y || !z) return std::nullopt;

    GpsReading reading{.position = {*x, *y, *z}};
    if (const std::optional map = numberAfter<std::uint32_t>("map:", lower)) reading.map = MapId{*map};
    if (const std::optional radians = numberAfter<double>("orientation:", lower))
        reading.yaw = degreesFromRadians(*radians);
    return reading;
}

}  // namespace skyproof::cli
