#include "run/run_folder.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "files/files.hpp"
#include "report/documents.hpp"
#include "run/benchmark_file.hpp"
#include "run/goldens.hpp"

namespace skyproof::run {

void claimReports(files::OutputFolder& out) {
    out.claim(kReportName);
    out.claim(kBenchmarkName);
    for (const std::string_view name : report::kDocumentNames) out.claim(std::string(name));
}

void checkRoomFor(const std::string& checkpoint, const files::OutputFolder& out) {
    for (const auto name : {captureName, goldenCopyName, heatMapName, referenceName}) out.checkFree(name(checkpoint));
    out.checkFree(recordBeside(captureName(checkpoint)));
}

void writeReports(files::OutputFolder& out, const report::Report& report) {
    claimReports(out);
    out.write(kReportName, report::toJson(report));
    out.write(kBenchmarkName, toBencherJson(report));
    report::writeDocuments(report, out.path());
}

report::Report readRun(const std::filesystem::path& folder) {
    const auto file = folder / kReportName;
    if (!files::isFile(file)) {
        throw InputError(fmt::format("{}: this is not a run folder, as it has no {}", folder.string(), kReportName));
    }
    report::Report report = report::readReport(file);
    const auto check = [&](const std::string& name) {
        if (!manifest::isValidName(name))
            throw InputError(fmt::format(R"({}: "{}" is not a valid name)", file.string(), name));
    };
    for (const report::Checkpoint& checkpoint : report.checkpoints) {
        check(checkpoint.name);
        for (const report::Checkpoint& keyframe : checkpoint.keyframes) check(keyframe.name);
    }
    check(report.device.deviceClass);
    return report;
}

report::RunStatus statusOf(const report::Report& report, bool complete) {
    if (!complete) return report::RunStatus::Incomplete;
    const auto passes = std::ranges::count(report.checkpoints, report::Status::Pass, &report::Checkpoint::status);
    return passes == std::ssize(report.checkpoints) ? report::RunStatus::Pass : report::RunStatus::Fail;
}

}  // namespace skyproof::run
