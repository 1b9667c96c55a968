#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "store/asset.hpp"

namespace skyproof::store {

/// In the order of `StockArt`.
inline constexpr std::array<std::string_view, kStockArtCount> kStockArtFiles{
    R"(Textures\sunCenter.blp)", R"(Textures\moon.blp)",           R"(Textures\moon02.blp)",
    R"(Textures\sunGlare.blp)",  R"(Environments\Stars\Stars.m2)", R"(Textures\ShadowBlob.blp)"};

/// Needs those pieces of the client's own art that are wanted, and that the data has. The others are not missed, since
/// skyproof has its own.
struct StockArtAsset final : Asset {
    std::array<std::optional<std::size_t>, kStockArtCount> needOfPiece;

    std::optional<std::size_t> needOf(StockArt piece) const { return needOfPiece.at(std::size_t(piece)); }
};

}  // namespace skyproof::store
