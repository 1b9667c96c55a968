// How a world arrives, and what that costs. Nothing here but the focus's position changes a settled picture.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <skyproof/units.hpp>

namespace skyproof {

/// Where streaming centres, apart from any camera.
struct Focus {
    WorldPoint position;
    glm::dvec3 velocity{0};  ///< Yards a second. Tiles ahead are fetched before they are needed.
};

/// What one frame may spend on streaming.
struct Budget {
    static constexpr std::size_t kLeastUploadBytes = std::size_t{64} << 10;

    std::size_t uploadBytesPerFrame = std::size_t{4} << 20;
    std::optional<int> attachesPerFrame;       ///< Assets that may become drawable.
    std::optional<Milliseconds> timePerFrame;  ///< Counts in realtime pacing only.
};

enum class Pacing {
    Lockstep,  ///< A frame waits for its next item, so frame N does the same work in every run.
    Realtime,  ///< A frame never waits for a worker.
};

/// A named stretch of a frame.
struct Section {
    std::string_view name;  ///< Lives as long as the program.
    Milliseconds start{};   ///< From the frame's start, waiting included.
    Milliseconds duration{};
};

struct FrameStats {
    Milliseconds time{};                  ///< From the frame's start until the GPU has finished it, less `waitTime`.
    Milliseconds streamTime{};            ///< Planning, uploading and evicting, less `waitTime` and `poolTime`.
    Milliseconds waitTime{};              ///< Waiting for workers.
    Milliseconds poolTime{};              ///< Growing the pools of GPU memory.
    std::optional<Milliseconds> gpuTime;  ///< From a timer query, on hardware.
    std::size_t uploadBytes = 0;          ///< Of streamed assets, and not of a frame's own uniforms or instances.
    int attaches = 0;
    int draws = 0;
    std::size_t triangles = 0;
    int residentTiles = 0;
    int missingTiles = 0;  ///< Tiles in view that the plan draws, but that have not arrived.
    std::vector<Section> sections;
};

/// The renderer's state at one moment.
struct Metrics {
    int queuedJobs = 0;      ///< Waiting for a worker, or with one.
    int pendingUploads = 0;  ///< Roots of the plan that are not yet wholly on the GPU.
    int residentTiles = 0;
    int residentAssets = 0;
    std::size_t cacheBytes = 0, cacheCapacityBytes = 0;
    std::size_t cacheHits = 0, cacheMisses = 0;
    std::size_t gpuBytes = 0;                             ///< In use by resident assets.
    std::size_t gpuPoolBytes = 0;                         ///< Allocated, in use or not.
    int glObjects = 0;                                    ///< Alive on this thread.
    std::size_t lightWrites = 0, lightWritesSkipped = 0;  ///< Only `SkySmoothing` skips any.
};

}  // namespace skyproof
