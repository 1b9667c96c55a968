// What the seeded trials of `skyproof sweep` share.
#pragma once

#include <array>
#include <random>

#include <skyproof/world.hpp>

#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "support/pictures.hpp"
#include "timing.hpp"
#include "world/coordinates.hpp"

namespace skyproof::bench {

using Words = std::vector<std::string>;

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

/// Over dry land, from `lowest` to `highest` yards up, and in no object.
inline WorldPoint randomPlace(const World& world, const Scene& scene, Random& random, double lowest, double highest) {
    const std::vector<TileKey> tiles = world.tiles(scene.map);
    for (;;) {
        const TileKey tile = random.oneOf(tiles);
        WorldPoint place{(32 - tile.y - random.between(0, 1)) * world::kTileYards,
                         (32 - tile.x - random.between(0, 1)) * world::kTileYards};
        const auto ground = world.groundHeightIn(scene, place);
        if (!ground || ground->value < 2) continue;
        place.z = ground->value + random.between(lowest, highest);
        if (world.objectsHolding(scene, place).empty()) return place;
    }
}

inline Pose guessAt(const Pose& truth, Random& random) {
    constexpr double kFurthestGuess = 15;
    const auto off = [&] { return Degrees{random.between(-kFurthestGuess, kFurthestGuess)}; };
    return {truth.yaw + off(), truth.pitch + off(), truth.fov + off()};
}

/// How a screenshot differs from the sweep's own pictures. The members are drawn at random in this order.
struct Degradation {
    explicit Degradation(Random& random)
        : sweepHour(random.between(9.5, 15)),
          hoursApart(random.between(1, 3)),
          shotHour(sweepHour + hoursApart * random.oneOf(std::array{-1, 1})),
          size(random.oneOf(std::array{"640x360", "800x600", "960x540", "1024x640"})),
          lacking(random.oneOf(
              std::array{R"(hide=["doodads"])", R"(hide=["buildings","clouds"])", "quality.doodadDistance=100"})),
          gamma(random.between(0.7, 1.4)),
          jpegQuality(int(random.between(50, 85))) {}

    void save(const Image& clean, const std::filesystem::path& file) const {
        files::write(file, test::jpegOf(test::withGamma(clean, gamma), jpegQuality));
    }

    double sweepHour, hoursApart, shotHour;
    std::string size, lacking;
    double gamma;
    int jpegQuality;
};

inline Words commandFor(const std::string& name, const std::string& map, WorldPoint eye, const Pose& pose, double hour,
                        const Words& more) {
    constexpr double kFullMoonDay = 15;
    Words words{SKYPROOF_PROGRAM,
                name,
                "--map",
                map,
                fmt::format("--position={},{},{}", eye.x, eye.y, eye.z),
                fmt::format("--yaw={}", pose.yaw.value),
                fmt::format("--pitch={}", pose.pitch.value),
                fmt::format("--fov={}", pose.fov.value),
                fmt::format("--game-time={}", (kFullMoonDay * 24 + hour) * 60)};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

}  // namespace skyproof::bench
