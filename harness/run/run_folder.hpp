// The files of a run folder.
#pragma once

#include <filesystem>
#include <string>

#include "files/output_folder.hpp"
#include "report/report.hpp"

namespace skyproof::run {

inline const std::string kReportName = "report.json";
inline const std::string kBenchmarkName = "benchmark.json";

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

/// Claims the reports' file names, so that a clash with a user's file is found before any drawing.
void claimReports(files::OutputFolder& out);
/// Throws InputError if a user's file has a name that this checkpoint may write.
void checkRoomFor(const std::string& checkpoint, const files::OutputFolder& out);
/// Writes report.json and the documents that are made from it.
void writeReports(files::OutputFolder& out, const report::Report& report);
/// Throws InputError for a folder that holds no report, or one whose names are not safe as files' names.
report::Report readRun(const std::filesystem::path& folder);

/// The run's overall status: pass, fail or incomplete.
report::RunStatus statusOf(const report::Report& report, bool complete);

}  // namespace skyproof::run
