#include "history/findings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skyproof::history {

namespace {

double sizeOf(const Finding& finding) {
    return std::abs(std::log(finding.ratio));
}

}  // namespace

std::vector<StepFinding> stepsOf(const History& history) {
    std::vector<StepFinding> steps;
    for (int group = 0; group < std::ssize(history.groups); ++group) {
        for (const Series& series : history.groups[group].series) {
            for (const Step& step : series.trend.steps) {
                steps.push_back({{group, &series, step.ratio()},
                                 step.before,
                                 step.after,
                                 series.runs[step.index],
                                 series.runs[step.earliest - 1],
                                 series.runs[step.latest]});
            }
        }
    }
    std::ranges::stable_sort(steps, {}, [](const StepFinding& step) { return std::pair(step.run, -sizeOf(step)); });
    return steps;
}

std::vector<Finding> driftsOf(const History& history) {
    std::vector<Finding> drifts;
    for (int group = 0; group < std::ssize(history.groups); ++group) {
        for (const Series& series : history.groups[group].series) {
            if (series.trend.drift) drifts.push_back({group, &series, *series.trend.drift});
        }
    }
    std::ranges::stable_sort(drifts, std::greater{}, sizeOf);
    return drifts;
}

std::string otherChangesBetween(const Run& earlier, const Run& later) {
    std::vector<std::string> changes;
    if (earlier.manifestHash != later.manifestHash) changes.emplace_back("the manifest changed");
    if (earlier.program != later.program) changes.push_back("skyproof became " + later.program);
    return fmt::format("{}", fmt::join(changes, ", and "));
}

std::string noteOn(const PictureChange& change, const History& history) {
    const bool startsGroup = history.groups[change.group].runs.front() == change.run;
    return change.explanation.empty() && startsGroup ? "its settings changed" : change.explanation;
}

std::string nameOfDevice(const History& history, int index) {
    const report::Device& device = history.devices[index];
    const auto differsOnlyIn = [&](std::string report::Device::* member) {
        return std::ranges::any_of(history.devices, [&](const report::Device& other) {
            return other.renderer == device.renderer && other.version == device.version &&
                   other.*member != device.*member;
        });
    };
    std::string name = device.version.empty() ? device.renderer : device.renderer + ", " + device.version;
    if (differsOnlyIn(&report::Device::deviceClass)) name += ", class " + device.deviceClass;
    if (differsOnlyIn(&report::Device::fingerprint)) name += ", fingerprint " + device.fingerprint;
    return name;
}

}  // namespace skyproof::history
