// The files of a run folder.
#pragma once

#include <filesystem>
#include <string>

#include "files/output_folder.hpp"
#include "report/report.hpp"

namespace skyproof::run {

inline const std::string kReportName = "report.json";

inline std::string captureName(const std::string& checkpoint) {
    return "captures/" + checkpoint + ".png";
}
inline std::string goldenCopyName(const std::string& checkpoint) {
    return "goldens/" + checkpoint + ".png";
}
inline std::string heatMapName(const std::string& checkpoint) {
    return "diffs/" + checkpoint + ".png";
}
inline std::string referenceName(const std::string& checkpoint) {
    return "references/" + checkpoint + ".png";
}

/// Finds out now, and not after the work, if a user's file is in the way of a report.
void claimReports(files::OutputFolder& out);
/// Likewise for the files that a checkpoint may leave.
void checkRoomFor(const std::string& checkpoint, const files::OutputFolder& out);
/// report.json, and the documents that are made from it.
void writeReports(files::OutputFolder& out, const report::Report& report);
/// Throws InputError for a folder that holds no report, or one whose names are not safe as files' names.
report::Report readRun(const std::filesystem::path& folder);

/// Pass, fail, or incomplete.
report::RunStatus statusOf(const report::Report& report, bool complete);

}  // namespace skyproof::run
