#include "formats/json_document.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::formats {
namespace {

constexpr std::size_t kMaxKeyLength = 1000;
constexpr std::size_t kMaxProblemsShown = 100;
constexpr std::size_t kNowhere = std::string::npos;

std::size_t endOfString(const std::string& text, std::size_t quote) {
    std::size_t at = quote + 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return at;
}

/// The offset just past the comment that starts at `at`, or `kNowhere` if no complete comment starts there.
std::size_t endOfComment(const std::string& text, std::size_t at) {
    if (text.compare(at, 2, "//") == 0) return std::min(text.find('\n', at), text.size());
    const std::size_t close = text.compare(at, 2, "/*") == 0 ? text.find("*/", at + 2) : kNowhere;
    return close == kNowhere ? kNowhere : close + 2;
}

/// Converts the text to strict JSON, preserving line numbers.
std::string withoutCommentsAndTrailingCommas(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
    }
    std::size_t comma = kNowhere;
    char previous = '[';
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '/') {
            const std::size_t end = endOfComment(text, at);
            if (end == kNowhere) break;
            std::replace_if(&text[at], &text[end], [](char blanked) { return blanked != '\n'; }, ' ');
        } else if (std::string_view(" \t\r\n").find(c) == kNowhere) {
            if ((c == ']' || c == '}') && comma != kNowhere) text[comma] = ' ';
            comma = c == ',' && previous != '[' && previous != '{' ? at : kNowhere;
            previous = c;
            if (c == '"') at = endOfString(text, at);
        }
    }
    return text;
}

std::size_t lineAt(const std::string& text, std::size_t offset) {
    return std::size_t(std::count(text.data(), text.data() + std::min(offset, text.size()), '\n')) + 1;
}

/// The library's message without its own prefix and position, and with the fix for the commonest slip.
std::string explain(std::string message) {
    constexpr std::size_t kLongest = 240;
    if (message.find("backslash") != kNowhere || message.find("'\\u' must be") != kNowhere) {
        return R"(a backslash in a string must be doubled: write \\ or use /)";
    }
    const std::size_t dash = message.find(" - ");
    message.erase(0, dash != kNowhere ? dash + 3 : message.find("] ") + 2);
    if (message.size() > kLongest) message.resize(std::min(kLongest, message.find("; last read")));
    return "this is not JSON: " + message;
}

/// Walks the text, and tells a visitor the path and the offset of each value.
class Scanner final : public nlohmann::json::json_sax_t {
public:
    using Visitor = std::function<void(const std::string& path, std::size_t offset, bool repeated)>;

    Scanner(const std::string& text, const std::string& source, Visitor visit)
        : text_(text), source_(source), stream_(text), visit_(std::move(visit)) {}

    void scan() { nlohmann::json::sax_parse(stream_, this); }

    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(number_integer_t /*value*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
    bool string(string_t& /*value*/) override { return value(); }
    bool binary(binary_t& /*value*/) override { return value(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        if (name.size() > kMaxKeyLength) fail(fmt::format("a key is longer than {} characters", kMaxKeyLength));
        Level& level = levels_.back();
        path_.resize(level.pathLength);
        path_ += path_.empty() ? name : "." + name;
        visit_(path_, offset(), !level.keys.insert(name).second);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        fail(explain(error.what()));
    }

private:
    struct Level {
        bool isList = false;
        std::size_t pathLength = 0;
        std::size_t items = 0;
        std::set<std::string> keys;
    };

    /// The offset of the last character read.
    std::size_t offset() const {
        const auto left = std::size_t(std::max<std::streamsize>(stream_.rdbuf()->in_avail(), 0));
        return std::max<std::size_t>(text_.size() - left, 1) - 1;
    }

    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError(fmt::format("{}:{}: {}", source_, lineAt(text_, offset()), problem));
    }

    bool value() {
        if (!levels_.empty() && !levels_.back().isList) return true;
        if (!levels_.empty()) {
            path_.resize(levels_.back().pathLength);
            path_ += fmt::format("[{}]", levels_.back().items++);
        }
        visit_(path_, offset(), false);
        return true;
    }

    bool open(bool isList) {
        if (levels_.size() == JsonDocument::kMaxDepth) {
            fail(fmt::format("lists and objects are nested more than {} deep", JsonDocument::kMaxDepth));
        }
        value();
        levels_.push_back({.isList = isList, .pathLength = path_.size()});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return true;
    }

    const std::string &text_, &source_;
    std::istringstream stream_;
    Visitor visit_;
    std::string path_;
    std::vector<Level> levels_;
};

/// The places to blame for a problem at this path, the best first. The last is the whole document.
std::vector<std::string> candidatesFor(std::string path, const JsonDocument::Origin& origin) {
    std::vector<std::string> candidates{path, origin ? origin(path) : path};
    while (!path.empty()) {
        const std::size_t step = path.find_last_of(".[");
        path.resize(step == kNowhere ? 0 : step);
        candidates.push_back(path);
    }
    return candidates;
}

}  // namespace

JsonDocument::JsonDocument(std::string text, std::string source)
    : text_(withoutCommentsAndTrailingCommas(std::move(text))), source_(std::move(source)) {
    Scanner(text_, source_, [&](const std::string& path, std::size_t /*offset*/, bool repeated) {
        if (repeated) problems_.push_back({path, "this key is repeated; keep only one"});
    }).scan();
    json_ = nlohmann::json::parse(text_);
}

void JsonDocument::throwProblems(const Origin& origin) const {
    if (problems_.empty()) return;
    std::map<std::string, std::size_t> offsets;
    for (const JsonProblem& problem : problems_) {
        for (const std::string& path : candidatesFor(problem.path, origin)) offsets.emplace(path, kNowhere);
    }
    Scanner(text_, source_, [&](const std::string& path, std::size_t offset, bool /*repeated*/) {
        if (const auto wanted = offsets.find(path); wanted != offsets.end()) wanted->second = offset;
    }).scan();

    // A wrong default is found once per checkpoint, so duplicates are dropped.
    std::set<std::pair<std::size_t, std::string>> located;
    for (const JsonProblem& problem : problems_) {
        const auto candidates = candidatesFor(problem.path, origin);
        const auto& path = *std::ranges::find_if(candidates, [&](const auto& p) { return offsets.at(p) != kNowhere; });
        located.emplace(offsets.at(path), path.empty() ? problem.message : path + ": " + problem.message);
    }

    std::string message = located.size() == 1 ? "" : fmt::format("{} problems", located.size());
    std::size_t shown = 0;
    for (const auto& [offset, text] : located) {
        if (shown++ == kMaxProblemsShown) {
            message += fmt::format("\nand {} more", located.size() - kMaxProblemsShown);
            break;
        }
        message += fmt::format("{}{}:{}: {}", message.empty() ? "" : "\n", source_, lineAt(text_, offset), text);
    }
    throw InputError(message);
}

}  // namespace skyproof::formats
