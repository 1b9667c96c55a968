#include "store/stock_art_asset.hpp"

#include "store/decode.hpp"

namespace skyproof::store {

std::unique_ptr<Asset> decode(assets::Loader& loader, const StockArtKey& key) {
    auto asset = std::make_unique<StockArtAsset>();
    for (std::size_t piece = 0; piece < kStockArtFiles.size(); ++piece) {
        const assets::AssetName name(kStockArtFiles[piece]);
        if (!key.wanted[piece] || !loader.files().contains(name)) continue;
        asset->needOfPiece[piece] =
            asset->need(StockArt(piece) == StockArt::Stars ? AssetKey(ModelKey{name}) : TextureKey{name});
    }
    return asset;
}

}  // namespace skyproof::store
