#include "manifest/values.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "files/files.hpp"

namespace skyproof::manifest {
namespace {

constexpr std::size_t kMaxPathLength = 4096;
constexpr std::size_t kMaxLandmarks = 10'000;

std::optional<std::string> withVariablesReplaced(const Node& node, std::string_view text) {
    std::string result;
    for (std::size_t open = 0; (open = text.find("${")) != std::string_view::npos;) {
        const std::size_t close = text.find('}', open);
        if (close == std::string_view::npos) return node.reject("a ${ has no } to close it");
        const std::string name(text.substr(open + 2, close - open - 2));
        // CI systems give an empty value for a variable that nobody set.
        const char* value = std::getenv(name.c_str());
        if (value == nullptr || *value == '\0') {
            return node.reject(
                fmt::format("the environment variable {} is not set; set it, or write the path out", name));
        }
        result.append(text.substr(0, open)).append(value);
        text.remove_prefix(close + 1);
    }
    return result.append(text);
}

std::optional<Hour> parseClockTime(std::string_view text) {
    const auto parts = std::ranges::count(text, ':') + 1;
    if (parts < 2 || parts > 3) return {};
    unsigned seconds = 0;
    for (unsigned unit = 3600, part = 0; part < parts; ++part, unit /= 60) {
        const std::string_view digits = text.substr(0, text.find(':'));
        unsigned value = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        const bool wellFormed = error == std::errc{} && end == digits.end() && (part == 0 || digits.size() == 2);
        if (!wellFormed || value >= 60) return {};
        seconds += value * unit;
        text.remove_prefix(std::min(digits.size() + 1, text.size()));
    }
    return seconds <= 24 * 3600 ? std::optional(Hour{seconds / 3600.0}) : std::nullopt;
}

}  // namespace

std::vector<Node> itemsOf(const Node& node, std::string_view what, std::size_t most) {
    if (node.json().is_array() && node.json().size() > most) {
        node.reject(fmt::format("has {} items, and the limit is {}", node.json().size(), most));
        return {};
    }
    return node.list(what).value_or(std::vector<Node>{});
}

std::vector<Node> oneOrMore(const Node& node, std::size_t most) {
    return node.json().is_array() ? itemsOf(node, "a list", most) : std::vector{node};
}

std::optional<std::string> nameFrom(const Node& node) {
    if (node.json().is_string() && isValidName(*node.text())) return node.text();
    return node.expected(fmt::format(
        R"(a name of at most {} letters, digits, ".", "_" and "-" that does not start with ".")", kMaxNameLength));
}

std::optional<std::string> fileNameFrom(const Node& node) {
    auto text = node.text();
    if (!text) return {};
    if (text->empty() || text->size() > kMaxPathLength) {
        return node.reject(fmt::format("must have from 1 to {} characters", kMaxPathLength));
    }
    if (std::ranges::any_of(*text, [](unsigned char c) { return c < ' '; })) {
        return node.reject(R"(holds a control character, such as \t or \n; write each backslash as \\, or use /)");
    }
    return text;
}

std::optional<std::filesystem::path> pathFrom(const Node& node, const std::filesystem::path& folder) {
    auto text = fileNameFrom(node);
    if (!text) return {};
    std::ranges::replace(*text, '\\', '/');
    text = withVariablesReplaced(node, *text);
    if (!text) return {};
    return *text == kDemoWorld ? std::filesystem::path(*text) : folder / files::withHome(*text);
}

std::optional<WorldPoint> pointFrom(const Node& node) {
    const auto xyz =
        numbersFrom<double>(node, "a list of three numbers, [x, y, z]", 3, -kMaxCoordinate, kMaxCoordinate);
    if (!xyz) return {};
    return WorldPoint{xyz->at(0), xyz->at(1), xyz->at(2)};
}

std::optional<Hour> hourFrom(const Node& node) {
    if (node.json().is_number()) return node.number<Hour>(0, 24);
    const auto hour = node.json().is_string() ? parseClockTime(*node.text()) : std::nullopt;
    return hour ? hour : node.expected(R"(a time of day from "00:00" to "24:00")");
}

Quality qualityFrom(const Node& node) {
    Quality quality;
    const auto readBase = [&](const Node& n) {
        constexpr auto kNames = std::to_array<std::string_view>({"performance", "balanced", "high"});
        constexpr std::array kPresets{Quality::performance(), Quality::balanced(), Quality::high()};
        if (const auto index = n.choice<std::size_t>(kNames)) quality = kPresets.at(*index);
    };
    const auto into = [](Yards& distance, double least) {
        return [&distance, least](const Node& n) { assignIfRead(distance, n.number<Yards>(least, 5000)); };
    };
    if (node.json().is_object()) {
        node.fields({{"base", readBase},
                     {"viewDistance", into(quality.viewDistance, 10)},
                     {"terrainDetailDistance", into(quality.terrainDetailDistance, 1)},
                     {"doodadDistance", into(quality.doodadDistance, 0)}});
    } else {
        readBase(node);
    }
    return quality;
}

std::vector<compare::Landmark> landmarksFrom(const Node& node) {
    std::vector<compare::Landmark> landmarks;
    for (const Node& item : itemsOf(node, R"(a list of {"world": [x, y, z], "pixel": [x, y]})", kMaxLandmarks)) {
        compare::Landmark& landmark = landmarks.emplace_back();
        const auto readPixel = [&](const Node& n) {
            const auto xy = numbersFrom<double>(n, "a list of two numbers, [x, y]", 2, -kMaxCoordinate, kMaxCoordinate);
            if (xy) landmark.pixel = {xy->at(0), xy->at(1)};
        };
        item.require({"world", "pixel"});
        item.fields(
            {{"world", [&](const Node& n) { assignIfRead(landmark.world, pointFrom(n)); }}, {"pixel", readPixel}});
    }
    if (node.json() == nlohmann::json::array()) node.reject("needs at least one landmark");
    return landmarks;
}

Look lookFrom(const Node& node) {
    Look look;
    const auto readBase = [&](const Node& n) {
        constexpr std::array kPresets{Look::standard(), Look::client(), Look::enhanced()};
        if (const auto index = n.choice<std::size_t>(kLookNames)) look = kPresets.at(*index);
    };
    if (!node.json().is_object()) {
        readBase(node);
        return look;
    }
    node.fields(
        {{"base", readBase},
         {"specular", [&](const Node& n) { assignIfRead(look.specular, n.boolean()); }},
         {"clutterDensity",
          [&](const Node& n) { assignIfRead(look.clutterDensity, n.number<int>(0, Look::kMostClutterDensity)); }},
         {"shadows", [&](const Node& n) { assignIfRead(look.shadows, n.boolean()); }},
         {"samples", [&](const Node& n) { assignIfRead(look.samples, n.number<int>(1, Look::kMostSamples)); }}});
    return look;
}

std::optional<WorldPoint> positionFrom(const Node& node, bool followsGround) {
    if (followsGround) {
        const auto xy = numbersFrom<double>(node, R"([x, y] when "aboveGround" gives the height)", 2, -kMaxCoordinate,
                                            kMaxCoordinate);
        return xy ? std::optional(WorldPoint{xy->at(0), xy->at(1), 0}) : std::nullopt;
    }
    if (node.json().is_array() && node.json().size() == 2) {
        return node.reject(R"(has no height; write [x, y, z], or add "aboveGround")");
    }
    return pointFrom(node);
}

Yards heightFrom(const Node& node) {
    return node.number<Yards>(-kMaxCoordinate, kMaxCoordinate).value_or(Yards{});
}

}  // namespace skyproof::manifest
