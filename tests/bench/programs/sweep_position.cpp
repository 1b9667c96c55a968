// Seeded trials of `skyproof sweep --refine --search-position`. Each draws a screenshot, degrades it, and has the
// program find the eye and the pose again from a wrong position and a wrong guess. docs/sweeps.md gives the method.

#include <nlohmann/json.hpp>

#include "demo/demo.hpp"
#include "support/files.hpp"
#include "sweep_trials.hpp"

namespace skyproof::bench {
namespace {

constexpr double kFurthestYards = 15, kYardsTolerance = 0.5, kDegreesTolerance = 0.5;

struct Stage {
    std::string map = "0";
    std::vector<std::filesystem::path> data;
};

/// Where a screenshot is taken, and the position that the sweep is given.
struct Shot {
    WorldPoint eye, given;
    Pose pose;
};

/// The client's camera, behind a character whose feet are the given position.
Shot behindACharacter(const World& world, const Scene& scene, Random& random) {
    const WorldPoint feet = randomPlace(world, scene, random, 0, 0);
    const Pose pose{{random.between(0, 360)}, {random.between(-30, -5)}, {random.between(45, 75)}};
    const double pivotYards = random.between(1.2, 2.6), zoomYards = random.between(3, kFurthestYards);
    return {feet + glm::dvec3(0, 0, pivotYards) + pose.forward() * -zoomYards, feet, pose};
}

/// A camera in the air, and a given position that is off in any direction.
Shot offAnyWay(const World& world, const Scene& scene, Random& random) {
    const WorldPoint eye = randomPlace(world, scene, random, 3, 40);
    const Pose pose{{random.between(0, 360)}, {random.between(-25, 10)}, {random.between(45, 75)}};
    const Pose way{{random.between(0, 360)}, degreesFromRadians(std::asin(random.between(-1, 1)))};
    return {eye, eye + way.forward() * random.between(3, kFurthestYards), pose};
}

Shot randomShot(const World& world, const Scene& scene, Random& random, bool thirdPerson) {
    const auto isClear = [&](const WorldPoint& point, double yardsUp) {
        const auto ground = world.groundHeightIn(scene, point);
        return ground && point.z >= ground->value + yardsUp && world.objectsHolding(scene, point).empty();
    };
    for (;;) {
        const Shot shot = thirdPerson ? behindACharacter(world, scene, random) : offAnyWay(world, scene, random);
        if (glm::length(shot.eye - shot.given) <= kFurthestYards && isClear(shot.eye, 1) && isClear(shot.given, 0))
            return shot;
    }
}

/// Paints busy blocks where the game has the character, the action bars, the chat, the portrait and the minimap.
Image withInterface(Image picture, unsigned seed) {
    constexpr int kBlockPixels = 6;
    const Image colours = test::noisePicture(picture.size, seed);
    const glm::dvec2 size(picture.size.width, picture.size.height);
    for (const auto& [left, top, right, bottom] : {std::array{0.47, 0.47, 0.53, 0.72},
                                                   {0.15, 0.92, 0.85, 1.0},
                                                   {0.01, 0.72, 0.24, 0.88},
                                                   {0.01, 0.02, 0.17, 0.11},
                                                   {0.88, 0.02, 0.99, 0.21}}) {
        for (int y = int(top * size.y); y < int(bottom * size.y); ++y) {
            for (int x = int(left * size.x); x < int(right * size.x); ++x)
                picture.at(x, y) = colours.at(x / kBlockPixels, y / kBlockPixels);
        }
    }
    return picture;
}

struct Outcome {
    double yards = 0, degrees = 0;  ///< The eye's error, and the largest of those in yaw, pitch and field of view.
    bool warned = false;
    Cost cost;

