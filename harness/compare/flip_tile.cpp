#include "compare/flip_tile.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

// Vectors of unknown size cannot be kept in arrays, so Arm processors use NEON.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compare/flip_tile.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace skyproof::compare::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace flip_model;

using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;
using Taps = FlipTables::Taps;

constexpr Floats kFloats;
constexpr int kLanes = int(hn::MaxLanes(kFloats));
constexpr int kWidth = kFlipTile.width;
/// Independent sums hide the latency of a multiply-add, and share the load of each tap.
constexpr int kUnroll = 4;
/// The rows that are filtered downwards together. What they read fits the first-level cache.
constexpr int kBatchRows = 8;
constexpr int kBatch = kBatchRows * kWidth;
static_assert(kWidth % (kUnroll * kLanes) == 0 && kBatchRows % kUnroll == 0 && kFlipTile.height % kBatchRows == 0);

HWY_INLINE Vector splat(double value) {
    return hn::Set(kFloats, float(value));
}
HWY_INLINE Vector load(const float* from) {
    return hn::LoadU(kFloats, from);
}
HWY_INLINE void store(Vector value, float* to) {
    hn::StoreU(value, kFloats, to);
}

struct Channels {
    Vector first, second, third;
};

HWY_INLINE Vector dot(const Triple& row, const Channels& v) {
    return hn::MulAdd(splat(row[0]), v.first, hn::MulAdd(splat(row[1]), v.second, hn::Mul(splat(row[2]), v.third)));
}
HWY_INLINE Channels transformed(const Matrix& matrix, const Channels& v) {
    return {dot(matrix[0], v), dot(matrix[1], v), dot(matrix[2], v)};
}
HWY_INLINE Vector lengthOf(Vector x, Vector y) {
    return hn::Sqrt(hn::MulAdd(x, x, hn::Mul(y, y)));
}

/// One filter's taps, and where its results go.
struct Filter {
    const Taps& taps;
    float* results;
};

enum class Axis { X, Y };
enum class Parity { Even, Odd };

/// The filters' radii at the default pixels per degree, for which their loops are unrolled in full.
constexpr int kSharpRadius = 6, kFeatureRadius = 9, kBlueYellowRadius = 10;

/// Filters `kUnroll` vectors that follow each other along the axis. Downwards they share most of their neighbours,
/// which an unrolled loop loads only once.
template <Axis Along, Parity Symmetry, std::size_t Count>
HWY_INLINE void convolveAt(int start, const float* values, int radius, const Filter (&filters)[Count]) {
    constexpr int kTapStep = Along == Axis::X ? 1 : kWidth, kVectorStep = Along == Axis::X ? kLanes : kWidth;
    Vector sums[Count][kUnroll];
#pragma GCC unroll 8
    for (std::size_t n = 0; n < Count * kUnroll; ++n) sums[n / kUnroll][n % kUnroll] = hn::Zero(kFloats);
    // From the outside in, so that small terms are not rounded away.
#pragma GCC unroll 10
    for (int i = radius; i > 0; --i) {
#pragma GCC unroll 4
        for (int u = 0; u < kUnroll; ++u) {
            const float* centre = values + start + u * kVectorStep;
            const Vector after = load(centre + i * kTapStep), before = load(centre - i * kTapStep);
            const Vector both = Symmetry == Parity::Even ? hn::Add(after, before) : hn::Sub(after, before);
#pragma GCC unroll 2
            for (std::size_t f = 0; f < Count; ++f)
                sums[f][u] = hn::MulAdd(splat(filters[f].taps[i]), both, sums[f][u]);
        }
    }
#pragma GCC unroll 8
    for (std::size_t n = 0; n < Count * kUnroll; ++n) {
        const std::size_t f = n / kUnroll, u = n % kUnroll, at = start + u * kVectorStep;
        store(hn::MulAdd(splat(filters[f].taps[0]), load(values + at), sums[f][u]), filters[f].results + at);
    }
}

/// Runs filters of one radius along one row, or down the rows of a batch.
template <Axis Along, int UsualRadius, Parity Symmetry = Parity::Even, std::size_t Count>
HWY_NOINLINE void convolve(const float* values, const Filter (&filters)[Count]) {
    const int radius = int(filters[0].taps.size()) - 1;
    for (int y = 0; y < (Along == Axis::X ? 1 : kBatchRows); y += kUnroll) {
        for (int x = 0; x < kWidth; x += Along == Axis::X ? kUnroll * kLanes : kLanes) {
            if (radius == UsualRadius) {
                convolveAt<Along, Symmetry>(y * kWidth + x, values, UsualRadius, filters);
            } else {
                convolveAt<Along, Symmetry>(y * kWidth + x, values, radius, filters);
            }
        }
    }
}

