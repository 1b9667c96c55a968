#include <fmt/core.h>

#include "files/files.hpp"
#include "formats/text.hpp"
#include "report/digest.hpp"
#include "report/documents.hpp"

namespace skyproof::report {
namespace {

/// Escapes text for an XML attribute or element.
std::string xmlText(std::string_view text) {
    std::string escaped;
    for (const char c : formats::printable(text)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

std::string verdictElement(const Checkpoint& checkpoint) {
    if (checkpoint.status == Status::Pass) return {};
    std::string details;
    for (const std::string& message : checkpoint.messages) details += message + '\n';
    for (const std::string& line : causeLinesOf(checkpoint)) details += line + '\n';
    for (const std::string& name : checkpoint.missingAssets) details += "missing: " + name + '\n';
    return fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                       checkpoint.status == Status::Error ? "error" : "failure", nameOf(checkpoint.status),
                       xmlText(headlineOf(checkpoint)), xmlText(details));
}

/// The line with which GitLab and Jenkins show a picture beside a failure. Both look for it from the job's folder.
std::string attachmentLine(const Checkpoint& checkpoint, const std::filesystem::path& folder) {
    const std::string& picture = checkpoint.heatMap.empty() ? checkpoint.capture : checkpoint.heatMap;
    if (checkpoint.status == Status::Pass || picture.empty()) return {};
    const std::filesystem::path file = folder / picture;
    return fmt::format("[[ATTACHMENT|{}]]\n", files::routeWithin(".", file).value_or(file).string());
}

std::string outputElement(const Checkpoint& checkpoint, const std::filesystem::path& folder) {
    // GitLab takes the first attachment that it finds, so this one comes before any text from the manifest.
    std::string text = attachmentLine(checkpoint, folder);
    if (!checkpoint.description.empty()) text += checkpoint.description + '\n';
    if (const auto& diff = checkpoint.diff) {
        text += fmt::format("mean {:.4f}, max {:.3f}, worst window {:.3f}\n", diff->mean, diff->max, diff->window);
    }
    if (passesChanged(checkpoint)) {
        text += "the picture is within its limits, but has changed:\n";
        for (const std::string& line : causeLinesOf(checkpoint)) text += line + '\n';
    }
    for (const LoadPass& pass : checkpoint.passes) {
        text += fmt::format("{}: p95 {:.1f} ms, max hitch {:.1f} ms, {} frames to settle\n", labelOf(pass), pass.p95Ms,
                            pass.maxHitchMs, pass.framesToSettle);
    }
    for (const std::string& warning : checkpoint.warnings) text += "warning: " + warning + '\n';
    for (const std::string& notice : checkpoint.notices) text += "note: " + notice + '\n';
    for (const Problem& flaw : flawsOf(checkpoint)) text += lineOf(flaw) + '\n';
    return text.empty() ? "" : fmt::format("      <system-out>{}</system-out>\n", xmlText(text));
}

double secondsOf(const Checkpoint& checkpoint) {
    double ms = 0;
    for (const LoadPass& pass : checkpoint.passes) {
        for (const Frame& frame : pass.frames) ms += frame.ms + frame.waitMs;
    }
    return ms / 1000;
}

}  // namespace

std::string toJunit(const Report& report, const std::filesystem::path& folder) {
    const std::string suite = xmlText("skyproof." + suiteNameOf(report));
    std::string cases;
    const auto add = [&](std::string_view name, double seconds, std::string_view children) {
        cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n{}    </testcase>\n", suite,
                             xmlText(name), seconds, children);
    };
    for (const Checkpoint& checkpoint : report.checkpoints) {
        add(checkpoint.name, secondsOf(checkpoint), verdictElement(checkpoint) + outputElement(checkpoint, folder));
    }
    // Without a case of its own, an interrupted run whose finished checkpoints passed would show as green.
    const int interrupted = report.status == RunStatus::Incomplete ? 1 : 0;
    if (interrupted != 0)
        add("(the run)", 0, "      <error type=\"incomplete\" message=\"the run was interrupted\"/>\n");

    const std::string totals = fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", suite,
                                           report.checkpoints.size() + interrupted,
                                           countOf(report, Status::Fail) + countOf(report, Status::New),
                                           countOf(report, Status::Error) + interrupted, report.seconds);
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0}>
    <properties>
      <property name="device" value="{1}"/>
    </properties>
{2}  </testsuite>
</testsuites>
)",
                       totals, xmlText(report.device.renderer), cases);
}

}  // namespace skyproof::report
