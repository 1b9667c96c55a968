// Seeded trials of `skyproof sweep --refine` on the demo world. Each draws a screenshot from a random place and pose,
// degrades it, and has the program find the pose again from a wrong guess. docs/sweeps.md gives the method.

#include <array>
#include <random>

#include <nlohmann/json.hpp>

#include <skyproof/world.hpp>

#include "compare/picture_file.hpp"
#include "demo/demo.hpp"
#include "files/files.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "timing.hpp"
#include "world/coordinates.hpp"

namespace skyproof::bench {
namespace {

using Words = std::vector<std::string>;

constexpr double kFurthestGuess = 15, kAngleTolerance = 0.25, kFovTolerance = 0.5;

/// The standard fixes this engine's numbers, but not those of its distributions.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    double between(double least, double most) { return std::lerp(least, most, double(engine_()) / 4294967296.0); }
    template <typename Choices>
    auto oneOf(const Choices& choices) {
        return choices[engine_() % choices.size()];
    }

private:
    std::mt19937 engine_;
};

/// Over dry land, and in no object.
WorldPoint randomEye(const World& world, Random& random) {
    const Scene scene{world.findMap("0")};
    const std::vector<TileKey> tiles = world.tiles(scene.map);
    for (;;) {
        const TileKey tile = random.oneOf(tiles);
        WorldPoint eye{(32 - tile.y - random.between(0, 1)) * world::kTileYards,
                       (32 - tile.x - random.between(0, 1)) * world::kTileYards};
        const auto ground = world.groundHeight(scene.map, eye);
        if (!ground || ground->value < 2) continue;
        eye.z = ground->value + random.between(3, 40);
        if (world.objectsHolding(scene, eye).empty()) return eye;
    }
}

Words commandFor(const std::string& name, WorldPoint eye, const Pose& pose, double hour, const Words& more) {
    constexpr double kFullMoonDay = 15;
    Words words{SKYPROOF_PROGRAM,
                name,
                "--map",
                "0",
                fmt::format("--position={},{},{}", eye.x, eye.y, eye.z),
                fmt::format("--yaw={}", pose.yaw.value),
                fmt::format("--pitch={}", pose.pitch.value),
                fmt::format("--fov={}", pose.fov.value),
                fmt::format("--game-time={}", (kFullMoonDay * 24 + hour) * 60)};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

struct Outcome {
    glm::dvec3 error{};  ///< Of yaw, pitch and the field of view.
    bool ambiguous = false;
    Cost cost;

    bool holds() const { return std::max(error.x, error.y) <= kAngleTolerance && error.z <= kFovTolerance; }
};

Outcome runTrial(const World& world, unsigned seed, const std::filesystem::path& folder) {
    Random random(seed);
    const WorldPoint eye = randomEye(world, random);
    const Pose truth{{random.between(0, 360)}, {random.between(-25, 10)}, {random.between(45, 75)}};
    const auto off = [&] { return Degrees{random.between(-kFurthestGuess, kFurthestGuess)}; };
    const Pose guess{truth.yaw + off(), truth.pitch + off(), truth.fov + off()};
    const double hour = random.between(9.5, 15), shift = random.between(1, 3),
                 shotHour = hour + shift * random.oneOf(std::array{-1, 1});
    const std::string size = random.oneOf(std::array{"640x360", "800x600", "960x540", "1024x640"});
    const std::string lacking =
        random.oneOf(std::array{R"(hide=["doodads"])", R"(hide=["buildings","clouds"])", "quality.doodadDistance=100"});

    const std::string clean = folder / "clean.png", shot = folder / "shot.jpg";
    mustRun(commandFor("render", eye, truth, shotHour, {"--size", size, "--set", lacking, "-o", clean}));
    const Image faded = test::withGamma(compare::readPicture(clean), random.between(0.7, 1.4));
    files::write(shot, test::jpegOf(faded, int(random.between(50, 85))));

    const test::Finished done =
        mustRun(commandFor("sweep", eye, guess, hour, {"--reference", shot, "--refine", "--json", "--out", folder}));
    const auto result = nlohmann::json::parse(done.out);
    const auto errorIn = [&](const char* key, Degrees actual) {
        return std::abs(std::remainder(result["best"][key].get<double>() - actual.value, 360));
    };
    const Outcome outcome{{errorIn("yaw", truth.yaw), errorIn("pitch", truth.pitch), errorIn("fov", truth.fov)},
                          result["ambiguous"],
                          {done.wallTime, done.cpuTime}};
    fmt::print(stderr, "{:3} {} yaw {:6.3f} pitch {:6.3f} fov {:6.3f} score {:.3f}{} {} {} {}\n", seed,
               outcome.holds() ? "ok  " : "MISS", outcome.error.x, outcome.error.y, outcome.error.z,
               result["best"]["score"].get<double>(), outcome.ambiguous ? " (warned)" : "", describe(outcome.cost),
               size, lacking);
    return outcome;
}

void runTrials(const Words& arguments) {
    const int first = arguments.empty() ? 1 : std::stoi(arguments[0]);
    const int last = arguments.size() < 2 ? first + 49 : std::max(first, std::stoi(arguments[1]));
    const test::ScratchFolder scratch;
    const std::filesystem::path kept = arguments.size() < 3 ? scratch.path() : std::filesystem::path(arguments[2]);
    const World world({demo::cachedWorld()});

    int held = 0, silentMisses = 0;
    std::vector<double> angles, fovs;
    std::vector<Cost> costs;
    for (int seed = first; seed <= last; ++seed) {
        const Outcome outcome = runTrial(world, unsigned(seed), kept / std::to_string(seed));
        held += outcome.holds() ? 1 : 0;
        silentMisses += outcome.holds() || outcome.ambiguous ? 0 : 1;
        angles.push_back(std::max(outcome.error.x, outcome.error.y));
        fovs.push_back(outcome.error.z);
        costs.push_back(outcome.cost);
    }
    fmt::print(
        "| Poses found | {} of {}; {} missed without a warning | median error {:.3f} degrees, and {:.3f} of FOV |\n",
        held, costs.size(), silentMisses, medianOf(angles), medianOf(fovs));
    fmt::print("| A whole search | median {} | slowest {} |\n", describe(medianOf(costs)),
               describe(std::ranges::max(costs, {}, &Cost::wall)));
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 0, 3, "[FIRST_SEED [LAST_SEED [FOLDER_TO_KEEP]]]",
                                    skyproof::bench::runTrials);
}