/// The cube root of a positive value, accurate to rounding.
HWY_INLINE Vector cubeRoot(Vector x) {
    // Dividing a float's bits by -3 guesses the reciprocal root to 4%. Newton's method needs no division for that.
    const hn::RebindToSigned<Floats> integers;
    const Vector bits = hn::ConvertTo(kFloats, hn::BitCast(integers, x)), third = splat(1.0 / 3);
    Vector inverse = hn::BitCast(kFloats, hn::ConvertTo(integers, hn::NegMulAdd(bits, third, splat(0x54A21D2A))));
    const Vector xThird = hn::Mul(x, third);
    const auto improved = [&](Vector r) HWY_ATTR {
        return hn::Mul(r, hn::NegMulAdd(hn::Mul(xThird, r), hn::Mul(r, r), splat(4.0 / 3)));
    };
    inverse = improved(improved(inverse));
    const Vector square = hn::Mul(inverse, inverse), root = hn::Mul(x, square);
    return hn::MulAdd(hn::NegMulAdd(hn::Mul(root, root), root, x), hn::Mul(square, third), root);
}

HWY_INLINE Vector labCurve(Vector t) {
    const Vector limit = splat(kLabDelta * kLabDelta * kLabDelta);
    return hn::IfThenElse(hn::Gt(t, limit), cubeRoot(hn::Max(t, limit)),
                          hn::MulAdd(t, splat(1 / (3 * kLabDelta * kLabDelta)), splat(4.0 / 29)));
}

HWY_INLINE Vector saturated(Vector v) {
    return hn::Min(hn::Max(v, hn::Zero(kFloats)), splat(1));
}

/// The logarithm of the colour error, which is what raising it to a power needs.
HWY_INLINE Vector logColourError(Vector distance) {
    constexpr double kSmallestDistance = 1e-20, kHighSlope = (1 - kErrorAtKnee) / (kMaxDistance - kKnee);
    const Vector logCompressed =
        hn::Mul(splat(kDistanceExponent), hn::Log(kFloats, hn::Max(distance, splat(kSmallestDistance))));
    const Vector low = hn::Add(logCompressed, splat(std::log(kErrorAtKnee / kKnee)));
    const auto belowKnee = hn::Lt(low, splat(std::log(kErrorAtKnee)));
    if (hn::AllTrue(kFloats, belowKnee)) return low;
    const Vector high =
        hn::MulAdd(hn::Exp(kFloats, logCompressed), splat(kHighSlope), splat(kErrorAtKnee - kHighSlope * kKnee));
    return hn::IfThenElse(belowKnee, low, hn::Log(kFloats, high));
}

/// One picture's opponent channels after the filters along its rows, for a tile and the rows above and below it.
struct RowFiltered {
    float *lightDark, *redGreen, *blueYellowWide, *blueYellowNarrow, *smooth, *edge, *point;
};

/// A batch of pixels after perceptual filtering: colour in CIELAB, and the strengths of edges and points.
struct PerceivedPixels {
    alignas(64) float lightness[kBatch], a[kBatch], b[kBatch], edge[kBatch], point[kBatch];
};

/// The memory that one thread keeps between tiles.
class Workspace {
public:
    explicit Workspace(int reach)
        : reach_(reach),
          rowLength_(int(hwy::RoundUpTo(kWidth + 2 * reach, kWidth))),
          planeLength_((kFlipTile.height + 2 * reach) * kWidth),
          memory_(3 * rowLength_ + 7 * planeLength_ + kWidth) {}

    int reach() const { return reach_; }
    /// One row of a channel, with `reach` pixels on either side.
    float* row(int channel) { return aligned() + channel * rowLength_; }
    /// The planes at a row of the tile.
    RowFiltered planesAt(int y) {
        const auto plane = [&](int index) { return row(3) + index * planeLength_ + (reach_ + y) * kWidth; };
        return {plane(0), plane(1), plane(2), plane(3), plane(4), plane(5), plane(6)};
    }

