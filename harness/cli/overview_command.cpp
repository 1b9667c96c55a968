#include <fmt/format.h>

#include "assets/loader.hpp"
#include "cli/shared_options.hpp"
#include "compare/picture_file.hpp"
#include "run/console.hpp"
#include "run/problems.hpp"
#include "survey/overview.hpp"

namespace skyproof::cli {
namespace {

survey::TileRange tileRangeFrom(const Arguments& arguments, const std::vector<TileKey>& occupied) {
    const std::optional text = arguments.text("--tiles");
    if (!text) return survey::TileRange::around(occupied);
    const std::size_t colon = text->find(':');
    const std::optional first = tileNamed(text->substr(0, colon)), last = tileNamed(text->substr(colon + 1));
    if (!first || !last) arguments.refuse("--tiles", "X,Y or X,Y:X,Y, with each from 0 to 63");
    const auto range = survey::TileRange::around({*first, *last});
    if (std::ranges::none_of(occupied, [&](TileKey tile) { return range.contains(tile); })) {
        const auto [from, to] = survey::TileRange::around(occupied);
        arguments.refuse(
            "--tiles", fmt::format("tiles that the map has; they lie within {},{}:{},{}", from.x, from.y, to.x, to.y));
    }
    return range;
}

Exit writeOverview(const Arguments& arguments) {
    const auto output = *arguments.path("--output");
    const int pixelsPerTile = arguments.integer("--pixels-per-tile", 4, 4096).value_or(256);
    const run::DrawOptions options = drawOptionsFrom(arguments);
    std::vector<manifest::FieldOverride> fields{{"map", *arguments.text("--map"), "--map"},
                                                {"position", "[0,0,0]"},
                                                {"timeOfDay", arguments.text("--time").value_or("12:00"), "--time"}};
    if (arguments.has("--allow-missing")) fields.push_back({"missingAssets", "allow"});
    std::ranges::move(assignmentsFrom(arguments), std::back_inserter(fields));
    const manifest::Manifest manifest = manifest::loadView({}, "", fields, pathsFrom(arguments));

    const auto world = run::openWorld(manifest.data);
    const run::RenderInputs view = run::resolve(*world, manifest.checkpoints.front());
    const std::vector tiles = survey::occupiedTiles(*world, view.scene.map);
    if (tiles.empty())
        throw InputError(
            fmt::format("the map {} has nothing to draw; `skyproof check` says what it lacks", view.scene.map.folder));
    const survey::TileRange range = tileRangeFrom(arguments, tiles);
    if (const int most = compare::kMaxPictureSide / std::max(range.size().width, range.size().height);
        pixelsPerTile > most) {
        arguments.refuse("--pixels-per-tile",
                         fmt::format("at most {} for these tiles, since a picture's side is at most {}", most,
                                     compare::kMaxPictureSide));
    }

    run::HeadlessRenderer headless(world, options);
    const survey::Overview overview = survey::drawOverview(headless, view, range, tiles, pixelsPerTile);
    run::requireAssets(manifest.checkpoints.front(), assets::filesWith(Problem::Kind::Missing, overview.problems));
    run::tellProblems(overview.problems);
    compare::writePng(output, overview.image);
    run::print("Wrote tiles {},{}:{},{} to {}, {}x{} pixels.\n", range.first.x, range.first.y, range.last.x,
               range.last.y, output.string(), overview.image.size.width, overview.image.size.height);
    return Exit::Passed;
}

}  // namespace

Command overviewCommand() {
    const Options own{
        {"--map", "MAP", "A map's id or folder name", Count::Required},
        {"-o,--output", "FILE.png", "Where to write the picture", Count::Required},
        {"--tiles", "X,Y[:X,Y]", "One tile, or two opposite corners; without it, the whole map"},
        {"--pixels-per-tile", "N", "The scale; 256 by default"},
        {"--time", "HH:MM", "The time of day; noon by default"},
        {"--allow-missing", "", "Draw on without files that are absent"},
        {"--set", "FIELD=JSON", R"(A checkpoint field, such as hide=["doodads"])", Count::Any},
    };
    return {"overview",
            "Draw a map from straight above, north up",
            join({own, dataOptions(), drawOptions()}),
            {{"A whole map", "--data ~/wow/Data --overlay my-patch --map MyIsland -o island.png"},
             {"Four tiles in detail", "--map 0 --tiles 31,31:32,32 --pixels-per-tile 1024 -o vale.png"}},
            writeOverview};
}

}  // namespace skyproof::cli
