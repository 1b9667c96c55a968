#include <skyproof/error.hpp>

#include "cli/shared_options.hpp"
#include "files/files.hpp"
#include "run/console.hpp"
#include "survey/audit_output.hpp"
#include "survey/maps_in_data.hpp"

namespace skyproof::cli {
namespace {

std::vector<Map> mapsToCheck(const Arguments& arguments, const World& world) {
    std::vector<Map> maps;
    for (const std::string& name : arguments.all("--map")) {
        if (Map map = survey::findMapInData(world, name); std::ranges::count(maps, map) == 0)
            maps.push_back(std::move(map));
    }
    if (maps.empty()) maps = survey::mapsInData(world);
    if (maps.empty()) throw InputError(R"(the data has no map: no tile is in a folder World\Maps\NAME)");
    return maps;
}

Exit checkMaps(const Arguments& arguments) {
    constexpr std::size_t kMaxKnownBytes = 64 * files::kMebibyte;
    const auto knownFile = arguments.path("--known"), fileToWrite = arguments.path("--write-known");
    const survey::KnownProblems known(knownFile ? files::readText(*knownFile, kMaxKnownBytes) : "");

    const auto world = run::openWorld(manifest::dataFrom(pathsFrom(arguments)));
    const std::vector maps = mapsToCheck(arguments, *world);
    const survey::Audit audit = survey::auditMaps(*world, maps);
    if (fileToWrite) files::write(*fileToWrite, survey::knownProblemsText(audit));

    if (arguments.has("--json")) {
        run::printText(survey::auditJson(audit, known, maps, arguments.has("--files")));
    } else if (arguments.has("--files")) {
        for (const std::string& file : audit.files) run::print("{}\n", file);
        run::note(survey::auditText(audit, known) + survey::auditSummary(audit, known, maps));
    } else {
        run::print("{}{}\n", survey::auditText(audit, known), survey::auditSummary(audit, known, maps));
    }
    if (fileToWrite)
        run::note(
            fmt::format("Wrote {}. With --known, only other problems will fail the check.", fileToWrite->string()));
    return survey::countNewFailures(audit, known) == 0 ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command checkCommand() {
    const Options own{
        {"--map", "MAP", "A map's id or folder name; without it, every map that the data has tiles for", Count::Any},
        {"--known", "FILE", "Names and globs of files that may be missing or damaged, one to a line"},
        {"--write-known", "FILE", "Write that file from today's problems"},
        {"--files", "", "Print every file that the maps use"},
        {"--json", "", "Print one JSON document"},
    };
    return {"check",
            "Read all that a map refers to, and list what is missing, damaged or repaired; needs no GL",
            join({own, dataOptions()}),
            {{"Your map, over a client", "--data ~/wow/Data --overlay my-patch --map MyIsland"},
             {"Note the stock files that a runner with no client lacks", "--data my-patch --write-known known.txt"},
             {"On that runner, fail for any other", "--data my-patch --known known.txt"}},
            checkMaps};
}

}  // namespace skyproof::cli
