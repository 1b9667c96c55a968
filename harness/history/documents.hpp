// Formats a history for scripts, terminals and browsers.
#pragma once

#include <filesystem>
#include <string>

#include "history/history.hpp"
#include "serial/write.hpp"

namespace skyproof::history {

inline const std::string kPageName = "history.html", kJsonName = "history.json";

/// The content of history.json.
serial::Json jsonOf(const History& history);
/// A summary for a terminal, whose length does not grow with the number of checkpoints.
std::string textOf(const History& history);
/// Writes history.json, history.html and the page's pictures. Throws InputError if that would replace one of the runs.
void writeFolder(const History& history, const std::filesystem::path& folder);

}  // namespace skyproof::history