    bool holds() const { return yards <= kYardsTolerance && degrees <= kDegreesTolerance; }
};

Outcome runTrial(const Stage& stage, const World& world, unsigned seed, const std::filesystem::path& folder) {
    Random random(seed);
    Scene scene{world.findMap(stage.map)};
    scene.allowsDamage = true;
    const bool thirdPerson = seed % 2 == 1;
    const Shot shot = randomShot(world, scene, random, thirdPerson);
    const Pose guess = guessAt(shot.pose, random);
    const Degradation worse(random);
    const auto run = [&](const std::string& name, WorldPoint eye, const Pose& pose, double hour, Words more) {
        // A published map may fix its hour, and may lack files.
        more.insert(more.end(),
                    {"--set", fmt::format("timeOfDay={}", hour), "--allow-missing", "--set", "damagedAssets=allow"});
        for (const std::filesystem::path& root : stage.data) more.insert(more.end(), {"--data", root});
        return mustRun(commandFor(name, stage.map, eye, pose, hour, more));
    };

    const std::string clean = folder / "clean.png", file = folder / "shot.jpg";
    run("render", shot.eye, shot.pose, worse.shotHour, {"--size", worse.size, "--set", worse.lacking, "-o", clean});
    worse.save(withInterface(compare::readPicture(clean), seed), file);
    const test::Finished done =
        run("sweep", shot.given, guess, worse.sweepHour,
            {"--reference", file, "--refine", "--search-position", "20", "--json", "--out", folder});

    const auto result = nlohmann::json::parse(done.out);
    const nlohmann::json &best = result["best"], &position = best["position"];
    const auto errorIn = [&](const char* key, Degrees actual) {
        return std::abs(std::remainder(best[key].get<double>() - actual.value, 360));
    };
    const Outcome outcome{
        glm::length(WorldPoint{position[0], position[1], position[2]} - shot.eye),
        std::max({errorIn("yaw", shot.pose.yaw), errorIn("pitch", shot.pose.pitch), errorIn("fov", shot.pose.fov)}),
        result["ambiguous"],
        {done.wallTime, done.cpuTime}};
    fmt::print(stderr, "{:4} {} {:6.3f} yards {:6.3f} degrees{}, from {:4.1f} yards {}; {} {} {}\n", seed,
               outcome.holds() ? "ok  " : "MISS", outcome.yards, outcome.degrees, outcome.warned ? " (warned)" : "",
               glm::length(shot.eye - shot.given), thirdPerson ? "behind" : "off", describe(outcome.cost), worse.size,
               worse.lacking);
    return outcome;
}

void runTrials(const Words& arguments) {
    const int first = arguments.empty() ? 1001 : std::stoi(arguments[0]);
    const int last = arguments.size() < 2 ? first + 49 : std::max(first, std::stoi(arguments[1]));
    const test::ScratchFolder scratch;
    const std::filesystem::path kept = arguments.size() < 3 ? scratch.path() : std::filesystem::path(arguments[2]);
    const Stage stage = arguments.size() < 5 ? Stage{.data = {demo::cachedWorld()}}
                                             : Stage{arguments[3], {arguments.begin() + 4, arguments.end()}};
    if (arguments.size() == 4) throw std::runtime_error("a MAP needs its DATA");
    const World world(stage.data);

    int held = 0, silentMisses = 0, needlessWarnings = 0;
    std::vector<double> yards, degrees;
    std::vector<Cost> costs;
    for (int seed = first; seed <= last; ++seed) {
        const Outcome outcome = runTrial(stage, world, unsigned(seed), kept / std::to_string(seed));
        held += int(outcome.holds());
        silentMisses += int(!outcome.holds() && !outcome.warned);
        needlessWarnings += int(outcome.holds() && outcome.warned);
        yards.push_back(outcome.yards);
        degrees.push_back(outcome.degrees);
        costs.push_back(outcome.cost);
    }
    fmt::print(
        "| Eyes found | {} of {}; {} missed without a warning, {} found with one | median error {:.3f} yards and "
        "{:.3f} degrees |\n",
        held, costs.size(), silentMisses, needlessWarnings, medianOf(yards), medianOf(degrees));
    fmt::print("| A whole search | median {} | slowest {} |\n", describe(medianOf(costs)),
               describe(std::ranges::max(costs, {}, &Cost::wall)));
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 0, argc, "[FIRST_SEED [LAST_SEED [FOLDER_TO_KEEP [MAP DATA...]]]]",
                                    skyproof::bench::runTrials);
}
