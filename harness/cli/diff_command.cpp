#include <array>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "cli/area_options.hpp"
#include "compare/comparison.hpp"
#include "compare/heat_map.hpp"
#include "compare/parallel.hpp"
#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "run/console.hpp"
#include "serial/write.hpp"

namespace skyproof::cli {
namespace {

compare::CompareOptions compareOptionsFrom(const Arguments& arguments) {
    compare::CompareOptions options{.selection = areaFrom(arguments).load()};
    compare::Tolerance& tolerance = options.tolerance;
    tolerance.exact = arguments.has("--exact");
    if (tolerance.exact && (arguments.has("--mean") || arguments.has("--window"))) {
        throw InputError("give --exact, or --mean and --window, but not both");
    }
    tolerance.mean = arguments.number("--mean", 0, 1).value_or(tolerance.mean);
    tolerance.window = arguments.number("--window", 0, 1).value_or(tolerance.window);
    const auto density =
        arguments.number("--ppd", compare::kMinPixelsPerDegree.value, compare::kMaxPixelsPerDegree.value);
    if (density) options.flip.pixelsPerDegree = {*density};
    return options;
}

void printAsJson(const compare::Diff& diff) {
    run::print("{}\n", serial::oneLine({{"identical", diff.identical},
                                        {"mean", diff.mean},
                                        {"max", diff.max},
                                        {"window", diff.window},
                                        {"pass", diff.pass}}));
}

void printAsText(const compare::Comparison& result) {
    const compare::Diff& diff = result.diff;
    std::string figures = diff.identical ? ": identical" : "";
    if (!result.errors.pixels.empty()) {
        figures = fmt::format(": mean {:.4f}, max {:.3f}, worst window {:.3f} at {},{}", diff.mean, diff.max,
                              diff.window, result.worstWindow.x, result.worstWindow.y);
    }
    run::print("{}{}\n", diff.pass ? "pass" : "fail", figures);
}

Exit diffPictures(const Arguments& arguments) {
    const compare::CompareOptions options = compareOptionsFrom(arguments);
    const auto heatMapFile = arguments.path("--heatmap");
    const std::array paths{*arguments.path("GOLDEN"), *arguments.path("TEST")};
    std::array<Image, 2> pictures;
    std::array<std::vector<std::uint8_t>, 2> alphas;
    compare::forEachIndex(2, [&](std::size_t i) {
        const files::Bytes content = files::read(paths[i], compare::kMaxPictureFileBytes);
        pictures[i] = compare::decodePicture(content, paths[i].string());
        alphas[i] = compare::decodeAlpha(content);
    });

    compare::Comparison result = compare::comparePictures(pictures[0], pictures[1], options);
    if (heatMapFile && pictures[0].size == pictures[1].size) {
        compare::writePng(*heatMapFile,
                          result.diff.identical ? Image(pictures[0].size) : compare::heatMap(result.errors));
    } else if (heatMapFile) {
        run::warn(
            fmt::format("{} is not written: pictures of different sizes have no heat map", heatMapFile->string()));
    }
    if (pictures[0].size == pictures[1].size && alphas[0] != alphas[1]) {
        result.diff.identical = false;
        result.diff.pass = result.diff.pass && !options.tolerance.exact;
        result.messages.emplace_back("the pictures differ in alpha, which FLIP does not look at");
    }
    arguments.has("--json") ? printAsJson(result.diff) : printAsText(result);
    for (const std::string& message : result.messages) run::note(message);
    return result.diff.pass ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command diffCommand() {
    const Options own{
        {"GOLDEN", "", "A PNG or a JPEG", Count::Required},
        {"TEST", "", "The picture to compare with it", Count::Required},
        {"--mean", "LIMIT", "The most that FLIP's mean may be; 0.03"},
        {"--window", "LIMIT", "The most that the worst 4x4 window's mean may be; 0.4"},
        {"--exact", "", "Pass only if every pixel is the same"},
        {"--ppd", "PIXELS", "Pixels in a degree of the viewer's sight; 67.02"},
        {"--heatmap", "FILE.png", "Write each pixel's error, from black to yellow"},
        {"--json", "", "Print the result as JSON"},
    };
    return {"diff",
            "Compare two pictures by FLIP, as run does",
            join({own, areaOptions()}),
            {{"See where two pictures differ", "golden/abbey.png abbey.png --heatmap heat.png"},
             {"Only the top half, for a script", "a.png b.png --region 0,0,1280,360 --json"}},
            diffPictures};
}

}  // namespace skyproof::cli
