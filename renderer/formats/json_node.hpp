// Reads settings from JSON, gathering every problem and not only the first.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace skyproof::formats {

struct JsonProblem {
    std::string path;  ///< Such as "checkpoints[2].sky.tilt".
    std::string message;
};
using JsonProblems = std::vector<JsonProblem>;

/// A JSON value with its path and a list of problems. On a bad value, each reader reports it and returns none.
class JsonNode {
public:
    struct Field {
        std::string_view name;
        std::function<void(const JsonNode&)> read;
    };

    JsonNode(const nlohmann::json& value, std::string path, JsonProblems& problems)
        : value_(&value), path_(std::move(path)), problems_(&problems) {}

    const nlohmann::json& json() const { return *value_; }
    const std::string& path() const { return path_; }
    JsonProblems& problems() const { return *problems_; }

    std::nullopt_t reject(std::string message) const;
    std::nullopt_t expected(std::string_view what) const;

    template <typename T = double>
    std::optional<T> number(double least, double most) const {
        const auto value = real(least, most, std::is_integral_v<T>);
        if (!value) return {};
        if constexpr (std::is_arithmetic_v<T>) {
            return T(*value);
        } else {
            return T{*value};
        }
    }
    std::optional<bool> boolean() const;
    std::optional<std::string> text() const;
    template <typename Enum>
    std::optional<Enum> choice(std::span<const std::string_view> names) const {
        const auto index = indexIn(names);
        return index ? std::optional(Enum(*index)) : std::nullopt;
    }
    std::optional<std::vector<JsonNode>> list(std::string_view what, std::optional<std::size_t> length = {}) const;

    /// The member named `key`. Returns none, without reporting a problem, if there is no such member.
    std::optional<JsonNode> member(const std::string& key) const;
    /// Passes each member of an object to the reader of the same name, in the order of `known`.
    void fields(std::span<const Field> known) const;
    void fields(std::initializer_list<Field> known) const { fields(std::span(known)); }
    /// Reports each of these keys that an object lacks.
    void require(std::initializer_list<std::string_view> keys) const;

private:
    std::optional<double> real(double least, double most, bool whole) const;
    std::optional<std::size_t> indexIn(std::span<const std::string_view> names) const;

    const nlohmann::json* value_;
    std::string path_;
    JsonProblems* problems_;
};

template <typename T>
void assignIfRead(T& target, const std::optional<T>& value) {
    if (value) target = *value;
}

/// The name in `known` with the smallest edit distance from `name`. `known` must not be empty.
std::string_view nearestName(std::string_view name, std::span<const std::string_view> known);

}  // namespace skyproof::formats
