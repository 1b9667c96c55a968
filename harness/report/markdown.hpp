// Pieces of Markdown. Their limits keep a summary under the 65,536 characters that a comment on GitHub may have.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skyproof::report {

/// Wraps text in a Markdown code span, where it cannot become markup, a mention or a link. Long text is cut.
std::string literal(std::string_view raw);

/// The head, and then the first rows with a count of the rest.
std::string table(std::string_view head, const std::vector<std::string>& rows, std::size_t mostRows = 30);

}  // namespace skyproof::report
