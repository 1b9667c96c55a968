#include "cli/shared_options.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <skyproof/error.hpp>

#include "cli/gps.hpp"
#include "files/text.hpp"
#include "formats/grid.hpp"
#include "run/console.hpp"
#include "run/warnings.hpp"

namespace skyproof::cli {
namespace {

using Settings = std::vector<manifest::FieldOverride>;

constexpr int kMostWorkers = 256;

/// Adds a field override from a flag whose value is a number or a list of numbers.
void addNumbers(Settings& settings, const Arguments& arguments, const std::string& key, const std::string& field,
                std::string_view form, std::string_view separators = ",") {
    const auto numbers = arguments.numbers(key, form, separators);
    if (!numbers) return;
    const std::string json = fmt::format("{}", fmt::join(*numbers, ","));
    settings.push_back({field, numbers->size() == 1 ? json : "[" + json + "]", key});
}

void addGps(Settings& settings, const Arguments& arguments) {
    if (!arguments.has("--gps")) return;
    const std::optional reading = parseGps(*arguments.text("--gps"));
    if (!reading) arguments.refuse("--gps", R"(the output of a server's .gps, in quotes, with its "X: Y: Z:")");

    const auto& [x, y, z] = reading->position;
    settings.push_back({"position", fmt::format("[{},{},{}]", x, y, z), "--gps"});
    if (reading->map) settings.push_back({"map", std::to_string(unsigned(*reading->map)), "--gps"});
    if (reading->yaw) settings.push_back({"pose.yaw", fmt::format("{}", reading->yaw->value), "--gps"});
}

void addPlace(Settings& settings, const Arguments& arguments) {
    addGps(settings, arguments);
    if (const auto map = arguments.text("--map")) settings.push_back({"map", *map, "--map"});
    if (const auto position = arguments.coordinates("--position", "X,Y[,Z]")) {
        settings.push_back({"position", fmt::format("[{}]", fmt::join(*position, ",")), "--position"});
    }
    addNumbers(settings, arguments, "--above-ground", "aboveGround", "a number of yards");
    for (const std::string angle : {"yaw", "pitch", "fov"}) {
        addNumbers(settings, arguments, "--" + angle, "pose." + angle, "a number of degrees");
    }
}

void addTime(Settings& settings, const Arguments& arguments) {
    if (arguments.has("--game-time") && (arguments.has("--time") || arguments.has("--day"))) {
        throw InputError("give --game-time, or --time and --day, but not both");
    }
    addNumbers(settings, arguments, "--game-time", "gameTime", "a number of seconds");
    addNumbers(settings, arguments, "--day", "gameTime.day", "a whole number");
    if (const auto time = arguments.text("--time")) {
        // Many countries write half past six as 18.30.
        if (const auto hours = files::parseNumber(*time);
            hours && *hours > 0 && *hours < 24 && *hours != std::floor(*hours)) {
            run::note(
                fmt::format("--time {} is read as a number of hours, which is {}. For hours and minutes, write HH:MM.",
                            *time, run::clockText(Hour{*hours})));
        }
        settings.push_back({"gameTime.time", *time, "--time"});
        settings.push_back({"timeOfDay", "null", "--time"});
    }
}

Settings settingsFrom(const Arguments& arguments) {
    Settings settings;
    addPlace(settings, arguments);
    addTime(settings, arguments);
    addNumbers(settings, arguments, "--size", "size", "WxH", "xX,");
    if (arguments.has("--allow-missing")) settings.push_back({"missingAssets", "allow", "--allow-missing"});
    std::ranges::move(assignmentsFrom(arguments), std::back_inserter(settings));
    return settings;
}

DeviceChoice deviceFrom(const Arguments& arguments) {
    const std::string choice = arguments.text("--device").value_or("auto");
    if (choice == "auto") return DeviceKind::Auto;
    if (choice == "gpu") return DeviceKind::Gpu;
    if (choice == "software") return DeviceKind::Software;
    if (choice.empty() || choice.find_first_not_of("0123456789") != std::string::npos) {
        arguments.refuse("--device", "auto, gpu, software, or a number from `skyproof devices`");
    }
    return *arguments.integer("--device", 0, 1000);
}

}  // namespace

Options dataOptions() {
    return {
        {"--data", "PATH", "A folder of game files, a client's Data folder or an MPQ, in place of the manifest's",
         Count::Any},
        {"--overlay", "PATH", "More data, which wins over the rest", Count::Any},
    };
}

manifest::PathOverrides pathsFrom(const Arguments& arguments) {
    return {arguments.paths("--data"), arguments.paths("--overlay"), arguments.path("--golden")};
}

std::vector<manifest::FieldOverride> assignmentsFrom(const Arguments& arguments) {
    Settings settings;
    for (const std::string& assignment : arguments.all("--set")) {
        const std::size_t equals = assignment.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw InputError(fmt::format("--set {}: expected FIELD=JSON", assignment));
        }
        settings.push_back({assignment.substr(0, equals), assignment.substr(equals + 1), "--set"});
    }
    return settings;
}

Options viewOptions() {
    const Options view{
        {"MANIFEST", "", "A manifest to take the view from; flags win over it"},
        {"NAME", "", "One of its checkpoints"},
        {"--map", "MAP", "A map's id or folder name"},
        {"--position", "X,Y,Z", "The eye, in yards: north, west, up"},
        {"--gps", "TEXT", "The output of a server's .gps, as pasted; it sets the map, the position and the yaw"},
        {"--above-ground", "YARDS", "The eye's height over the terrain; --position is then X,Y"},
        {"--yaw", "DEGREES", "0 faces north, and 90 west"},
        {"--pitch", "DEGREES", "-90 to 90, positive up"},
        {"--fov", "DEGREES", "The vertical field of view"},
        {"--game-time", "SECONDS", "The game clock; a day is 1440"},
        {"--time", "HH:MM", "The time of day"},
        {"--day", "N", "The day, which sets the moons' phases; 15, the default with --time, has a full moon"},
        {"--size", "WxH", "The picture's size in pixels"},
        {"--allow-missing", "", "Draw on without files that are absent"},
        {"--set", "FIELD=JSON", "Any other checkpoint field, such as weather.cloud=0.8", Count::Any},
    };
    return join({view, dataOptions()});
}

manifest::Manifest viewFrom(const Arguments& arguments) {
    const auto file = arguments.path("MANIFEST");
    if (!file && !arguments.has("--set") && !arguments.has("--gps") &&
        !(arguments.has("--map") && arguments.has("--position"))) {
        throw InputError("say what to look at: MANIFEST NAME, or --map and --position, or --gps");
    }
    return manifest::loadView(file.value_or(""), arguments.text("NAME").value_or(""), settingsFrom(arguments),
                              pathsFrom(arguments));
}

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

Options drawOptions() {
    return {
        {"--device", "auto|gpu|software|N", "What to draw with; gpu never falls back to software"},
        {"--workers", "N", "Loader threads; they never change a pixel"},
        {"--shaders", "DIR", "A copy of shaders/ to use instead of the built-in one"},
    };
}

run::DrawOptions drawOptionsFrom(const Arguments& arguments) {
    return {deviceFrom(arguments),
            {.workers = arguments.integer("--workers", 1, kMostWorkers).value_or(0),
             .shaderFolder = arguments.path("--shaders").value_or(""),
             .capturesUploadOnDemand = true}};
}

}  // namespace skyproof::cli
