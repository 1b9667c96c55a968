// A report as people and CI systems read it. Whatever text it holds stays text in each of these.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "report/report.hpp"

namespace skyproof::report {

/// A page that needs no server and no network, only the run folder's pictures beside it.
std::string toHtml(const Report& report);
std::string toJunit(const Report& report);
/// Markdown that fits in a comment on a pull request, however many checkpoints there are.
std::string toSummary(const Report& report);

inline constexpr auto kDocumentNames = std::to_array<std::string_view>({"report.html", "junit.xml", "summary.md"});

/// Writes all three into a run folder.
void writeDocuments(const Report& report, const std::filesystem::path& folder);

}  // namespace skyproof::report
