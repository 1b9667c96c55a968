#include <algorithm>

#include <fmt/core.h>

#include "cli/area_options.hpp"
#include "cli/shared_options.hpp"
#include "files/files.hpp"
#include "run/console.hpp"
#include "run/problems.hpp"
#include "run/warnings.hpp"
#include "sweep/sweep.hpp"

namespace skyproof::cli {
namespace {

constexpr std::size_t kRankingRows = 5;
/// The range of --search-position. The starting eyes of a longer reach would be too far apart to find anything.
constexpr double kShortestReachYards = 0.1, kLongestReachYards = 100;

/// Takes the ranges out of the arguments. A plain number stays, and sets the view.
sweep::Grid takeGrid(Arguments& arguments) {
    const auto take = [&](std::string_view key) -> std::optional<sweep::Range> {
        if (arguments.text(key).value_or("").find(':') == std::string::npos) return std::nullopt;
        const std::vector<double> numbers = *arguments.numbers(key, "FROM:TO:STEP", ":");
        arguments.remove(key);
        return sweep::Range{numbers[0], numbers[1], numbers[2]};
    };
    const sweep::Grid grid{take("--yaw"), take("--pitch"), take("--fov"), take("--game-time"),
                           arguments.has("--relative")};
    grid.count();  // Refuses a bad grid before anything is read.
    return grid;
}

/// The checkpoint's reference, overridden by the flags. --reference also drops the old area and landmarks.
manifest::Reference referenceFrom(const Arguments& arguments, const manifest::Checkpoint& checkpoint) {
    manifest::Reference reference = checkpoint.reference.value_or(manifest::Reference{});
    if (const auto image = arguments.path("--reference")) {
        reference = {.image = *image};
    } else if (!reference.image.empty() && !files::isFile(reference.image)) {
        run::warn(fmt::format("the checkpoint's reference, {}, is not on this machine", reference.image.string()));
        reference = {};
    }
    reference.area = areaFrom(arguments, reference.area);
    if (const auto landmarks = arguments.path("--landmarks")) {
        reference.landmarksFile = *landmarks;
        reference.landmarks.clear();
    }
    if (reference.image.empty() && (arguments.has("--region") || arguments.has("--mask"))) {
        run::warn("--region and --mask have no effect without a reference screenshot");
    }
    return reference;
}

void printRanking(const sweep::Result& result) {
    const auto row = [](const std::string& rank, const sweep::Entry& entry) {
        const auto& [pose, gameTime] = entry.point;
        run::print("{:>7} {:8.4f} {:9.3f} {:8.3f} {:8.3f} {:10.7g}  {}\n", rank, *entry.score, pose.yaw.value,
                   pose.pitch.value, pose.fov.value, gameTime.value, entry.image);
    };
    run::print("{:>7} {:>8} {:>9} {:>8} {:>8} {:>10}  {}\n", "rank", "score", "yaw", "pitch", "fov", "game time",
               "picture");
    if (result.refined) row("refined", *result.best);
    const std::vector<std::size_t> ranking = result.ranking();
    for (std::size_t i = 0; i < std::min(ranking.size(), kRankingRows); ++i) {
        row(std::to_string(i + 1), result.poses[ranking[i]]);
    }
    if (result.best->eye) run::print("\n{}\n", result.moveOf(*result.best));
    run::print("\n{}\n", result.fieldsFor(*result.best));
}

Exit sweepView(const Arguments& typed) {
    Arguments arguments = typed;
    const sweep::Grid grid = takeGrid(arguments);
    const run::DrawOptions options = drawOptionsFrom(arguments);
    const manifest::Manifest manifest = viewFrom(arguments);
    const manifest::Checkpoint& checkpoint = manifest.checkpoints.front();
    const manifest::Reference reference = referenceFrom(arguments, checkpoint);
    sweep::Job job{.name = checkpoint.name,
                   .reference = reference.load(),
                   .referenceFile = reference.image,
                   .refine = arguments.has("--refine"),
                   .embedReference = arguments.has("--embed-references"),
                   .folder = arguments.path("--out").value_or("skyproof-out/sweep")};
    if (const auto yards = arguments.number("--search-position", kShortestReachYards, kLongestReachYards))
        job.eyeReach = Yards{*yards};

    const auto world = run::openWorld(manifest.data);
    run::RenderInputs view = run::resolve(*world, checkpoint);
    if (view.camera.orthographicYards)
        throw InputError("a sweep needs perspective; give --set pose.orthographicYards=null");
    job.camera = view.camera;
    job.points = grid.around({view.camera.pose, view.environment.gameTime});
    for (const std::string& warning : run::warningsAbout(*world, view)) run::warn(warning);

    run::HeadlessRenderer headless(world, options);
    const sweep::Result result = sweep::sweep(job, [&](const Camera& camera, GameTime time, sweep::DrawRequest wanted) {
        view.camera = camera;
        view.focus = {checkpoint.focus.value_or(camera.eye)};
        view.environment.gameTime = time;
        view.scene.hidden = checkpoint.scene.hidden;
        if (wanted.withoutDoodads) view.scene.hidden.insert(Layer::Doodads);
        Capture drawn = headless.capture(view, {.depth = wanted.depth});
        run::requireAssets(checkpoint, headless.renderer().missingAssets());
        return drawn;
    });

    run::tellProblems(headless.renderer().problems());
    if (arguments.has("--json")) {
        run::printText(sweep::toJson(result));
    } else if (result.best) {
        printRanking(result);
    }
    if (job.eyeReach && checkpoint.aboveGround)
        run::note(R"(This position has a height, so it replaces "aboveGround".)");
    if (!result.doubt.empty()) run::warn(result.doubt);
    run::note(fmt::format("Poses drawn: {}. See {}", result.poses.size(), (job.folder / sweep::kPageName).string()));
    return Exit::Passed;
}

}  // namespace

Command sweepCommand() {
    const Options own{
        {"--yaw", "FROM:TO:STEP", "Degrees, both ends included; a plain number sets the view"},
        {"--pitch", "FROM:TO:STEP", "Likewise"},
        {"--fov", "FROM:TO:STEP", "Likewise"},
        {"--game-time", "FROM:TO:STEP", "Likewise, in seconds on the game clock"},
        {"--relative", "", "The ranges are offsets from the view"},
        {"--reference", "IMAGE", "A screenshot to rank the poses against, in place of the checkpoint's"},
        {"--landmarks", "FILE.json", R"(Rank by points too: [{"world": [x, y, z], "pixel": [x, y]}])"},
        {"--refine", "", "Search on from the grid's best, up to 20 degrees further"},
        {"--search-position", "YARDS",
         "With --refine, also move the eye, up to this far; 20 suits a third-person screenshot"},
        {"--embed-references", "", "Copy the screenshot into the folder; otherwise the page links to it"},
        {"--out", "DIR", "Where to write; skyproof-out/sweep"},
        {"--json", "", "Print sweep.json"},
    };
    return {
        "sweep",
        "Draw a grid of poses, and find the one that a screenshot was taken with",
        join({viewOptions(), own, areaOptions(), drawOptions()}),
        {{"Find a screenshot's pose, from a guess", "suite.json abbey --reference shot.jpg --refine"},
         {"The same, with no idea of the direction", "suite.json abbey --yaw 0:330:30 --reference shot.jpg --refine"},
         {"A third-person screenshot, from where the character stood",
          "suite.json abbey --reference shot.jpg --refine --search-position 20"},
         {"A contact sheet of the views nearby", "suite.json abbey --relative --yaw -20:20:10 --pitch -10:10:10"}},
        sweepView};
}

}  // namespace skyproof::cli
