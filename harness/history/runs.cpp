#include "history/runs.hpp"

#include <skyproof/error.hpp>

#include "compare/parallel.hpp"
#include "files/files.hpp"
#include "report/record.hpp"
#include "report/report_shapes.hpp"
#include "run/run_folder.hpp"

namespace skyproof::history {

namespace {

/// A report of the first release has the hash only in its passes, or in the record beside its capture.
std::string pixelHashOf(const report::Checkpoint& checkpoint, const std::filesystem::path& reportFile) {
    if (!checkpoint.pixelHash.empty()) return checkpoint.pixelHash;
    if (!checkpoint.passes.empty()) return checkpoint.passes.front().pixelHash;
    if (checkpoint.record.empty() || reportFile.filename() != run::kReportName) return "";
    const auto record = files::within(std::filesystem::absolute(reportFile).parent_path(), checkpoint.record);
    return files::isFile(record) ? report::readRecord(record).pixelHash : "";
}

std::string explanationOf(const report::Checkpoint& checkpoint) {
    if (!checkpoint.causes.empty()) return "against its golden: " + checkpoint.causes.front().sentence;
    const bool isApproved = checkpoint.diff && checkpoint.diff->identical && !checkpoint.goldenMessage.empty();
    return isApproved ? "approved: " + checkpoint.goldenMessage : "";
}

Sample sampleOf(const report::Checkpoint& checkpoint, const std::filesystem::path& reportFile) {
    // The name becomes part of a file's name.
    if (!manifest::isValidName(checkpoint.name))
        throw InputError(fmt::format(R"({}: "{}" is not a valid name)", reportFile.string(), checkpoint.name));
    Sample sample{.checkpoint = checkpoint.name,
                  .settingsHash = checkpoint.settingsHash,
                  .view = checkpoint.view ? serial::oneLine(serial::write(*checkpoint.view)) : "",
                  .pixelHash = pixelHashOf(checkpoint, reportFile),
                  .capture = checkpoint.capture,
                  .explanation = explanationOf(checkpoint)};
    for (const report::LoadPass& pass : checkpoint.passes)
        sample.readings.push_back({PassName{pass.budget, pass.cache}, run::readingsOf(pass)});
    sample.readings.push_back({std::nullopt, run::readingsOf(checkpoint)});
    return sample;
}

}  // namespace

std::string Run::commit() const {
    const auto found = labels.find(report::kCommitLabel);
    return found == labels.end() ? "" : found->second;
}

Run summarise(const report::Report& report, const std::filesystem::path& file) {
    Run run{file, file, report.date, report.program, report.manifestHash, report.labels, report.device, report.pacing};
    for (const report::Checkpoint& checkpoint : report.checkpoints) {
        if (checkpoint.status == report::Status::Error) {
            ++run.errors;
        } else {
            run.samples.push_back(sampleOf(checkpoint, file));
            for (const report::Checkpoint& keyframe : checkpoint.keyframes)
                run.samples.push_back(sampleOf(keyframe, file));
        }
    }
    return run;
}

std::vector<Run> readRuns(std::span<const std::filesystem::path> sources) {
    std::vector<Run> runs(sources.size());
    compare::forEachIndex(sources.size(), [&](std::size_t i) {
        const std::filesystem::path& source = sources[i];
        std::error_code ignored;
        runs[i] = std::filesystem::is_directory(source, ignored)
                      ? summarise(run::readRun(source), source / run::kReportName)
                      : summarise(report::readReport(source), source);
        runs[i].source = source;
    });
    return runs;
}

}  // namespace skyproof::history
