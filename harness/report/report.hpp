// What a run found, as plain values. Members are named as in report.json, and files as from the run folder.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/scene.hpp>
#include <skyproof/streaming.hpp>

#include "compare/comparison.hpp"
#include "manifest/manifest.hpp"
#include "serial/write.hpp"

namespace skyproof::report {

inline constexpr int kReportVersion = 1;

enum class Status { Pass, Fail, New, Error };
enum class RunStatus { Pass, Fail, Incomplete };
enum class Timing { None, Pass, Fail, Inconclusive };

enum class Change {
    Moved,
    Turned,
    Scaled,
    Gone,
    New,
    File,     ///< The asset's own file has other content.
    Texture,  ///< The asset is a texture, with other content or newly in use.
    Camera,
    Time,
    Fog,
    Light,
    Sky,       ///< The place or the look of something in it, such as a moon's phase or the clouds' density.
    Setting,   ///< Another field of the checkpoint, such as its quality or an entity's animation.
    Renderer,  ///< The asset is a shader with other code. With no asset, the pixels are unexplained.
    Unknown,   ///< The golden has no record to compare with.
};

inline constexpr auto kStatusNames = std::to_array<std::string_view>({"pass", "fail", "new", "error"});
inline constexpr auto kRunStatusNames = std::to_array<std::string_view>({"pass", "fail", "incomplete"});
inline constexpr auto kTimingNames = std::to_array<std::string_view>({"none", "pass", "fail", "inconclusive"});
inline constexpr auto kPacingNames = std::to_array<std::string_view>({"lockstep", "realtime"});
inline constexpr auto kChangeNames =
    std::to_array<std::string_view>({"moved", "turned", "scaled", "gone", "new", "file", "texture", "camera", "time",
                                     "fog", "light", "sky", "setting", "renderer", "unknown"});

using skyproof::nameOf;
constexpr std::string_view nameOf(Status status) {
    return kStatusNames.at(std::size_t(status));
}
constexpr std::string_view nameOf(RunStatus status) {
    return kRunStatusNames.at(std::size_t(status));
}
constexpr std::string_view nameOf(Timing timing) {
    return kTimingNames.at(std::size_t(timing));
}
constexpr std::string_view nameOf(Pacing pacing) {
    return kPacingNames.at(std::size_t(pacing));
}
constexpr std::string_view nameOf(Change change) {
    return kChangeNames.at(std::size_t(change));
}
constexpr std::string_view nameOf(manifest::Cache cache) {
    return manifest::kCacheNames.at(std::size_t(cache));
}

/// Such as "tight cold", for a pass or a comparison of one.
std::string labelOf(const auto& pass) {
    return pass.budget + ' ' + std::string(nameOf(pass.cache));
}

struct Device {
    std::string vendor, renderer, version;
    bool software = false;
    std::string deviceClass;  ///< "class" in JSON.
    std::string fingerprint;  ///< See `skyproof::Device`.

    friend bool operator==(const Device&, const Device&) = default;
};

/// See `FrameStats`.
struct Frame {
    double ms = 0, streamMs = 0, waitMs = 0, poolMs = 0;
    std::optional<double> gpuMs;
    std::size_t uploadBytes = 0;
    int attaches = 0;
    int draws = 0;
    std::size_t triangles = 0;
    int residentTiles = 0, missingTiles = 0;
};

struct SectionTime {
    std::string name;
    double ms = 0;
};

struct WorstFrame {
    int index = 0;                      ///< Into the pass's frames.
    std::vector<SectionTime> sections;  ///< The longest first.
};

/// One load of a checkpoint under one budget.
struct LoadPass {
    std::string budget;
    manifest::Cache cache = manifest::Cache::Cold;
    std::string pixelHash;
    std::string capture;  ///< Its own picture, kept only where the passes disagree.
    int framesToSettle = 0;
    double settleMs = 0;  ///< Waiting included.
    double p50Ms = 0, p95Ms = 0, p99Ms = 0, maxHitchMs = 0;
    double streamingP95Ms = 0, settledP95Ms = 0;
    WorstFrame worstFrame;
    Metrics metrics;  ///< After the last frame.
    std::vector<Frame> frames;
};

/// A closed line along the edges of pixels: x, y, x, y and so on. Inner ones are holes, by the even-odd rule.
using Polygon = std::vector<int>;

/// One thing that accounts for some of a picture's error.
struct Cause {
    Layer layer = Layer::Dome;
    std::string asset;  ///< May be empty.
    std::optional<UniqueId> uniqueId;
    Change change = Change::Unknown;
    double share = 0;      ///< Of the total error.
    std::string sentence;  ///< Such as "World/Trees/Oak.m2 #4411 moved 3.2 yards".
    compare::Region bounds;
    std::vector<Polygon> outline;
};

/// A pass's figures beside those of a baseline report, or of another build.
struct TimingComparison {
    std::string budget;
    manifest::Cache cache = manifest::Cache::Cold;
    std::string measure;  ///< Such as "triangles" or "p95Ms".
    double before = 0, after = 0;
    Timing verdict = Timing::None;  ///< None for a figure that is shown but not gated.
};

struct ReferenceScore {
    std::optional<double> score;  ///< None if the screenshot is not on this machine.
    std::optional<double> maxScore;
    std::string image;  ///< Only with --embed-references.

