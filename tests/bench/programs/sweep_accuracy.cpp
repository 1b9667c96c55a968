// Seeded trials of `skyproof sweep --refine` on the demo world. Each draws a screenshot from a random place and pose,
// degrades it, and has the program find the pose again from a wrong guess. docs/sweeps.md gives the method.

#include <nlohmann/json.hpp>

#include "demo/demo.hpp"
#include "support/files.hpp"
#include "sweep_trials.hpp"

namespace skyproof::bench {
namespace {

constexpr double kAngleTolerance = 0.25, kFovTolerance = 0.5;

struct Outcome {
    glm::dvec3 error{};  ///< Of yaw, pitch and the field of view.
    bool ambiguous = false;
    Cost cost;

    bool holds() const { return std::max(error.x, error.y) <= kAngleTolerance && error.z <= kFovTolerance; }
};

Outcome runTrial(const World& world, unsigned seed, const std::filesystem::path& folder) {
    Random random(seed);
    const WorldPoint eye = randomPlace(world, {world.findMap("0")}, random, 3, 40);
    const Pose truth{{random.between(0, 360)}, {random.between(-25, 10)}, {random.between(45, 75)}};
    const Pose guess = guessAt(truth, random);
    const Degradation worse(random);

    const std::string clean = folder / "clean.png", shot = folder / "shot.jpg";
    mustRun(commandFor("render", "0", eye, truth, worse.shotHour,
                       {"--size", worse.size, "--set", worse.lacking, "-o", clean}));
    worse.save(compare::readPicture(clean), shot);

    const test::Finished done = mustRun(commandFor("sweep", "0", eye, guess, worse.sweepHour,
                                                   {"--reference", shot, "--refine", "--json", "--out", folder}));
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
               worse.size, worse.lacking);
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
