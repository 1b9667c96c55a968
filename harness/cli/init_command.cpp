#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "cli/shared_options.hpp"
#include "files/files.hpp"
#include "files/text.hpp"
#include "query/state.hpp"
#include "run/console.hpp"
#include "run/problems.hpp"
#include "run/warnings.hpp"
#include "streaming/planner.hpp"
#include "survey/audit.hpp"
#include "survey/starting_manifest.hpp"
#include "survey/viewpoints.hpp"
#include "world/map_files.hpp"

namespace skyproof::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kDefaultViewpoints = 6, kMostViewpoints = 1000;

std::vector<TileKey> tilesToSee(const Arguments& arguments, const World& world, const Map& map) {
    std::vector atHand = survey::tilesAtHand(world, map);
    const std::vector texts = arguments.all("--tiles");
    std::vector<TileKey> tiles;
    for (const std::string& text : texts) {
        if (text == "all") continue;
        const std::optional tile = tileNamed(text);
        if (!tile) throw InputError(fmt::format("--tiles {}: expected all, or X,Y with each from 0 to 63", text));
        if (std::ranges::count(atHand, *tile) == 0) {
            throw InputError(fmt::format("--tiles {}: the map has no {}", text, world::adtName(map, *tile).spelling()));
        }
        tiles.push_back(*tile);
    }
    return std::ranges::count(texts, "all") > 0 ? atHand : tiles;
}

/// The problems in the files that these viewpoints are drawn from.
std::vector<Problem> problemsInReach(const World& world, const Map& map,
                                     const std::vector<survey::Viewpoint>& viewpoints) {
    query::Lookup lookup = world.state().lookup();
    std::set<TileKey> tiles;
    for (const survey::Viewpoint& viewpoint : viewpoints) {
        const streaming::Plan plan = streaming::planTiles(*lookup.wdt(map), {viewpoint.eye}, streaming::Policy::of({}));
        tiles.insert(plan.drawn.begin(), plan.drawn.end());
    }
    std::vector<Problem> problems;
    for (const survey::Finding& finding : survey::auditTiles(world, map, {tiles.begin(), tiles.end()}).findings)
        problems.push_back(finding.problem);
    return problems;
}

/// Decides whether the manifest will allow missing or damaged files, and tells the user why.
survey::Allowances allowancesFor(std::vector<Problem> problems) {
    const std::vector missing = assets::filesWith(Problem::Kind::Missing, problems);
    const std::vector damaged = assets::filesWith(Problem::Kind::Damaged, problems);
    std::erase_if(problems, [](const Problem& problem) { return problem.kind == Problem::Kind::Missing; });
    run::tellProblems(problems);
    if (!missing.empty()) {
        run::warn(
            fmt::format("the data lacks {} of the map's files, such as {}, so the manifest allows missing assets; "
                        "`skyproof check` lists them",
                        missing.size(), missing.front()));
    }
    if (!damaged.empty()) {
        run::warn(
            fmt::format("{} of the map's files cannot be read, so the manifest allows damaged assets", damaged.size()));
    }
    return {!missing.empty(), !damaged.empty()};
}

Exit writeStartingManifest(const Arguments& arguments) {
    const fs::path output = *arguments.path("--output");
    if (files::isFile(output) && !arguments.has("--force")) {
        throw InputError(output.string() + " exists already; give --force to replace it");
    }
    const int count = arguments.integer("--count", 3, kMostViewpoints).value_or(kDefaultViewpoints);
    const manifest::Data data = manifest::dataFrom(pathsFrom(arguments));
    const auto world = run::openWorld(data);
    const Map map = world->findMap(*arguments.text("--map"));
    const std::vector mustSee = tilesToSee(arguments, *world, map);
    const std::vector viewpoints = survey::chooseViewpoints(*world, map, std::size_t(count), mustSee);

    survey::Allowances allowances = allowancesFor(problemsInReach(*world, map, viewpoints));
    allowances.missing |= arguments.has("--allow-missing");
    if (map.fixedHour) {
        run::warn(
            fmt::format("Map.dbc fixes this map's hour at {}, which is all that players see; the checkpoints set "
                        "timeOfDay to show other hours",
                        run::clockText(*map.fixedHour)));
    }

    files::write(output, survey::startingManifest(output, data, map, allowances, viewpoints));
    run::print("Wrote {0} checkpoints to {1}. Next: skyproof run {2}\n", viewpoints.size(), output.string(),
               files::shellWord(output));

    Exit exit = Exit::Passed;
    for (const TileKey tile : mustSee) {
        if (survey::sees(viewpoints, tile)) continue;
        run::warn(fmt::format("found no clear view of tile {},{}", tile.x, tile.y));
        exit = Exit::Failed;
    }
    return exit;
}

}  // namespace

Command initCommand() {
    const Options own{
        {"--map", "MAP", "A map's id or folder name", Count::Required},
        {"-o,--output", "FILE.json", "The manifest to write", Count::Required},
        {"--count", "N", "How many viewpoints to spread over the map; 6 by default"},
        {"--tiles", "X,Y|all", "Add viewpoints until this tile, or every tile, is seen", Count::Any},
        {"--allow-missing", "", "Let the checkpoints draw on without files that are absent"},
        {"--force", "", "Replace the file if it exists"},
    };
    return {"init",
            "Write a first manifest for a map, with viewpoints that look at something",
            join({own, dataOptions()}),
            {{"A few views of a continent", "--data ~/wow/Data --map 0 -o azeroth.json"},
             {"Every tile of your own map",
              "--data ~/wow/Data --overlay my-patch --map MyIsland --tiles all -o island.json"}},
            writeStartingManifest};
}

}  // namespace skyproof::cli
