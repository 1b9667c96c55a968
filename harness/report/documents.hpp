// Formats a report for people and CI systems. Every format escapes the report's text, so none becomes markup.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "report/report.hpp"

namespace skyproof::report {

/// A page that needs no server and no network, only the run folder's pictures beside it.
/// `review` is the content of changes.json with the overviews, for the page of `skyproof changes`.
std::string toHtml(const Report& report, const serial::Json& review = nullptr);
/// `folder` is the run folder, which holds the pictures that failures attach.
std::string toJunit(const Report& report, const std::filesystem::path& folder = {});
/// Markdown that fits in a comment on a pull request, however many checkpoints there are.
std::string toSummary(const Report& report);

inline constexpr auto kDocumentNames = std::to_array<std::string_view>({"report.html", "junit.xml", "summary.md"});

/// Writes the HTML, JUnit and Markdown documents into a run folder.
void writeDocuments(const Report& report, const std::filesystem::path& folder);

}  // namespace skyproof::report
