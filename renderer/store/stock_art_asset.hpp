#pragma once

#include <array>
#include <optional>

#include "store/asset.hpp"

namespace skyproof::store {

/// Needs those pieces of the client's own art that are wanted, and that the data has. The others are not missed, since
/// skyproof has its own.
struct StockArtAsset final : Asset {
    std::array<std::optional<std::size_t>, kStockArtCount> needOfPiece;

    std::optional<std::size_t> needOf(StockArt piece) const { return needOfPiece.at(std::size_t(piece)); }
};

}  // namespace skyproof::store
