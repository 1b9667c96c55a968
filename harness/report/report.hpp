// A run's results, as plain values. Members are named as in report.json, and file paths are relative to the run folder.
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
    File,     ///< The asset's own file changed.
    Texture,  ///< The asset is a texture that changed or is newly used.
    Camera,
    Time,
    Fog,
    Light,
    Sky,       ///< Something in the sky moved or changed, such as a moon's phase or the clouds' density.
    Setting,   ///< Another field of the checkpoint, such as its quality or an entity's animation.
    Renderer,  ///< The asset is a shader whose code changed. With no asset, the pixels are unexplained.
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

/// The label of a load pass or a timing comparison, such as "tight cold".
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
    int index = 0;                      ///< An index into the pass's frames.
    std::vector<SectionTime> sections;  ///< The longest first.
};

/// One load of a checkpoint under one budget.
struct LoadPass {
    std::string budget;
    manifest::Cache cache = manifest::Cache::Cold;
    std::string pixelHash;
    std::string capture;  ///< This pass's picture, kept only if the passes disagree.
    int framesToSettle = 0;
    double settleMs = 0;  ///< The time to settle, including waits.
    double p50Ms = 0, p95Ms = 0, p99Ms = 0, maxHitchMs = 0;
    double streamingP95Ms = 0, settledP95Ms = 0;
    std::optional<double> gpuP50Ms, gpuP95Ms;  ///< Over the settled frames, on hardware.
    std::vector<SectionTime> gpuPasses;   ///< Each render pass's median over the settled frames, the longest first.
    std::vector<std::string> unmeasured;  ///< The fields that another renderer did not give.
    WorstFrame worstFrame;
    Metrics metrics;  ///< After the last frame.
    std::vector<Frame> frames;
};

/// A closed outline along pixel edges: x, y, x, y and so on. Inner outlines are holes, by the even-odd rule.
using Polygon = std::vector<int>;

/// One thing that accounts for some of a picture's error.
struct Cause {
    Layer layer = Layer::Dome;
    std::string asset;  ///< May be empty.
    std::optional<UniqueId> uniqueId;
    Change change = Change::Unknown;
    double share = 0;      ///< This cause's fraction of the total error.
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
    std::string image;  ///< The screenshot's copy, made only with --embed-references.

    bool passes() const { return !score || !maxScore || *score <= *maxScore; }
};

/// A phase of the day that began during a flight.
struct PhaseEvent {
    std::string phase;
    GameTime gameTime;
    int frame = 0;
};

/// The worst change between two frames of a flight that the camera's motion and the clock do not explain.
struct Pop {
    std::string budget;
    double window = 0;  ///< FLIP's worst window.
    int frame = 0;
    std::optional<double> limit;
    std::vector<Cause> causes;
    std::string capture, expected, heatMap;  ///< That frame, the frame before it carried forward, and their difference.
    std::optional<compare::Region> worstWindow;
    std::vector<float> byFrame;

    bool passes() const { return !limit || window <= *limit; }
};

/// Small copies of every `step`-th frame of a flight, row by row in one picture.
struct Filmstrip {
    std::string image;
    Size frameSize;
    int columns = 0, count = 0, step = 1;
};

/// What is wrong with one of the world's files.
struct FileNote {
    std::string file, message;
};

struct ViewSummary {
    std::string map;  ///< The map's folder name.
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
    std::vector<TileKey> tiles;       ///< The tiles visible in the picture.
    std::string settingsHash;         ///< See `manifest::Checkpoint::settings`.
    std::string pixelHash;            ///< A hash of the capture's pixels.

    /// Picture files, each empty if absent. The golden's copy and the heat map are written for any difference.
    std::string capture, golden, heatMap;
    std::string record;  ///< What `approve` stores beside the capture.
    /// Hashes of the shared golden and the device class's golden at the time of the run. Empty if absent.
    std::string goldenHash, deviceGoldenHash;

