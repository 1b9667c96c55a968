#include "store/clutter_asset.hpp"

#include <map>

#include "assets/fingerprint.hpp"
#include "store/decode.hpp"

namespace skyproof::store {
namespace {

/// Needs only the models that some piece uses, and numbers the pieces' models to match.
void needModels(ClutterAsset& asset, const std::vector<world::ClutterModel>& models) {
    std::map<assets::AssetName, std::uint16_t> needOfModel;
    for (world::ClutterChunk& chunk : asset.chunks) {
        for (world::ClutterPiece& piece : chunk.pieces) {
            const auto [entry, isNew] = needOfModel.try_emplace(models[piece.model].name, asset.needs.size());
            if (isNew) asset.need(ModelKey{entry->first});
            piece.model = entry->second;
        }
    }
}

/// A model counts by its name, since its number depends on the rest of the tile.
Fingerprint fingerprintOf(const world::ClutterChunk& chunk, const std::vector<world::ClutterModel>& models) {
    Fingerprint hash{};
    for (world::ClutterPiece piece : chunk.pieces) {
        hash = assets::fingerprint(std::as_bytes(std::span(models[std::exchange(piece.model, 0)].name.key())), hash);
        hash = assets::fingerprint(std::as_bytes(std::span(&piece, 1)), hash);
    }
    return hash;
}

}  // namespace

std::unique_ptr<Asset> decode(assets::Loader& loader, const ClutterKey& key) {
    // The tile's own asset reports what is wrong with the ADT.
    assets::Loader tileLoader(loader.files());
    const std::optional adt = tileLoader.parse(key.name, [](const formats::Reader& file) {
        return formats::parseAdt(file, std::nullopt, {.heights = true, .paint = true});
    });
    if (!adt) return nullptr;
    const std::optional effects = loader.attempt([&] { return std::optional(world::loadGroundEffects(loader, *adt)); });
    if (!effects) return nullptr;

    auto asset = std::make_unique<ClutterAsset>();
    asset->tile = key.tile;
    asset->tables = effects->tables;
    asset->chunks = world::scatterClutter(*adt, key.tile, *effects, key.density);
    for (const world::ClutterChunk& chunk : asset->chunks) {
        asset->decodedChunks.push_back(fingerprintOf(chunk, effects->models));
        asset->otherBytes += sizeof(chunk) + std::span(chunk.pieces).size_bytes();
    }
    asset->version.content = asset->version.decoded =
        assets::fingerprint(std::as_bytes(std::span(asset->decodedChunks)));
    needModels(*asset, effects->models);
    return asset;
}

}  // namespace skyproof::store
