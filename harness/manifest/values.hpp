// Readers for value types that several manifest fields share. Each reports a bad value, and returns none or a default.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skyproof/scene.hpp>

#include "formats/json_node.hpp"
#include "manifest/manifest.hpp"

namespace skyproof::manifest {

using Node = formats::JsonNode;
using formats::assignIfRead;

/// The items of a list. Reports a problem and returns no items if it is not a list or is longer than `most`.
std::vector<Node> itemsOf(const Node& node, std::string_view what, std::size_t most);
/// Like `itemsOf`, but a single value counts as a list of one.
std::vector<Node> oneOrMore(const Node& node, std::size_t most);
/// A list of exactly `length` numbers within the bounds.
template <typename Number>
std::optional<std::vector<Number>> numbersFrom(const Node& node, std::string_view what, std::size_t length,
                                               double least, double most) {
    const auto items = node.list(what, length);
    if (!items) return {};
    std::vector<Number> numbers;
    for (const Node& item : *items) {
        if (const auto number = item.number<Number>(least, most)) numbers.push_back(*number);
    }
    return numbers.size() == length ? std::optional(numbers) : std::nullopt;
}

std::optional<std::string> nameFrom(const Node& node);
/// A file's name or a glob, which is not empty and holds no control character.
std::optional<std::string> fileNameFrom(const Node& node);
/// A path relative to `folder`. It may use either slash, and each ${NAME} is expanded from the environment.
std::optional<std::filesystem::path> pathFrom(const Node& node, const std::filesystem::path& folder);
std::optional<WorldPoint> pointFrom(const Node& node);
/// A number of hours, "HH:MM" or "HH:MM:SS".
std::optional<Hour> hourFrom(const Node& node);
/// A preset's name, or an object that replaces some of a preset's distances.
Quality qualityFrom(const Node& node);

/// A look's name, or an object that adjusts one.
Look lookFrom(const Node& node);

std::vector<compare::Landmark> landmarksFrom(const Node& node);

/// [x, y, z], or [x, y] for something that `followsGround`.
std::optional<WorldPoint> positionFrom(const Node& node, bool followsGround);

/// The value of "aboveGround".
Yards heightFrom(const Node& node);

}  // namespace skyproof::manifest
