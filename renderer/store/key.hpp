// What the store can be asked for. A key holds all that its asset depends on besides the files, so equal keys can
// share one asset.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "assets/name.hpp"
#include "formats/adt.hpp"

namespace skyproof::store {

struct TextureKey {
    assets::AssetName name;
    friend auto operator<=>(const TextureKey&, const TextureKey&) = default;
};

struct LiquidKey {
    formats::LiquidTypeId type{};
    friend auto operator<=>(const LiquidKey&, const LiquidKey&) = default;
};

struct TileAssetKey {
    assets::AssetName name;
    TileKey tile;
    std::optional<formats::TerrainBlend> blend;  ///< None if the map has no WDT.
    formats::AdtParts parts;
    friend auto operator<=>(const TileAssetKey&, const TileAssetKey&) = default;
};

struct HorizonKey {
    assets::AssetName name;
    friend auto operator<=>(const HorizonKey&, const HorizonKey&) = default;
};

enum class BuiltInModel : std::uint8_t { Marker, Placeholder };

struct ModelKey {
    assets::AssetName name;
    std::uint16_t animation = 0;
    std::map<std::uint32_t, assets::AssetName> textures;  ///< Texture names, by replaceable texture type.
    std::optional<BuiltInModel> builtIn;                  ///< A built-in model to use instead of a file.
    friend auto operator<=>(const ModelKey&, const ModelKey&) = default;
};

struct BuildingKey {
    assets::AssetName name;
    std::optional<std::uint16_t> doodadSet;  ///< None for no doodads at all.
    bool withLiquids = true;
    friend auto operator<=>(const BuildingKey&, const BuildingKey&) = default;
};

struct WdtKey {
    assets::AssetName name;
    friend auto operator<=>(const WdtKey&, const WdtKey&) = default;
};

/// The tables that a world has one of: Map.dbc, the light tables, and the roots' skyproof.json.
enum class Table : std::uint8_t { Maps, Lights, Settings };

using AssetKey = std::variant<TextureKey, LiquidKey, TileAssetKey, HorizonKey, ModelKey, BuildingKey, WdtKey, Table>;

/// The name of an asset's main file. Empty for one that is built in.
std::string fileOf(const AssetKey& key);

// Queries and the streamer both make their keys with these functions, so that they share assets.

/// The parts of a tile that a scene shows. What a hidden layer alone would need is not parsed.
formats::AdtParts partsShownBy(const Scene& scene);
TileAssetKey tileKey(const Map& map, TileKey tile, std::optional<formats::TerrainBlend> blend, formats::AdtParts parts);
BuildingKey buildingKey(const formats::BuildingRecord& record, formats::AdtParts parts);
ModelKey modelKey(const Entity& entity);
ModelKey modelKey(const Skybox& skybox);

}  // namespace skyproof::store
