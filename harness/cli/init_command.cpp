#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "cli/shared_options.hpp"
#include "files/files.hpp"
#include "files/text.hpp"
#include "run/console.hpp"
#include "sweep/viewpoints.hpp"
#include "world/map_files.hpp"

namespace skyproof::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kDefaultViewpoints = 6, kMostViewpoints = 1000;

struct NamedHour {
    std::string_view name, time;
};

constexpr auto kStartingHours = std::to_array<NamedHour>({{"noon", "12:00"},
                                                          {"dusk", "18:15"},
                                                          {"night", "22:00"},
                                                          {"morning", "09:00"},
                                                          {"dawn", "06:30"},
                                                          {"afternoon", "15:30"}});

/// "32,48", or "32_48" as in a file's name.
std::optional<TileKey> tileNamed(std::string_view text) {
    const std::size_t split = text.find_first_of(",_");
    if (split == std::string_view::npos) return std::nullopt;
    const std::array numbers{files::parseNumber(text.substr(0, split)), files::parseNumber(text.substr(split + 1))};
    const auto isIndex = [](std::optional<double> n) {
        return n && *n == std::floor(*n) && *n >= 0 && *n < formats::kMapTiles;
    };
    if (!std::ranges::all_of(numbers, isIndex)) return std::nullopt;
    return TileKey{int(*numbers[0]), int(*numbers[1])};
}

std::vector<TileKey> tilesToSee(const Arguments& arguments, const World& world, const Map& map) {
    std::vector atHand = sweep::tilesAtHand(world, map);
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

std::string jsonText(const std::string& text) {
    try {
        return nlohmann::json(text).dump();
    } catch (const nlohmann::json::type_error&) {
        throw InputError(text + ": a manifest cannot hold this name, because it is not UTF-8");
    }
}

/// A manifest's paths count from its own folder.
std::string dataJson(const manifest::Data& data, const fs::path& manifestFile) {
    std::string list;
    for (const fs::path& root : data.roots) {
        const bool staysAsItIs = root.is_absolute() || root == manifest::kDemoWorld;
        const fs::path path = staysAsItIs ? root : fs::relative(root, fs::absolute(manifestFile).parent_path());
        list += (list.empty() ? "" : ", ") + jsonText(path.string());
    }
    return "[" + list + "]";
}

std::string checkpointsJson(const std::vector<sweep::Viewpoint>& viewpoints) {
    std::string list;
    std::map<std::string, int> uses;
    for (std::size_t i = 0; const sweep::Viewpoint& view : viewpoints) {
        const NamedHour& hour = kStartingHours[i++ % kStartingHours.size()];
        const TileKey tile = world::tileOf(view.eye);
        std::string name(sweep::kSubjectNames[std::size_t(view.kind)]);
        if (view.kind != sweep::SubjectKind::Room) name += fmt::format("-{}-{}", tile.x, tile.y);
        name += fmt::format("-{}", hour.name);
        if (const int use = ++uses[name]; use > 1) name += fmt::format("-{}", use);
        list += fmt::format(R"({}    {{"name": "{}", "position": [{}, {}, {}],
     "pose": {{"yaw": {}, "pitch": {}, "fov": {}}}, "gameTime": {{"time": "{}"}}}})",
                            list.empty() ? "" : ",\n", name, view.eye.x, view.eye.y, view.eye.z, view.pose.yaw.value,
                            view.pose.pitch.value, view.pose.fov.value, hour.time);
    }
    return list;
}

/// Written by hand, to be read and edited by people: a JSON library would give each number a line of its own.
std::string startingManifest(const std::string& data, const Map& map, bool allowsMissing,
                             const std::vector<sweep::Viewpoint>& viewpoints) {
    return fmt::format(R"({{
  "version": {},
  "data": {},
  "defaults": {{"map": {}, "size": [960, 540]{}}},
  "checkpoints": [
{}
  ]
}}
)",
                       manifest::kVersion, data, map.id ? std::to_string(unsigned(*map.id)) : jsonText(map.folder),
                       allowsMissing ? R"(, "missingAssets": "allow")" : "", checkpointsJson(viewpoints));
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
    const std::vector viewpoints = sweep::chooseViewpoints(*world, map, std::size_t(count), mustSee);

    const std::vector missing = world->missingFiles();
    if (!missing.empty()) {
        run::warn(fmt::format("the data lacks {} of the map's files, such as {}, so the manifest allows missing assets",
                              missing.size(), missing.front()));
    }
    const bool allowsMissing = !missing.empty() || arguments.has("--allow-missing");
    files::write(output, startingManifest(dataJson(data, output), map, allowsMissing, viewpoints));
    fmt::print("Wrote {0} checkpoints to {1}. Next: skyproof run {1}\n", viewpoints.size(), output.string());

    Exit exit = Exit::Passed;
    for (const TileKey tile : mustSee) {
        if (sweep::sees(viewpoints, tile)) continue;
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
