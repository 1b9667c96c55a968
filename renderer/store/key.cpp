#include "store/key.hpp"

#include "assets/table.hpp"
#include "formats/tables.hpp"
#include "sky/light_tables.hpp"
#include "sky/profile.hpp"
#include "world/map_files.hpp"
#include "world/model.hpp"

namespace skyproof::store {

std::string fileOf(const AssetKey& key) {
    return std::visit(
        []<typename Key>(const Key& ofKind) {
            if constexpr (std::is_same_v<Key, Table>) {
                constexpr std::array kFiles{formats::kMapTableFile, sky::kLightTableFile, sky::kSettingsFile};
                return std::string(kFiles.at(std::size_t(ofKind)));
            } else if constexpr (std::is_same_v<Key, LiquidKey>) {
                return std::string(formats::kLiquidTableFile);
            } else if constexpr (std::is_same_v<Key, StockArtKey>) {
                return std::string();
            } else {
                return ofKind.name.spelling();
            }
        },
        key);
}

Content partsShownBy(const Scene& scene) {
    const auto shows = [&](Layer layer) { return !scene.hidden.contains(layer); };
    // Whether an eye is in a liquid depends on whether it is above the ground.
    Content content({.heights = shows(Layer::Terrain) || shows(Layer::Liquids),
                     .paint = shows(Layer::Terrain),
                     .liquids = shows(Layer::Liquids),
                     .doodads = shows(Layer::Doodads),
                     .buildings = shows(Layer::Buildings)});
    content.rules = world::rulesOf(scene.look);
    content.highlights = scene.look.specular;
    return content;
}

TileAssetKey tileKey(const Map& map, TileKey tile, std::optional<formats::TerrainBlend> blend, Content parts) {
    return {world::adtName(map, tile), tile, blend, parts};
}

BuildingKey buildingKey(const formats::BuildingRecord& record, Content parts) {
    return {assets::AssetName(record.file), parts.doodads ? std::optional(record.doodadSet) : std::nullopt,
            parts.liquids, parts.rules};
}

ClutterKey clutterKey(const Map& map, TileKey tile, const Look& look) {
    return {world::adtName(map, tile), tile, look.clutterDensity};
}

StockArtKey stockArtKey(const Scene& scene) {
    const auto inSky = [&](Layer layer) { return scene.look.hasClientSky() && !scene.hidden.contains(layer); };
    return {{inSky(Layer::Sun), inSky(Layer::Moons), inSky(Layer::Moons), inSky(Layer::Flare), inSky(Layer::Stars),
             scene.hasBlobShadows()}};
}

DbcKey areaTableKey() {
    return {assets::tableFile("AreaTable"), 36, assets::Loader::Need::Optional};
}

ModelKey modelKey(const Skybox& skybox) {
    return {world::modelName(skybox.model)};
}

}  // namespace skyproof::store
