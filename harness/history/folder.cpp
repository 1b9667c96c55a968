#include <map>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "files/output_folder.hpp"
#include "files/text.hpp"
#include "history/documents.hpp"
#include "history/findings.hpp"
#include "report/page.hpp"
#include "run/run_folder.hpp"

namespace skyproof::history {

namespace {

serial::Json seriesJson(const Series& series) {
    std::vector<double> levels = series.trend.levels;
    for (double& level : levels) level = files::roundedTo(3, level);
    serial::Json json{{"figure", series.figure->name}, {"runs", series.runs}, {"values", series.values}};
    if (series.trend.levels != series.values) json["levels"] = levels;
    if (series.pass) json.update({{"budget", series.pass->budget}, {"cache", report::nameOf(series.pass->cache)}});
    return json;
}

/// Copies a run's capture, and gives the copy's name. Gives none if only the run's report was kept.
std::optional<std::string> copyCapture(const History& history, RunIndex index, const std::string& capture,
                                       const std::string& checkpoint, files::OutputFolder& out) {
    // Reports with other names share a folder, so the captures there are not known to be theirs.
    const std::filesystem::path& report = history.runs[index].file;
    if (capture.empty() || report.filename() != run::kReportName) return std::nullopt;
    const auto file = files::within(std::filesystem::absolute(report).parent_path(), capture);
    if (!files::isFile(file)) return std::nullopt;
    return out.write(fmt::format("pictures/{}/{}.png", checkpoint, index),
                     files::read(file, compare::kMaxPictureFileBytes));
}

/// Copies the pictures of each checkpoint's latest changes, and names them in the page's list of changes.
void addPictures(const History& history, serial::Json& changes, files::OutputFolder& out) {
    constexpr int kMostChangesShown = 20;  // A picture that differs in every run would otherwise be copied from each.
    std::map<std::string, int> shown;
    for (std::size_t i = history.pictures.size(); i-- > 0;) {
        const PictureChange& change = history.pictures[i];
        const std::string& name = history.groups[change.group].checkpoint;
        if (++shown[name] > kMostChangesShown) continue;
        const auto before = copyCapture(history, change.previousRun, change.previousCapture, name, out);
        const auto after = copyCapture(history, change.run, change.capture, name, out);
        if (before && after) changes[i].update({{"before", *before}, {"after", *after}});
    }
}

}  // namespace

void writeFolder(const History& history, const std::filesystem::path& folder) {
    if (files::OutputFolder::wouldDelete(folder, folder / run::kReportName))
        throw InputError(fmt::format("--out {} holds a run, which would be deleted; give another", folder.string()));
    files::OutputFolder out(folder);
    serial::Json data = jsonOf(history);
    out.write(kJsonName, serial::layOut(data));

    // The page's data is history.json with these additions, as harness/web/history_data.d.ts describes.
    for (int i = 0; i < std::ssize(history.devices); ++i) data["devices"][i]["name"] = nameOfDevice(history, i);
    for (std::size_t i = 0; i < history.groups.size(); ++i) {
        serial::Json& list = data["groups"][i]["series"] = serial::Json::array();
        for (const Series& series : history.groups[i].series) list.push_back(seriesJson(series));
    }
    addPictures(history, data["pictures"], out);
    out.write(kPageName,
              report::assemblePage(
                  {"history.js", "history_findings.js", "trend_chart.js", "address.js", "viewer.js", "dom.js"}, data));
}

}  // namespace skyproof::history
