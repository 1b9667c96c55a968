#include <algorithm>
#include <map>

#include "history/documents.hpp"
#include "history/findings.hpp"

namespace skyproof::history {

namespace {

constexpr std::size_t kMostLinesOfARun = 8, kMostDrifts = 20;

/// The lines to print under each run's heading.
using LinesByRun = std::map<RunIndex, std::vector<std::string>>;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string nameOfRun(const History& history, RunIndex index) {
    const Run& run = history.runs[index];
    return fmt::format("run {} ({})", index, run.commit().empty() ? run.source.string() : run.commit());
}

/// The checkpoint's name, and its device's number if the history has several.
std::string nameOfGroup(const History& history, int index) {
    const Group& group = history.groups[index];
    return history.devices.size() > 1 ? fmt::format("{} on device {}", group.checkpoint, group.device)
                                      : group.checkpoint;
}

std::string lineOf(const Finding& finding, const History& history) {
    const Series& series = *finding.series;
    return fmt::format("{:>+5.0f}%  {}{} {}", 100 * (finding.ratio - 1), nameOfGroup(history, finding.group),
                       series.pass ? ", " + report::labelOf(*series.pass) + ":" : ":", series.figure->name);
}

std::string amountOf(double value) {
    return value < 1000 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

std::string stepLine(const StepFinding& step, const History& history) {
    std::string line = fmt::format("{} {} to {}", lineOf(step, history), amountOf(step.before), amountOf(step.after));
    const auto isBetween = [&](RunIndex run) { return run > step.goodRun && run < step.badRun; };
    if (std::ranges::any_of(step.series->runs, isBetween))
        line += fmt::format(", somewhere in runs {} to {}", step.goodRun + 1, step.badRun);
    const std::string others = otherChangesBetween(history.runs[step.goodRun], history.runs[step.badRun]);
    return others.empty() ? line : line + "; " + others;
}

std::string indented(const std::vector<std::string>& lines, std::size_t most) {
    std::string text;
    for (std::size_t i = 0; i < std::min(lines.size(), most); ++i) text += "  " + lines[i] + '\n';
    return lines.size() > most ? text + fmt::format("  and {} more\n", lines.size() - most) : text;
}

std::string sectionsOf(std::string_view title, const LinesByRun& linesByRun, const History& history) {
    std::string text;
    for (const auto& [run, lines] : linesByRun)
        text += fmt::format("{} at {}\n{}", title, nameOfRun(history, run), indented(lines, kMostLinesOfARun));
    return text.empty() ? "" : text + '\n';
}

std::string devicesText(const History& history) {
    if (history.devices.size() < 2) return "";
    std::string text = "Each device is compared only with itself\n";
    for (int i = 0; i < std::ssize(history.devices); ++i)
        text += fmt::format("  device {}: {}\n", i, nameOfDevice(history, i));
    return text + '\n';
}

}  // namespace

std::string textOf(const History& history) {
    LinesByRun restarts, stepLines, pictureLines;
    std::vector<std::string> driftLines;
    const std::vector steps = stepsOf(history);
    for (int i = 0; i < std::ssize(history.groups); ++i) {
        if (history.groups[i].hasNewSettings)
            restarts[history.groups[i].runs.front()].push_back(nameOfGroup(history, i));
    }
    for (const StepFinding& step : steps) stepLines[step.run].push_back(stepLine(step, history));
    for (const Finding& drift : driftsOf(history)) {
        driftLines.push_back(fmt::format("{} over runs {} to {}", lineOf(drift, history), drift.series->runs.front(),
                                         drift.series->runs.back()));
    }
    for (const PictureChange& change : history.pictures) {
        const std::string note = noteOn(change, history);
        pictureLines[change.run].push_back(nameOfGroup(history, change.group) + (note.empty() ? "" : "; " + note));
    }
    return devicesText(history) + sectionsOf("New settings, whose figures start afresh,", restarts, history) +
           sectionsOf("Pictures changed", pictureLines, history) + sectionsOf("Steps", stepLines, history) +
           (driftLines.empty() ? "" : "Drift\n" + indented(driftLines, kMostDrifts) + '\n') +
           fmt::format("{}: {}, {}, {}\n", counted(history.runs.size(), "run"), counted(steps.size(), "step"),
                       counted(driftLines.size(), "drift"), counted(history.pictures.size(), "changed picture"));
}

}  // namespace skyproof::history
