#include <future>

#include "cli/shared_options.hpp"
#include "compare/picture_file.hpp"
#include "query/state.hpp"
#include "run/console.hpp"
#include "run/problems.hpp"
#include "run/warnings.hpp"

namespace skyproof::cli {
namespace {

/// The files are written on another thread while the world is freed, since on a real map the two take about as long.
std::future<void> drawAndStartWriting(const Arguments& arguments) {
    const auto output = *arguments.path("--output");
    const auto depth = arguments.path("--depth");
    const run::DrawOptions options = drawOptionsFrom(arguments);
    const manifest::Manifest manifest = viewFrom(arguments);
    const manifest::Checkpoint& checkpoint = manifest.checkpoints.front();

    const auto world = run::openWorld(manifest.data);
    const run::RenderInputs view = run::resolve(*world, checkpoint);
    streaming::Preloader preloader(world->state().store);  // Decodes the place while the driver starts.
    run::preload(preloader, *world, checkpoint);
    run::HeadlessRenderer headless(world, options);
    Capture capture = headless.capture(view, {.depth = depth.has_value()});

    run::requireAssets(checkpoint, headless.renderer().missingAssets());
    run::tellProblems(headless.renderer().problems());
    for (const std::string& warning : run::warningsAbout(*world, view)) run::warn(warning);

    return std::async(std::launch::async, [output, depth, capture = std::move(capture)] {
        compare::writePng(output, capture.image);
        if (depth) compare::writePfm(*depth, capture.depth);
    });
}

Exit renderView(const Arguments& arguments) {
    drawAndStartWriting(arguments).get();
    return Exit::Passed;
}

}  // namespace

Command renderCommand() {
    const Options own{
        {"-o,--output", "FILE.png", "Where to write the picture", Count::Required},
        {"--depth", "FILE.pfm", "Also write each pixel's distance along the view axis, in yards; 0 is sky"},
    };
    return {"render",
            "Draw one view, once all of it has loaded",
            join({own, viewOptions(), drawOptions()}),
            {{"A checkpoint, at another hour", "suite.json abbey --time 21:30 -o night.png"},
             {"Any place in your own data",
              "--data ~/wow/Data --map 0 --position -8949.95,-132.49,90 --yaw 20 -o abbey.png"}},
            renderView};
}

}  // namespace skyproof::cli
