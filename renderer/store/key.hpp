// What the store can be asked for. A key holds all that its asset depends on besides the files, so equal keys can
// share one asset.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "assets/name.hpp"
#include "formats/adt.hpp"
#include "world/model.hpp"

namespace skyproof::store {

struct TextureKey {
    assets::AssetName name;
    friend auto operator<=>(const TextureKey&, const TextureKey&) = default;
};

struct LiquidKey {
    formats::LiquidTypeId type{};
    friend auto operator<=>(const LiquidKey&, const LiquidKey&) = default;
};

/// What is wanted of a tile or a building: which parts, and read by whose rules.
struct Content : formats::AdtParts {
    // NOLINTNEXTLINE(google-explicit-constructor): the parts alone are content by the standard rules.
    Content(formats::AdtParts parts = {}) : AdtParts(parts) {}

    bool isEmpty() const { return !heights && !paint && !liquids && !doodads && !buildings; }

    world::Rules rules = world::Rules::Standard;
    bool highlights = false;  ///< The ground's textures are those with a specular mask, where the data has them.

    friend auto operator<=>(const Content&, const Content&) = default;
};

struct TileAssetKey {
    assets::AssetName name;
    TileKey tile;
    std::optional<formats::TerrainBlend> blend;  ///< None if the map has no WDT.
    Content parts;

    friend auto operator<=>(const TileAssetKey&, const TileAssetKey&) = default;
};

struct ClutterKey {
    assets::AssetName name;  ///< The ADT's.
    TileKey tile;
    int density = 0;

    friend auto operator<=>(const ClutterKey&, const ClutterKey&) = default;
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
    world::ModelOptions options;
    friend auto operator<=>(const ModelKey&, const ModelKey&) = default;
};

struct BuildingKey {
    assets::AssetName name;
    std::optional<std::uint16_t> doodadSet;  ///< None for no doodads at all.
    bool withLiquids = true;
    world::Rules rules = world::Rules::Standard;
    friend auto operator<=>(const BuildingKey&, const BuildingKey&) = default;
};

struct WdtKey {
    assets::AssetName name;
    friend auto operator<=>(const WdtKey&, const WdtKey&) = default;
};

/// A DBC whose rows are read as they are asked for.
struct DbcKey {
    assets::AssetName name;
    std::uint32_t fieldCount = 0;
    assets::Loader::Need need = assets::Loader::Need::Required;

    friend auto operator<=>(const DbcKey&, const DbcKey&) = default;
};

/// The files that the client draws with on every map. The moons are in the order of `MoonId`.
enum class StockArt : std::uint8_t { Sun, WhiteLady, BlueChild, Glare, Stars, Blob };
inline constexpr std::size_t kStockArtCount = std::size_t(StockArt::Blob) + 1;

struct StockArtKey {
    std::array<bool, kStockArtCount> wanted{};

    friend auto operator<=>(const StockArtKey&, const StockArtKey&) = default;
};

/// The tables that a world has one of: Map.dbc, the light tables, and the roots' skyproof.json.
enum class Table : std::uint8_t { Maps, Lights, Settings };

using AssetKey = std::variant<TextureKey, LiquidKey, TileAssetKey, HorizonKey, ModelKey, BuildingKey, WdtKey, Table,
                              ClutterKey, DbcKey, StockArtKey>;

/// The name of an asset's main file. Empty for one that is built in.
std::string fileOf(const AssetKey& key);

// Queries and the streamer both make their keys with these functions, so that they share assets.

/// The parts of a tile that a scene shows. What a hidden layer alone would need is not parsed.
Content partsShownBy(const Scene& scene);
TileAssetKey tileKey(const Map& map, TileKey tile, std::optional<formats::TerrainBlend> blend, Content parts);
BuildingKey buildingKey(const formats::BuildingRecord& record, Content parts);
ClutterKey clutterKey(const Map& map, TileKey tile, const Look& look);
StockArtKey stockArtKey(const Scene& scene);
DbcKey areaTableKey();
ModelKey modelKey(const Skybox& skybox);

}  // namespace skyproof::store
