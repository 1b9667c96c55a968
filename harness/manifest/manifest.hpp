// A validated manifest, with its defaults applied and its paths resolved for use from the working folder.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skyproof/capture.hpp>
#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>
#include <skyproof/streaming.hpp>

#include "compare/comparison.hpp"
#include "compare/reference.hpp"

namespace skyproof::manifest {

inline constexpr int kVersion = 1;
inline constexpr std::size_t kMaxCheckpoints = 100'000;
inline constexpr std::size_t kMaxNameLength = 120;
inline constexpr int kMaxFrames = 100'000;  ///< Limits a flight, and also the settled frames after it.
inline constexpr double kMaxCoordinate = 100'000;
inline constexpr double kMaxYaw = 36'000;
inline constexpr std::size_t kMaxItems = 10'000;  ///< In one list.
inline constexpr Degrees kSteepestPitch{90}, kNarrowestFov{1}, kWidestFov{179};

/// The root that stands for the generated world.
inline constexpr std::string_view kDemoWorld = "builtin:demo";

struct Data {
    std::vector<std::filesystem::path> roots{kDemoWorld};  ///< Later roots override earlier ones.
    bool named = false;  ///< False if no root was named, so the demo world is used by default.
};

struct NamedBudget {
    std::string name = "normal";
    Budget budget;
    std::optional<Quality> quality;  ///< Replaces each checkpoint's own.
    std::string qualityName;         ///< The preset's name, or for any other quality the budget's.
};

enum class Cache { Cold, Warm };
inline constexpr auto kCacheNames = std::to_array<std::string_view>({"cold", "warm"});

/// A measurement that a `Limit` can cap. `Pop` is a flight's, and the others are each load pass's.
enum class Measure { P95Ms, SettledP95Ms, GpuP95Ms, MaxHitchMs, FramesToSettle, Draws, Triangles, MissingTiles, Pop };
inline constexpr auto kMeasureNames = std::to_array<std::string_view>(
    {"p95Ms", "settledP95Ms", "gpuP95Ms", "maxHitchMs", "framesToSettle", "draws", "triangles", "missingTiles", "pop"});

/// Upper limits for the load passes that match the budget, the cache and the device class, where those are given.
struct Limit {
    std::optional<std::string> budget, device;
    std::optional<Cache> cache;
    std::map<Measure, double> ceilings;
};

/// The camera's direction. An explicit yaw or pitch overrides the one that `lookAt` implies.
struct Aim {
    std::optional<Degrees> yaw, pitch;
    std::optional<WorldPoint> lookAt;
    Degrees fov{60};
    std::optional<Yards> orthographicYards;
    bool statesFov = false;
};

/// A point of a flight. Between the points that state a pose or a weather, each changes steadily.
struct Waypoint {
    WorldPoint position;
    std::optional<Aim> aim;  ///< What it leaves out is the checkpoint's.
    std::optional<Weather> weather;
};

/// A camera flight through `points` that ends at the checkpoint's eye.
struct Path {
    std::vector<Waypoint> points;
    double yardsPerSecond = 0;
    double fps = 30;
    bool smoothing = false;  ///< Whether sky smoothing is on until the flight arrives.
    int keyframes = 0;

    /// The flight's length in whole frames. It is a double because it may overflow any integer.
    double framesTo(const WorldPoint& eye) const;
};

/// The part of a picture that is compared.
struct Area {
    std::optional<compare::Region> region;
    std::filesystem::path mask;  ///< Empty if there is no mask.

    compare::Selection load() const;
};

/// A screenshot from the original client.
struct Reference {
    std::filesystem::path image;  ///< Empty where there are only landmarks.
    Area area;
    std::filesystem::path landmarksFile;  ///< Landmarks are in a file, or in the manifest itself.
    std::vector<compare::Landmark> landmarks;
    std::optional<double> maxScore;

    /// Whether the screenshot is missing here. Screenshots may be private, and exist on some machines only.
    bool isAbsent() const;
    compare::Reference load() const;
};

struct WrittenEntity : Entity {
    std::optional<Yards> aboveGround;  ///< With it, the position's z is not known yet.
};

struct Checkpoint {
    std::string name, description;
    std::vector<std::string> tags;

    std::string map;      ///< A map id or folder name, as `World::findMap` takes it.
    WorldPoint position;  ///< With `aboveGround`, its z is not known yet.
    std::optional<Yards> aboveGround;
    Aim aim;
    Size size{1280, 720};
    bool statesSize = false;  ///< If false, another renderer's picture may have any size.
    std::optional<WorldPoint> focus;
    Environment environment;
    Scene scene;  ///< Without its map and its entities, which `run::resolve` fills in.
    /// Never null. Checkpoints that inherit the default entities share one list, which may be long.
    std::shared_ptr<const std::vector<WrittenEntity>> entities = std::make_shared<std::vector<WrittenEntity>>();
    std::vector<std::string> mayBeMissing;  ///< Globs of the world's file names.

    compare::Tolerance tolerance{.automatic = true};
    Area area;
    std::optional<Reference> reference;

    int settledFrames = 30;
    std::vector<Limit> limits;
    std::optional<Path> path;
    std::vector<std::string> budgets;  ///< The budgets that are for its quality. Empty if all are.

    /// A hash of the fields that say what is drawn and timed, as the manifest and --set give them.
    Fingerprint settings{};

    bool isTimedUnder(const NamedBudget& budget) const;
    /// The name of a keyframe's golden and pictures, such as "river.key1" for index 0.
    std::string keyframeName(int index) const;
    /// The names of its goldens: its own, and then its keyframes'.
    std::vector<std::string> goldenNames() const;
};

struct Manifest {
    std::filesystem::path file;  ///< Empty for a view that flags alone describe.
    Fingerprint fingerprint{};   ///< A hash of the file's content, ignoring its formatting, and of every --set.
    Data data;
    std::filesystem::path golden;
    std::vector<NamedBudget> budgets{NamedBudget{}};
    std::vector<Checkpoint> checkpoints;
};

/// Whether `name` is valid for a checkpoint, a budget or a device class. A valid name is safe as a file name.
bool isValidName(std::string_view name);

}  // namespace skyproof::manifest
