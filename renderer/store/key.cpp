#include "store/key.hpp"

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
            } else {
                return ofKind.name.spelling();
            }
        },
        key);
}

formats::AdtParts partsShownBy(const Scene& scene) {
    const auto shows = [&](Layer layer) { return !scene.hidden.contains(layer); };
    // Whether an eye is in a liquid depends on whether it is above the ground.
    return {.heights = shows(Layer::Terrain) || shows(Layer::Liquids),
            .paint = shows(Layer::Terrain),
            .liquids = shows(Layer::Liquids),
            .doodads = shows(Layer::Doodads),
            .buildings = shows(Layer::Buildings)};
}

TileAssetKey tileKey(const Map& map, TileKey tile, std::optional<formats::TerrainBlend> blend,
                     formats::AdtParts parts) {
    return {world::adtName(map, tile), tile, blend, parts};
}

BuildingKey buildingKey(const formats::BuildingRecord& record, formats::AdtParts parts) {
    return {assets::AssetName(record.file), parts.doodads ? std::optional(record.doodadSet) : std::nullopt,
            parts.liquids};
}

ModelKey modelKey(const Entity& entity) {
    if (entity.isMarker()) return {.builtIn = BuiltInModel::Marker};
    ModelKey key{world::modelName(entity.model), entity.animation};
    for (const auto& [type, name] : entity.textures) key.textures.emplace(type, name);
    return key;
}

ModelKey modelKey(const Skybox& skybox) {
    return {world::modelName(skybox.model)};
}

}  // namespace skyproof::store
