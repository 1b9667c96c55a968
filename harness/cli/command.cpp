#include "cli/command.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <skyproof/error.hpp>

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
    if (text(key) == "") refuse(key, "a path");
    return text(key);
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

void Arguments::refuse(std::string_view key, std::string_view expected) const {
    throw InputError(fmt::format("{} {}: expected {}", key, text(key).value_or(""), expected));
}

}  // namespace skyproof::cli