    /// The first picture's whole tile, and the second picture's current batch.
    PerceivedPixels first[kFlipTile.height / kBatchRows], second;

private:
    float* aligned() {
        void* start = memory_.data();
        std::size_t space = memory_.size() * sizeof(float);
        return static_cast<float*>(std::align(64, 1, start, space));
    }

    int reach_, rowLength_, planeLength_;
    std::vector<float> memory_;
};

/// Converts `count` pixels from `left` on to opponent channels. Beyond the border, the nearest pixel repeats.
HWY_INLINE void readRow(const Image& image, const FlipTables& tables, int left, int y, int count,
                        float* HWY_RESTRICT first, float* HWY_RESTRICT second, float* HWY_RESTRICT third) {
    const Rgb8* row = &image.at(0, std::clamp(y, 0, image.size.height - 1));
    const auto convert = [&](int i, Rgb8 pixel) {
        first[i] = tables.linearFromCode[pixel.r];
        second[i] = tables.linearFromCode[pixel.g];
        third[i] = tables.linearFromCode[pixel.b];
    };
    const int begin = std::max(-left, 0), end = std::min(image.size.width - left, count);
    for (int i = 0; i < begin; ++i) convert(i, row[0]);
    // The hardware prefetcher does not follow a stride as long as a picture's row.
    const Rgb8* later = &image.at(0, std::clamp(y + 2, 0, image.size.height - 1));
    for (int i = begin; i < end; i += 16) __builtin_prefetch(&later[left + i]);
#pragma GCC unroll 4
    for (int i = begin; i < end; ++i) convert(i, row[left + i]);
    for (int i = end; i < count; ++i) convert(i, row[image.size.width - 1]);
    for (int i = 0; i < count; i += kLanes) {
        const Channels opponent = transformed(kOpponentFromRgb, {load(first + i), load(second + i), load(third + i)});
        store(opponent.first, first + i);
        store(opponent.second, second + i);
        store(opponent.third, third + i);
    }
}

void filterRows(const Image& image, const FlipTables& t, Region tile, Workspace& space) {
    const int reach = t.reach;
    float *luminance = space.row(0), *redGreen = space.row(1), *blueYellow = space.row(2);
    for (int y = -reach; y < tile.height + reach; ++y) {
        readRow(image, t, tile.x - reach, tile.y + y, kWidth + 2 * reach, luminance, redGreen, blueYellow);
        const RowFiltered to = space.planesAt(y);
        convolve<Axis::X, kSharpRadius>(luminance + reach, {{t.lightDark, to.lightDark}});
        convolve<Axis::X, kFeatureRadius>(luminance + reach, {{t.smooth, to.smooth}, {t.point, to.point}});
        convolve<Axis::X, kFeatureRadius, Parity::Odd>(luminance + reach, {{t.edge, to.edge}});
        convolve<Axis::X, kSharpRadius>(redGreen + reach, {{t.redGreen, to.redGreen}});
        convolve<Axis::X, kBlueYellowRadius>(
            blueYellow + reach, {{t.blueYellowWide, to.blueYellowWide}, {t.blueYellowNarrow, to.blueYellowNarrow}});
    }
}

/// CIELAB of the blurred picture, with less chroma where it is dark (the Hunt effect).
void perceiveColours(const RowFiltered& from, const FlipTables& t, PerceivedPixels& to) {
    alignas(64) float narrow[kBatch];
    convolve<Axis::Y, kSharpRadius>(from.lightDark, {{t.lightDark, to.lightness}});
    convolve<Axis::Y, kSharpRadius>(from.redGreen, {{t.redGreen, to.a}});
    convolve<Axis::Y, kBlueYellowRadius>(from.blueYellowWide, {{t.blueYellowWide, to.b}});
    convolve<Axis::Y, kBlueYellowRadius>(from.blueYellowNarrow, {{t.blueYellowNarrow, narrow}});
    // Short loops let the processor overlap one pixel's long dependency chains with the next one's.
    for (int i = 0; i < kBatch; i += kLanes) {
        const Channels opponent{load(to.lightness + i), load(to.a + i), hn::Add(load(to.b + i), load(narrow + i))};
        const auto [r, g, b] = transformed(kRgbFromOpponent, opponent);
        const auto [x, y, z] = transformed(kRelativeFromRgb, {saturated(r), saturated(g), saturated(b)});
        store(x, to.a + i);
        store(y, to.lightness + i);
        store(z, to.b + i);
    }
    for (float* channel : {to.a, to.lightness, to.b}) {
        for (int i = 0; i < kBatch; i += kLanes) store(labCurve(load(channel + i)), channel + i);
    }
    for (int i = 0; i < kBatch; i += kLanes) {
        const Vector y = load(to.lightness + i), lightness = hn::MulSub(y, splat(116), splat(16));
        store(lightness, to.lightness + i);
        store(hn::Mul(hn::Mul(lightness, splat(500.0 / 100)), hn::Sub(load(to.a + i), y)), to.a + i);
        store(hn::Mul(hn::Mul(lightness, splat(200.0 / 100)), hn::Sub(y, load(to.b + i))), to.b + i);
    }
}

