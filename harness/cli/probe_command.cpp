#include <algorithm>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "cli/shared_options.hpp"
#include "run/console.hpp"
#include "run/problems.hpp"
#include "run/warnings.hpp"
#include "survey/probe.hpp"
#include "world/map_files.hpp"

namespace skyproof::cli {
namespace {

bool givesOtherCoordinates(const Arguments& arguments) {
    const int given = int(arguments.has("--placement")) + int(arguments.has("--tile"));
    if (given + int(arguments.has("--position") || arguments.has("--gps")) > 1) {
        throw InputError("give only one of --position, --gps, --placement and --tile");
    }
    return given > 0;
}

/// Adds a placeholder --position. Converting --placement or --tile needs the map, so the view must be read first.
Arguments withAnyPosition(Arguments arguments) {
    arguments.add("--position", {arguments.has("--above-ground") ? "0,0" : "0,0,0"});
    return arguments;
}

WorldPoint positionOnGrid(const Arguments& arguments, const World& world, const Map& map) {
    const std::vector numbers = *arguments.coordinates("--tile", "X,Y[,Z]");
    const bool hasHeight = numbers.size() == 3;
    if (std::min(numbers[0], numbers[1]) < 0 || std::max(numbers[0], numbers[1]) > formats::kMapTiles) {
        arguments.refuse("--tile", "tile numbers from 0 to 64");
    }
    WorldPoint point = world::worldFromGrid({numbers[0], numbers[1]});
    point.z = hasHeight ? numbers[2] : world.groundHeight(map, point).value_or(Yards{}).value;
    return point;
}

WorldPoint convertedPosition(const Arguments& arguments, const World& world, const Map& map) {
    const std::optional stored = arguments.coordinates("--placement", "X,Y,Z");
    const WorldPoint point =
        stored ? world::worldFromPlacement({(*stored)[0], (*stored)[1], (*stored)[2]}, survey::originOf(world, map))
               : positionOnGrid(arguments, world, map);
    if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > manifest::kMaxCoordinate) {
        arguments.refuse(stored ? "--placement" : "--tile", "a place within 100,000 yards of the map's centre");
    }
    return point;
}

/// The pixel that holds the point which --pixel gives.
std::optional<glm::ivec2> pixelFrom(const Arguments& arguments, Size size) {
    const std::optional numbers = arguments.numbers("--pixel", "X,Y");
    if (!numbers) return std::nullopt;
    const double x = (*numbers)[0], y = (*numbers)[1];
    if (!(x >= 0 && x < size.width && y >= 0 && y < size.height)) {
        arguments.refuse("--pixel", fmt::format("a pixel of the {}x{} view, from 0,0 at the top left to {},{}",
                                                size.width, size.height, size.width - 1, size.height - 1));
    }
    return glm::ivec2(x, y);
}

Exit probeView(const Arguments& arguments) {
    const bool converts = givesOtherCoordinates(arguments);
    const manifest::Manifest manifest = viewFrom(converts ? withAnyPosition(arguments) : arguments);
    const auto world = run::openWorld(manifest.data);
    manifest::Checkpoint checkpoint = manifest.checkpoints.front();
    if (converts) checkpoint.position = convertedPosition(arguments, *world, world->findMap(checkpoint.map));

    const run::RenderInputs view = run::resolve(*world, checkpoint);
    const survey::Probe found = survey::probe(*world, view, pixelFrom(arguments, view.camera.size));
    for (const std::string& warning : run::warningsAbout(*world, view)) run::warn(warning);
    run::tellProblems(world->problems());
    run::printText(arguments.has("--json") ? survey::probeJson(found) : survey::probeText(found));
    return Exit::Passed;
}

}  // namespace

Command probeCommand() {
    const Options own{
        {"--placement", "X,Y,Z", "The eye as map editors and ADT files give it: east, up, south of the map's corner"},
        {"--tile", "X,Y[,Z]",
         "The eye in tiles, numbered as in an ADT's name, with fractions; on the ground without Z"},
        {"--pixel", "X,Y", "Also tell what this pixel of the view shows, and where that is in the world"},
        {"--json", "", "Print one JSON document"},
    };
    return {"probe",
            "Tell what the world has at a place and a time: ground, light, sky, and what is in the way",
            join({viewOptions(), own}),
            {{"Why does this checkpoint look wrong?", "suite.json abbey"},
             {"What is at this pixel of its picture?", "suite.json abbey --pixel 640,400"},
             {"Which tile holds a server position?", "--data ~/wow/Data --map 0 --position -8949.95,-132.49,83.53"},
             {"Where is the middle of tile 32_48?", "--data ~/wow/Data --map 0 --tile 32.5,48.5 --json"}},
            probeView};
}

}  // namespace skyproof::cli
