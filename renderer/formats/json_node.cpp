#include "formats/json_node.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace skyproof::formats {
namespace {

/// The Levenshtein distance, ignoring letter case.
std::size_t editsBetween(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[j - 1]));
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)}));
        }
    }
    return row.back();
}

std::string alternatives(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        list += fmt::format("{}\"{}\"", i == 0 ? "" : i + 1 < names.size() ? ", " : " or ", names[i]);
    }
    return list;
}

std::string unknownField(std::string_view key, std::span<const std::string_view> known) {
    const std::string_view nearest = nearestName(key, known);
    const bool close = 2 * editsBetween(key, nearest) <= key.size();
    return fmt::format(R"(unknown field "{}"; did you mean "{}"?{})", key, nearest,
                       close ? "" : " A field here is " + alternatives(known));
}

}  // namespace

std::nullopt_t JsonNode::reject(std::string message) const {
    problems_->push_back({path_, std::move(message)});
    return std::nullopt;
}

std::nullopt_t JsonNode::expected(std::string_view what) const {
    constexpr std::size_t kLongestQuoted = 200;
    // Dumping recurses, and a list may be nested without limit.
    const std::string text =
        value_->is_structured() ? "" : value_->dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    const bool quoted = !text.empty() && text.size() <= kLongestQuoted;
    return reject(fmt::format("must be {}, not {}", what, quoted ? text : fmt::format("this {}", value_->type_name())));
}

std::optional<double> JsonNode::real(double least, double most, bool whole) const {
    if (value_->is_number()) {
        const auto value = value_->get<double>();
        if (least <= value && value <= most && (!whole || value == std::floor(value))) return value;
    }
    return expected(fmt::format("a {}number from {} to {}", whole ? "whole " : "", least, most));
}

std::optional<bool> JsonNode::boolean() const {
    return value_->is_boolean() ? std::optional(value_->get<bool>()) : expected("true or false");
}

std::optional<std::string> JsonNode::text() const {
    return value_->is_string() ? std::optional(value_->get<std::string>()) : expected("a string");
}

std::optional<std::size_t> JsonNode::indexIn(std::span<const std::string_view> names) const {
    const auto found = value_->is_string() ? std::ranges::find(names, value_->get<std::string>()) : names.end();
    if (found == names.end()) return expected(alternatives(names));
    return found - names.begin();
}

std::optional<std::vector<JsonNode>> JsonNode::list(std::string_view what, std::optional<std::size_t> length) const {
    if (!value_->is_array() || (length && value_->size() != *length)) return expected(what);
    std::vector<JsonNode> items;
    for (const auto& item : *value_) items.emplace_back(item, fmt::format("{}[{}]", path_, items.size()), *problems_);
    return items;
}

std::optional<JsonNode> JsonNode::member(const std::string& key) const {
    const auto found = value_->find(key);
    if (found == value_->end()) return {};
    return JsonNode(*found, path_.empty() ? key : path_ + "." + key, *problems_);
}

void JsonNode::fields(std::span<const Field> known) const {
    if (!value_->is_object()) {
        expected("an object");
        return;
    }
    std::vector<std::string_view> names;
    for (const Field& field : known) {
        names.push_back(field.name);
        if (const auto node = member(std::string(field.name))) field.read(*node);
    }
    for (const auto& item : value_->items()) {
        if (std::ranges::count(names, item.key()) == 0) member(item.key())->reject(unknownField(item.key(), names));
    }
}

void JsonNode::require(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
        if (value_->is_object() && !value_->contains(key)) reject(fmt::format(R"(needs the field "{}")", key));
    }
}

std::string_view nearestName(std::string_view name, std::span<const std::string_view> known) {
    return *std::ranges::min_element(known, {}, [&](std::string_view other) { return editsBetween(name, other); });
}

}  // namespace skyproof::formats