    bool passes() const { return !score || !maxScore || *score <= *maxScore; }
};

/// A phase of the day that began during a flight.
struct PhaseEvent {
    std::string phase;
    GameTime gameTime;
    int frame = 0;
};

/// What is wrong with one of the world's files.
struct FileNote {
    std::string file, message;
};

struct ViewSummary {
    std::string map;  ///< Its folder.
    WorldPoint position;
    Pose pose;
    Size size;
    GameTime gameTime;
};

struct Checkpoint {
    std::string name, description;
    std::vector<std::string> tags;
    Status status = Status::Error;
    Timing timing = Timing::None;
    std::optional<ViewSummary> view;  ///< None if it could not be resolved, or the picture came from another renderer.
    std::vector<TileKey> tiles;       ///< Those that show in the picture.

    /// Each is empty where there is no such file. The golden's copy and the heat map are made for any difference.
    std::string capture, golden, heatMap;
    std::string record;  ///< What `approve` stores beside the capture.
    /// Of the shared golden and of the device class's own, as the run found them. Empty for one that is absent.
    std::string goldenHash, deviceGoldenHash;

    std::string comparedGolden;      ///< Which of those it was compared with, from the golden folder.
    std::string goldenMessage;       ///< Why that one was approved.
    std::optional<Size> wantedSize;  ///< The checkpoint's, where another renderer's picture has a different one.

    compare::Tolerance tolerance;
    std::optional<compare::Region> region;
    std::optional<compare::Diff> diff;
    bool changed = false;  ///< It differs by more than another device's noise, whether or not it passes.
    std::optional<compare::Region> worstWindow;  ///< Where `diff.window` was found.
    std::vector<Cause> causes;                   ///< What decided the verdict first, and then by share.
    std::optional<ReferenceScore> reference;
    std::vector<std::string> missingAssets;
    std::vector<FileNote> damagedAssets;   ///< Those that the picture was drawn without, as the checkpoint allows.
    std::vector<FileNote> repairs;         ///< Flaws that a reader worked round.
    std::vector<FileNote> shadowedAssets;  ///< Loose files that an archive beside them hides.
    std::vector<std::string> messages;     ///< Why it did not pass.
    std::vector<std::string> warnings;     ///< Worth knowing, but no failure.
    /// Checks that were not made. Many checkpoints may have the same, and the documents tell each once.
    std::vector<std::string> notices;

    std::vector<PhaseEvent> phaseEvents;
    std::vector<TimingComparison> comparisons;
    std::vector<LoadPass> passes;
};

struct Shard {
    int index = 1, count = 1;

    friend bool operator==(Shard, Shard) = default;
};

/// What a shard ran with, so that `merge` can tell shards of different checkouts apart.
struct Sources {
    Fingerprint goldens{};  ///< Of those of all the shards, with their records.
    Fingerprint shaders{};
    int dataRoots = 0;
    std::map<std::string, Fingerprint> files;  ///< Those of the world that this shard read.
};

/// A golden that no checkpoint of the manifest is named for.
struct Orphan {
    std::string file;  ///< From the golden folder.
    std::string hash;
};

struct Report {
    int version = kReportVersion;
    std::string program;  ///< The version of skyproof.
    RunStatus status = RunStatus::Incomplete;
    Device device;

    std::string workingFolder;
    std::string manifest, goldenFolder;  ///< From the working folder if they are inside it, and else absolute.
    std::string manifestHash;
    bool filtered = false;              ///< By --filter or --tag.
    std::vector<std::string> selected;  ///< The checkpoints that all the shards together were to run, in order.
    std::optional<Shard> shard;
    std::optional<Sources> sources;  ///< Of a shard.

    Pacing pacing = Pacing::Lockstep;
    double shaderWarmupMs = 0;  ///< Compiling and first use, which no pass includes.
    double seconds = 0;
    std::vector<Orphan> orphans;
    std::vector<Checkpoint> checkpoints;
};

/// report.json also holds these, for scripts.
struct ReferenceCount {
    int compared = 0, absent = 0;
};
ReferenceCount countReferences(const Report& report);

/// The content of report.json, as a value and as text.
serial::Json jsonOf(const Report& report);
std::string toJson(const Report& report);
/// Throws InputError, naming the file and the field, for one that is damaged or of a later version.
Report readReport(const std::filesystem::path& file);

}  // namespace skyproof::report
