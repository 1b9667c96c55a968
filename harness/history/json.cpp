#include "files/text.hpp"
#include "history/documents.hpp"
#include "history/findings.hpp"
#include "report/report_shapes.hpp"

namespace skyproof::history {

namespace {

constexpr int kHistoryVersion = 1;

/// Adds a field, unless it has no value.
void addText(serial::Json& object, const char* key, const std::string& text) {
    if (!text.empty()) object[key] = text;
}

serial::Json runJson(const Run& run) {
    serial::Json json{{"path", run.source.string()}};
    addText(json, "date", run.date);
    json["labels"] = serial::write(run.labels);
    return json;
}

serial::Json groupJson(const Group& group) {
    return {{"checkpoint", group.checkpoint}, {"device", group.device},       {"pacing", report::nameOf(group.pacing)},
            {"firstRun", group.runs.front()}, {"lastRun", group.runs.back()}, {"runs", group.runs.size()}};
}

serial::Json findingJson(const Finding& finding, const History& history) {
    serial::Json json{{"checkpoint", history.groups[finding.group].checkpoint}};
    if (const auto& pass = finding.series->pass)
        json.update({{"budget", pass->budget}, {"cache", report::nameOf(pass->cache)}});
    json.update({{"figure", finding.series->figure->name},
                 {"group", finding.group},
                 {"ratio", files::roundedTo(4, finding.ratio)}});
    return json;
}

serial::Json stepJson(const StepFinding& step, const History& history) {
    serial::Json json = findingJson(step, history);
    json.update({{"before", files::roundedTo(3, step.before)},
                 {"after", files::roundedTo(3, step.after)},
                 {"run", step.run},
                 {"goodRun", step.goodRun},
                 {"badRun", step.badRun}});
    addText(json, "commit", history.runs[step.run].commit());
    addText(json, "note", otherChangesBetween(history.runs[step.goodRun], history.runs[step.badRun]));
    return json;
}

serial::Json pictureJson(const PictureChange& change, const History& history) {
    serial::Json json{{"checkpoint", history.groups[change.group].checkpoint},
                      {"group", change.group},
                      {"run", change.run},
                      {"previousRun", change.previousRun}};
    addText(json, "commit", history.runs[change.run].commit());
    addText(json, "note", noteOn(change, history));
    return json;
}

}  // namespace

serial::Json jsonOf(const History& history) {
    serial::Json json{{"version", kHistoryVersion}};
    for (const char* list : {"steps", "drifts", "pictures", "groups", "devices", "runs"})
        json[list] = serial::Json::array();
    for (const StepFinding& step : stepsOf(history)) json["steps"].push_back(stepJson(step, history));
    for (const Finding& drift : driftsOf(history)) json["drifts"].push_back(findingJson(drift, history));
    for (const PictureChange& change : history.pictures) json["pictures"].push_back(pictureJson(change, history));
    for (const Group& group : history.groups) json["groups"].push_back(groupJson(group));
    for (const report::Device& device : history.devices) json["devices"].push_back(serial::write(device));
    for (const Run& run : history.runs) json["runs"].push_back(runJson(run));
    json["warnings"] = history.warnings;
    return json;
}

}  // namespace skyproof::history