void perceiveFeatures(const RowFiltered& from, const FlipTables& t, PerceivedPixels& to) {
    alignas(64) float edgeY[kBatch], pointY[kBatch];
    convolve<Axis::Y, kFeatureRadius>(from.edge, {{t.smooth, to.edge}});
    convolve<Axis::Y, kFeatureRadius>(from.point, {{t.smooth, to.point}});
    convolve<Axis::Y, kFeatureRadius, Parity::Odd>(from.smooth, {{t.edge, edgeY}});
    convolve<Axis::Y, kFeatureRadius>(from.smooth, {{t.point, pointY}});
    for (int i = 0; i < kBatch; i += kLanes) {
        store(lengthOf(load(to.edge + i), load(edgeY + i)), to.edge + i);
        store(lengthOf(load(to.point + i), load(pointY + i)), to.point + i);
    }
}

void errorsBetween(const PerceivedPixels& p, const PerceivedPixels& q, float* errors) {
    alignas(64) float distances[kBatch];
    for (int i = 0; i < kBatch; i += kLanes) {
        const Vector chroma = lengthOf(hn::Sub(load(p.a + i), load(q.a + i)), hn::Sub(load(p.b + i), load(q.b + i)));
        store(hn::Add(hn::AbsDiff(load(p.lightness + i), load(q.lightness + i)), chroma), distances + i);
        const Vector change =
            hn::Max(hn::AbsDiff(load(p.edge + i), load(q.edge + i)), hn::AbsDiff(load(p.point + i), load(q.point + i)));
        store(hn::Sub(splat(1), hn::Sqrt(hn::Mul(change, splat(1 / std::numbers::sqrt2)))), errors + i);
    }
    // So far `errors` holds the exponents: one less the feature error.
    for (int i = 0; i < kBatch; i += kLanes)
        store(hn::Mul(load(errors + i), logColourError(load(distances + i))), errors + i);
    for (int i = 0; i < kBatch; i += kLanes) {
        const auto differs = hn::Gt(load(distances + i), hn::Zero(kFloats));
        store(hn::IfThenElseZero(differs, hn::Exp(kFloats, load(errors + i))), errors + i);
    }
}

void computeTile(const Image& a, const Image& b, const FlipTables& tables, Region tile, ErrorMap& errors) {
    thread_local std::unique_ptr<Workspace> space;
    if (!space || space->reach() != tables.reach) space = std::make_unique<Workspace>(tables.reach);
    // A last batch that overhangs the tile works on what earlier tiles left, and those rows are dropped.
    const auto perceive = [&](int y, PerceivedPixels& to) HWY_ATTR {
        perceiveColours(space->planesAt(y), tables, to);
        perceiveFeatures(space->planesAt(y), tables, to);
    };

    filterRows(a, tables, tile, *space);
    for (int y = 0; y < tile.height; y += kBatchRows) perceive(y, space->first[y / kBatchRows]);
    filterRows(b, tables, tile, *space);
    for (int y = 0; y < tile.height; y += kBatchRows) {
        alignas(64) float batch[kBatch];
        perceive(y, space->second);
        errorsBetween(space->first[y / kBatchRows], space->second, batch);
        for (int row = 0; row < std::min(kBatchRows, tile.height - y); ++row) {
            std::copy_n(batch + row * kWidth, tile.width, &errors.at(tile.x, tile.y + y + row));
        }
    }
}

}  // namespace skyproof::compare::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skyproof::compare {

HWY_EXPORT(computeTile);

void flipTile(const Image& a, const Image& b, const FlipTables& tables, Region tile, ErrorMap& errors) {
    HWY_DYNAMIC_DISPATCH(computeTile)(a, b, tables, tile, errors);
}

}  // namespace skyproof::compare
#endif
