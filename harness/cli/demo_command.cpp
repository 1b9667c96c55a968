#include <skyproof/error.hpp>

#include "cli/command.hpp"
#include "demo/demo.hpp"
#include "files/files.hpp"
#include "run/console.hpp"

namespace skyproof::cli {
namespace {

constexpr std::string_view kDemoMarker = "skyproof-demo.txt";

/// The world's files have the names of the game's own, so writing them among someone's data would replace it.
void checkDemoFolder(const std::filesystem::path& folder, bool force) {
    std::error_code error;
    if (!std::filesystem::exists(folder, error)) return;
    if (!std::filesystem::is_directory(folder, error)) throw InputError(folder.string() + ": not a folder");
    if (force || std::filesystem::is_empty(folder, error) || files::isFile(folder / kDemoMarker)) return;
    throw InputError(folder.string() +
                     ": holds files that are not the demo world's. Name a new folder, or add --force to write among "
                     "them and replace any of the same names");
}

Exit runDemo(const Arguments& arguments) {
    const std::filesystem::path folder = *arguments.path("DIR");
    demo::Options options;
    options.tiles = arguments.integer("--tiles", 1, demo::Options::kMostTiles).value_or(options.tiles);
    checkDemoFolder(folder, arguments.has("--force"));
    files::write(folder / kDemoMarker, "`skyproof demo` wrote this world, and may write over it again.\n");
    demo::writeWorld(folder, options);
    run::print("Wrote the demo world to {}, with {} by {} tiles on map 0.\n", folder.string(), options.tiles,
               options.tiles);
    return Exit::Passed;
}

}  // namespace

Command demoCommand() {
    return {.name = "demo",
            .summary = "Write the demo world out as ordinary game files",
            .options = {{"DIR", "", "A new or empty folder, or one that this command wrote before", Count::Required},
                        {"--tiles", "N", "Make map 0 N by N tiles, up to 64 (default 8). A tile takes about 1 MB"},
                        {"--force", "", "Write into a folder that holds other files"}},
            .examples = {{"Get a world to edit", "my-world"}, {"Make a continent to fly over", "continent --tiles 32"}},
            .run = runDemo};
}

}  // namespace skyproof::cli