    std::string comparedGolden;      ///< The golden that was compared, relative to the golden folder.
    std::string goldenMessage;       ///< Why the compared golden was approved.
    std::optional<Size> wantedSize;  ///< The checkpoint's size, if another renderer's picture differs from it.

    compare::Tolerance tolerance;
    std::optional<compare::Region> region;
    std::optional<compare::Diff> diff;
    bool changed = false;  ///< The picture differs by more than cross-device noise, whether or not it passes.
    std::optional<compare::Region> worstWindow;  ///< Where `diff.window` was found.
    std::vector<Cause> causes;                   ///< The deciding cause first, then the rest by share.
    std::optional<ReferenceScore> reference;
    std::vector<std::string> missingAssets;
    std::vector<FileNote> damagedAssets;   ///< Damaged files that the checkpoint allowed to be left out.
    std::vector<FileNote> repairs;         ///< Flaws that a reader worked round.
    std::vector<FileNote> shadowedAssets;  ///< Loose files that an archive beside them hides.
    std::vector<std::string> messages;     ///< Why the checkpoint did not pass.
    std::vector<std::string> warnings;     ///< Worth knowing, but no failure.
    /// Checks that were skipped. Checkpoints may share a notice, and the documents show each notice once.
    std::vector<std::string> notices;

    std::vector<PhaseEvent> phaseEvents;
    std::vector<TimingComparison> comparisons;
    std::vector<LoadPass> passes;

    std::optional<Pop> pop;
    std::optional<Filmstrip> filmstrip;
    std::vector<Checkpoint> keyframes;  ///< The checkpoint's own status is the gravest of its picture's and theirs.
    std::optional<int> frame;           ///< Set in a keyframe.
};

struct Shard {
    int index = 1, count = 1;

    friend bool operator==(Shard, Shard) = default;
};

/// What a shard ran with, so that `merge` can tell shards of different checkouts apart.
struct Sources {
    Fingerprint goldens{};  ///< A hash of every shard's goldens and their records.
    Fingerprint shaders{};
    int dataRoots = 0;
    std::map<std::string, Fingerprint> files;  ///< Hashes of the world files that this shard read.
};

/// A golden whose name matches no checkpoint in the manifest.
struct Orphan {
    std::string file;  ///< Relative to the golden folder.
    std::string hash;
};

/// What `run --label` says of a run, such as its commit.
using Labels = std::map<std::string, std::string>;
inline const std::string kCommitLabel = "commit";

struct Report {
    int version = kReportVersion;
    std::string program;  ///< The version of skyproof.
    std::string date;     ///< When the run began, in UTC: "2026-03-01T18:30:00Z".
    Labels labels;
    RunStatus status = RunStatus::Incomplete;
    Device device;

    std::string workingFolder;
    std::string manifest, goldenFolder;  ///< Relative to the working folder if inside it, otherwise absolute.
    std::string manifestHash;
    bool filtered = false;              ///< Whether --filter or --tag was given.
    std::vector<std::string> selected;  ///< The checkpoints that all the shards together were to run, in order.
    std::optional<Shard> shard;
    std::optional<Sources> sources;  ///< Present only in a shard's report.

    std::vector<std::string> budgets;  ///< The budgets that the run was to time.
    Pacing pacing = Pacing::Lockstep;
    double shaderWarmupMs = 0;  ///< Time spent compiling and first using shaders, which no load pass includes.
    double seconds = 0;
    std::vector<Orphan> orphans;
    std::vector<Checkpoint> checkpoints;
};

/// How many reference screenshots were compared and how many were absent. report.json includes these for scripts.
struct ReferenceCount {
    int compared = 0, absent = 0;
};
ReferenceCount countReferences(const Report& report);

/// The content of report.json, as a value and as text.
serial::Json jsonOf(const Report& report);
std::string toJson(const Report& report);
/// Throws InputError, naming the file and the field, if the report is damaged or of a later version.
Report readReport(const std::filesystem::path& file);

}  // namespace skyproof::report
