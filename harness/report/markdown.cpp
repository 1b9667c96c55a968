#include "report/markdown.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text.hpp"

namespace skyproof::report {

std::string literal(std::string_view raw) {
    constexpr std::size_t kMostTextBytes = 300;
    std::string text = formats::printable(raw.substr(0, kMostTextBytes)) + (raw.size() > kMostTextBytes ? "…" : "");
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    std::ranges::replace(text, '`', '\'');
    std::string span;
    for (const char c : text) span += c == '|' ? "¦" : std::string(1, c);  // A bar ends a table cell even in code.
    return span.empty() ? "" : '`' + span + '`';
}

std::string table(std::string_view head, const std::vector<std::string>& rows, std::size_t mostRows) {
    std::string text(head);
    for (std::size_t i = 0; i < std::min(rows.size(), mostRows); ++i) text += rows[i] + '\n';
    if (rows.size() > mostRows) text += fmt::format("\nreport.html has {} more.\n", rows.size() - mostRows);
    return text;
}

}  // namespace skyproof::report
