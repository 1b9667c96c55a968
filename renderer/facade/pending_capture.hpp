#pragma once

#include <future>

#include <skyproof/renderer.hpp>

namespace skyproof::facade {

/// A capture whose pixels are on their way from the GPU. Each raster that was not asked for has no future.
struct PendingCapture {
    Capture capture;
    Camera camera;
    std::future<Image> image;
    std::future<Raster<float>> depth;
    std::future<Raster<ObjectId>> ids, solidIds, casterIds;  ///< These have one id for each of the look's samples.
};

/// Waits for the pixels. Call this on the thread that draws.
Capture finish(PendingCapture pending);

}  // namespace skyproof::facade
