// How a world streams in, and what that costs. Only the focus's position, of all this, changes a settled picture.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <skyproof/units.hpp>

namespace skyproof {

/// The point that streaming centres on, independent of any camera.
struct Focus {
    WorldPoint position;
    glm::dvec3 velocity{0};  ///< Yards a second. Tiles ahead are fetched before they are needed.
};

/// What one frame may spend on streaming.
struct Budget {
    static constexpr std::size_t kLeastUploadBytes = std::size_t{64} << 10;

    std::size_t uploadBytesPerFrame = std::size_t{4} << 20;
    std::optional<int> attachesPerFrame;       ///< How many assets may become drawable in one frame.
    std::optional<Milliseconds> timePerFrame;  ///< Applies only in realtime pacing.
};

enum class Pacing {
    Lockstep,  ///< A frame waits for its next item, so frame N does the same work in every run.
    Realtime,  ///< A frame never waits for a worker.
};

/// A named, timed part of a frame.
struct Section {
    std::string_view name;  ///< The string lives as long as the program.
    Milliseconds start{};   ///< From the frame's start, waiting included.
    Milliseconds duration{};
};

struct FrameStats {
    Milliseconds time{};                  ///< From the frame's start until the GPU has finished it, less `waitTime`.
    Milliseconds streamTime{};            ///< Planning, uploading and evicting, less `waitTime` and `poolTime`.
    Milliseconds waitTime{};              ///< Waiting for workers.
    Milliseconds poolTime{};              ///< Growing the pools of GPU memory.
    std::optional<Milliseconds> gpuTime;  ///< From a timer query, on hardware.
    std::size_t uploadBytes = 0;          ///< Streamed assets only, without per-frame uniforms or instances.
    int attaches = 0;
    int draws = 0;
    std::size_t triangles = 0;
    int residentTiles = 0;
    int missingTiles = 0;  ///< Tiles in view that the plan draws, but that have not arrived.
    std::vector<Section> sections;
    std::vector<Section> gpuSections;  ///< The render passes that make up `gpuTime`, measured from its start.
};

/// The renderer's state at one moment.
struct Metrics {
    int queuedJobs = 0;      ///< Jobs that are queued or running.
    int pendingUploads = 0;  ///< Top-level planned assets that are not yet wholly on the GPU.
    int residentTiles = 0;
    int residentAssets = 0;
    std::size_t cacheBytes = 0, cacheCapacityBytes = 0;
    std::size_t cacheHits = 0, cacheMisses = 0;
    std::size_t gpuBytes = 0;                             ///< In use by resident assets.
    std::size_t gpuPoolBytes = 0;                         ///< Allocated, in use or not.
    int glObjects = 0;                                    ///< GL objects alive on this thread.
    std::size_t lightWrites = 0, lightWritesSkipped = 0;  ///< Only `SkySmoothing` skips any.
};

}  // namespace skyproof
