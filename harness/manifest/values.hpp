// The kinds of value that several of a manifest's fields hold. Each gives none after reporting a problem.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json_node.hpp"
#include "manifest/manifest.hpp"

namespace skyproof::manifest {

using Node = formats::JsonNode;
using formats::assignIfRead;

/// The items of a list of at most `most`, or no items.
std::vector<Node> itemsOf(const Node& node, std::string_view what, std::size_t most);
/// The same, but a value that is no list counts as a list of one.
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
/// With either slash and with each ${NAME} replaced, counted from `folder`.
std::optional<std::filesystem::path> pathFrom(const Node& node, const std::filesystem::path& folder);
std::optional<WorldPoint> pointFrom(const Node& node);
/// A number of hours, "HH:MM" or "HH:MM:SS".
std::optional<Hour> hourFrom(const Node& node);
std::vector<compare::Landmark> landmarksFrom(const Node& node);

}  // namespace skyproof::manifest
