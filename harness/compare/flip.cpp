#include "compare/flip.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "compare/flip_tile.hpp"
#include "compare/large_array.hpp"
#include "compare/parallel.hpp"

namespace skyproof::compare {
namespace {

FlipTables::Taps narrowed(const flip_model::Kernel& kernel) {
    return {kernel.taps.begin(), kernel.taps.end()};
}

/// A kernel's taps as floats, without the outer ones that are too small to change a sum.
FlipTables::Taps trimmed(const flip_model::Kernel& kernel) {
    constexpr float kNegligible = 1e-8F;
    FlipTables::Taps taps = narrowed(kernel);
    while (taps.back() < kNegligible * taps.front()) taps.pop_back();
    return taps;
}

bool spanDiffers(const Image& a, const Image& b, int y, int left, int right) {
    return std::memcmp(&a.at(left, y), &b.at(left, y), std::size_t(right - left) * sizeof(Rgb8)) != 0;
}

/// The parts of tiles that a changed pixel can affect. Everywhere else the error is exactly 0.
std::vector<Region> affectedTiles(const Image& a, const Image& b, int reach) {
    const int width = a.size.width, height = a.size.height;
    std::vector<int> changedRows;
    for (int y = 0; y < height; ++y) {
        if (spanDiffers(a, b, y, 0, width)) changedRows.push_back(y);
    }
    std::vector<Region> tiles;
    for (int x = 0; x < width; x += kFlipTile.width) {
        const int columns = std::min(kFlipTile.width, width - x);
        int top = 0, bottom = 0;  // A run of affected rows, which ends before `bottom`.
        const auto endRun = [&] {
            for (int y = top; y < bottom; y += kFlipTile.height) {
                tiles.push_back({x, y, columns, std::min(kFlipTile.height, bottom - y)});
            }
        };
        for (const int y : changedRows) {
            if (!spanDiffers(a, b, y, std::max(x - reach, 0), std::min(x + columns + reach, width))) continue;
            if (y - reach > bottom) {
                endRun();
                top = y - reach;
            }
            bottom = std::min(y + reach + 1, height);
        }
        endRun();
    }
    // Neighbours along a row share cache lines and pages.
    std::ranges::stable_sort(tiles, {}, &Region::y);
    return tiles;
}

}  // namespace

FlipTables::FlipTables(const flip_model::Kernels& kernels)
    : lightDark(trimmed(kernels.lightDark)),
      redGreen(trimmed(kernels.redGreen)),
      blueYellowWide(narrowed(kernels.blueYellowWide)),
      blueYellowNarrow(narrowed(kernels.blueYellowNarrow)),
      smooth(narrowed(kernels.smooth)),
      edge(narrowed(kernels.edge)),
      point(narrowed(kernels.point)),
      reach(kernels.reach()) {
    for (int code = 0; code < 256; ++code) linearFromCode[code] = float(flip_model::linearFromCode(code));
}

ErrorMap flip(const Image& a, const Image& b, const FlipOptions& options) {
    assert(a.size == b.size);
    const FlipTables tables(flip_model::Kernels(options.pixelsPerDegree));
    const std::vector<Region> tiles = affectedTiles(a, b, tables.reach);
    ErrorMap errors;
    errors.size = a.size;
    errors.pixels = largeArray<float>(a.size.area());
    // A thread's workspace costs more to make than a few tiles do to compute.
    constexpr std::size_t kFewTiles = 8;
    forEachIndex(
        tiles.size(), [&](std::size_t i) { flipTile(a, b, tables, tiles[i], errors); },
        tiles.size() <= kFewTiles ? 1 : options.threads);
    return errors;
}

}  // namespace skyproof::compare
