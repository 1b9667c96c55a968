#include "facade/pending_capture.hpp"

#include <algorithm>

#include "frame/view.hpp"

namespace skyproof::facade {

namespace {

/// Keeps each pixel's middle sample, which is the one whose depth shaders/post/reduce.frag keeps.
Raster<ObjectId> middleSamples(Raster<ObjectId> samples, Size size) {
    if (samples.size == size) return samples;
    const auto middle = [](int pixel, int pixels, int count) { return (2 * pixel + 1) * count / (2 * pixels); };
    Raster<ObjectId> ids(size);
    for (int y = 0; y < size.height; ++y) {
        // OpenGL counts rows from the bottom.
        const int row = samples.size.height - 1 - middle(size.height - 1 - y, size.height, samples.size.height);
        for (int x = 0; x < size.width; ++x) ids.at(x, y) = samples.at(middle(x, size.width, samples.size.width), row);
    }
    return ids;
}

}  // namespace

Capture finish(PendingCapture pending) {
    Capture& capture = pending.capture;
    capture.image = pending.image.get();
    if (pending.depth.valid()) capture.depth = pending.depth.get();
    for (float& value : capture.depth.pixels) value = frame::View::yardsFromDepth(value, pending.camera);

    const auto idsOf = [&](std::future<Raster<ObjectId>>& samples) {
        if (!samples.valid()) return Raster<ObjectId>();
        Raster<ObjectId> ids = middleSamples(samples.get(), pending.camera.size);
        // A driver that draws nothing reads back stale memory. Its picture fails anyway, but an id must always be an
        // index.
        std::ranges::replace_if(
            ids.pixels, [&](ObjectId id) { return std::size_t(id) >= capture.objects.size(); }, ObjectId{});
        return ids;
    };
    capture.ids = idsOf(pending.ids);
    capture.solidIds = idsOf(pending.solidIds);
    capture.casterIds = idsOf(pending.casterIds);
    return std::move(capture);
}

}  // namespace skyproof::facade
