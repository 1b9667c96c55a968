#include "report/stored_json.hpp"

#include <cmath>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "files/files.hpp"

namespace skyproof::report::stored {
namespace {

constexpr std::size_t kMaxStoredBytes = 1024 * files::kMebibyte;
constexpr int kMaxStoredDepth = 32;
constexpr std::size_t kLongestLine = 260;

std::string scalarText(const Json& value) {
    // Unlike the JSON library, fmt always finds the shortest digits that read back alike.
    if (value.is_number_float() && std::isfinite(value.get<double>()))
        return fmt::format("{}", value.get<double>() + 0.0);
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// `indent` is none for one line.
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

/// The library copies values by recursion, which deep nesting would overflow.
bool isShallow(std::string_view text) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size() && depth <= kMaxStoredDepth; ++at) {
        const char c = text[at];
        if (c == '\\') ++at;
        if (c == '"') quoted = !quoted;
        if (!quoted) depth += int(c == '[' || c == '{') - int(c == ']' || c == '}');
    }
    return depth <= kMaxStoredDepth;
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

Json parse(const std::filesystem::path& file, int latestVersion, const char* telltale) {
    const std::string text = files::readText(file, kMaxStoredBytes);
    if (text.starts_with("<<<<<<<") || text.find("\n<<<<<<<") != std::string::npos) {
        throw InputError(
            fmt::format("{}: it has merge conflict markers; take one side whole, or make it again", file.string()));
    }
    Json json = isShallow(text) ? Json::parse(text, nullptr, false) : Json();
    const bool isKnown = json.contains("version") && json["version"].is_number_integer() && json["version"] >= 1 &&
                         json["version"] <= latestVersion;
    if (!json.contains("version") || (isKnown && !json.contains(telltale))) {
        throw InputError(fmt::format("{}: it is damaged, or is another kind of file", file.string()));
    }
    if (!isKnown) {
        throw InputError(fmt::format("{}: it has version {:.20}, and this skyproof reads up to version {}",
                                     file.string(), scalarText(json["version"]), latestVersion));
    }
    return json;
}

void throwDamaged(const std::filesystem::path& file, const Mismatch& mismatch) {
    throw InputError(fmt::format("{}: {} holds the wrong kind of value", file.string(), mismatch.path.substr(1)));
}

}  // namespace skyproof::report::stored
