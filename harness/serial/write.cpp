#include "serial/write.hpp"

#include <algorithm>
#include <cmath>

namespace skyproof::serial {
namespace {

constexpr std::size_t kLongestLine = 260;

std::string scalarText(const Json& value) {
    // Unlike the JSON library, fmt always finds the shortest digits that round-trip.
    if (value.is_number_float() && std::isfinite(value.get<double>()))
        return fmt::format("{}", value.get<double>() + 0.0);
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Appends `value` as JSON text, on one line if `indent` is none.
void append(std::string& text, const Json& value, std::optional<std::size_t> indent);

bool tryOneLine(std::string& text, const Json& value) {
    if (isListOfObjects(value) || std::any_of(value.begin(), value.end(), isListOfObjects)) return false;
    const std::size_t start = text.size();
    append(text, value, std::nullopt);
    const bool allNumbers = value.is_array() && !value.empty() && value.front().is_number();
    if (allNumbers || text.size() - start <= kLongestLine) return true;
    text.resize(start);
    return false;
}

void append(std::string& text, const Json& value, std::optional<std::size_t> indent) {
    if (!value.is_structured() || value.empty()) {
        text += scalarText(value);
        return;
    }
    if (indent > 0U && tryOneLine(text, value)) return;
    const auto inner = indent ? std::optional(*indent + 2) : std::nullopt;
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin()) text += inner ? "," : ", ";
        if (inner) text.append("\n").append(*inner, ' ');
        if (value.is_object()) text += scalarText(item.key()) + ": ";
        append(text, *item, inner);
    }
    if (indent) text.append("\n").append(*indent, ' ');
    text += value.is_array() ? ']' : '}';
}

}  // namespace

bool isListOfObjects(const Json& value) {
    return value.is_array() && !value.empty() && value.front().is_object();
}

std::string oneLine(const Json& value) {
    std::string text;
    append(text, value, std::nullopt);
    return text;
}

std::string layOut(const Json& document) {
    std::string text;
    append(text, document, 0);
    return text + '\n';
}

std::string hexOf(Fingerprint fingerprint) {
    return fmt::format("{:016x}", std::uint64_t(fingerprint));
}

}  // namespace skyproof::serial
