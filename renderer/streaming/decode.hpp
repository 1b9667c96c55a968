// From keys to assets. These run on workers, and throw DataError for a damaged file.
#pragma once

#include "assets/file_system.hpp"
#include "streaming/asset.hpp"

namespace skyproof::streaming {

AssetPtr decode(const assets::FileSystem& files, const TextureKey& key);
AssetPtr decode(const assets::FileSystem& files, const LiquidKey& key);
AssetPtr decode(const assets::FileSystem& files, const TileAssetKey& key);
AssetPtr decode(const assets::FileSystem& files, const HorizonKey& key);
AssetPtr decode(const assets::FileSystem& files, const ModelKey& key);
AssetPtr decode(const assets::FileSystem& files, const BuildingKey& key);

inline AssetPtr decodeAny(const assets::FileSystem& files, const AssetKey& key) {
    return std::visit([&](const auto& ofKind) { return decode(files, ofKind); }, key);
}

/// What to call an asset in a message.
inline std::string nameOf(const AssetKey& key) {
    return std::visit(
        [](const auto& ofKind) -> std::string {
            if constexpr (requires { ofKind.name.spelling(); }) return ofKind.name.spelling();
            return "a table";
        },
        key);
}

}  // namespace skyproof::streaming
