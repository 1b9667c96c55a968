// FLIP for one tile, from bytes to errors, in planes small enough to stay in the processor's cache.
#pragma once

#include <array>
#include <vector>

#include "compare/flip_model.hpp"
#include "compare/selection.hpp"

namespace skyproof::compare {

inline constexpr Size kFlipTile{64, 128};

/// The model in single precision.
struct FlipTables {
    using Taps = std::vector<float>;

    std::array<float, 256> linearFromCode{};
    Taps lightDark, redGreen, blueYellowWide, blueYellowNarrow, smooth, edge, point;
    int reach = 0;

    explicit FlipTables(const flip_model::Kernels& kernels);
};

/// Fills in the errors of a region no larger than `kFlipTile`, with the widest vectors that the processor has.
/// A pixel's value does not depend on the tile that holds it.
void flipTile(const Image& a, const Image& b, const FlipTables& tables, Region tile, ErrorMap& errors);

}  // namespace skyproof::compare
