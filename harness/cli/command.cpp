#include "cli/command.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "files/files.hpp"
#include "files/text.hpp"

namespace skyproof::cli {
namespace {

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find_first_of(separators)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

/// Parses numbers separated by commas, spaces or brackets. Returns none if the text holds anything else.
std::optional<std::vector<double>> looseNumbers(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view part : splitAt(text, ", \t[]()")) {
        if (part.empty()) continue;
        const std::optional number = files::parseNumber(part);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

Options join(std::initializer_list<Options> lists) {
    Options joined;
    for (const Options& list : lists) {
        for (const Option& option : list) {
            const auto earlier = std::ranges::find(joined, option.name, &Option::name);
            (earlier == joined.end() ? joined.emplace_back() : *earlier) = option;
        }
    }
    return joined;
}

void Arguments::add(const std::string& key, std::vector<std::string> values) {
    if (!values.empty()) values_[key] = std::move(values);
}

void Arguments::remove(std::string_view key) {
    values_.erase(std::string(key));
}

std::vector<std::string> Arguments::all(std::string_view key) const {
    return has(key) ? values_.find(key)->second : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(std::string_view key) const {
    if (!has(key)) return std::nullopt;
    return values_.find(key)->second.back();
}

std::optional<std::filesystem::path> Arguments::path(std::string_view key) const {
    return has(key) ? std::optional(paths(key).back()) : std::nullopt;
}

std::vector<std::filesystem::path> Arguments::paths(std::string_view key) const {
    std::vector<std::filesystem::path> paths;
    for (const std::string& text : all(key)) {
        if (text.empty()) throw InputError(fmt::format("{} is empty; expected a path", key));
        paths.push_back(files::withHome(text));
    }
    return paths;
}

std::optional<double> Arguments::number(std::string_view key, double least, double most) const {
    if (!has(key)) return std::nullopt;
    const auto value = files::parseNumber(*text(key));
    if (!value || *value < least || *value > most) refuse(key, fmt::format("a number from {} to {}", least, most));
    return value;
}

std::optional<int> Arguments::integer(std::string_view key, int least, int most) const {
    if (!has(key)) return std::nullopt;
    const auto value = files::parseNumber(*text(key));
    if (!value || *value < least || *value > most || *value != std::floor(*value)) {
        refuse(key, fmt::format("a whole number from {} to {}", least, most));
    }
    return int(*value);
}

std::optional<std::vector<double>> Arguments::numbers(std::string_view key, std::string_view form,
                                                      std::string_view separators) const {
    const auto typed = text(key);
    if (!typed) return std::nullopt;
    std::vector<double> values;
    for (const std::string_view part : splitAt(*typed, separators)) {
        const auto value = files::parseNumber(part);
        if (!value) refuse(key, form);
        values.push_back(*value);
    }
    if (values.size() != splitAt(form, separators).size()) refuse(key, form);
    return values;
}

std::optional<std::vector<double>> Arguments::coordinates(std::string_view key, std::string_view form) const {
    if (!has(key)) return std::nullopt;
    std::optional numbers = looseNumbers(*text(key));
    const std::size_t least = form.ends_with("[,Z]") ? 2 : 3;
    if (!numbers || numbers->size() < least || numbers->size() > 3) refuse(key, form);
    return numbers;
}

std::vector<std::string> joinCoordinates(const std::vector<std::string>& words, const Options& options) {
    const auto takesPoint = [&](const std::string& word) {
        return std::ranges::any_of(options, [&](const Option& option) {
            return option.key() == word && option.value.starts_with("X,Y") &&
                   option.value.find('Z') != std::string::npos;
        });
    };
    std::vector<std::string> joined;
    for (const std::string& word : words) {
        const bool followsPoint = joined.size() >= 2 && takesPoint(joined[joined.size() - 2]);
        const std::optional soFar = followsPoint ? looseNumbers(joined.back()) : std::nullopt;
        // "1,2" is a whole point, and a number after it is another argument.
        const bool isWhole =
            soFar && soFar->size() > 1 && joined.back().find(' ') == std::string::npos && !joined.back().ends_with(',');
        const std::optional more = looseNumbers(word);
        if (soFar && !isWhole && more && !word.empty() && soFar->size() + more->size() <= 3) {
            joined.back() += ' ' + word;
        } else {
            joined.push_back(word);
        }
    }
    return joined;
}

void Arguments::refuse(std::string_view key, std::string_view expected) const {
    throw InputError(fmt::format("{} {}: expected {}", key, text(key).value_or(""), expected));
}

}  // namespace skyproof::cli
