#include "store/stock_art_asset.hpp"

#include "store/decode.hpp"

namespace skyproof::store {

std::unique_ptr<Asset> decode(assets::Loader& loader, const StockArtKey& key) {
    constexpr std::array<std::string_view, kStockArtCount> kFiles{
        R"(Textures\sunCenter.blp)", R"(Textures\moon.blp)",           R"(Textures\moon02.blp)",
        R"(Textures\sunGlare.blp)",  R"(Environments\Stars\Stars.m2)", R"(Textures\ShadowBlob.blp)"};
    auto asset = std::make_unique<StockArtAsset>();
    for (std::size_t piece = 0; piece < kFiles.size(); ++piece) {
        const assets::AssetName name(kFiles[piece]);
        if (!key.wanted[piece] || !loader.files().contains(name)) continue;
        asset->needOfPiece[piece] =
            asset->need(StockArt(piece) == StockArt::Stars ? AssetKey(ModelKey{name}) : TextureKey{name});
    }
    return asset;
}

}  // namespace skyproof::store
