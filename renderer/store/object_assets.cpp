#include "store/object_assets.hpp"

#include <algorithm>
#include <utility>

#include "store/decode.hpp"
#include "world/built_in_models.hpp"
#include "world/fingerprints.hpp"

namespace skyproof::store {

namespace {

/// Sets the asset's version, parts and texture dependencies from `object`, the model or building that it holds.
template <typename Object>
void adoptMesh(MeshAsset& asset, const Object& object, const std::map<std::uint32_t, assets::AssetName>& supplied) {
    const world::ObjectMesh& mesh = object.mesh;
    asset.version = {object.name.spelling(), object.content, world::fingerprintOf(object)};
    const glm::dvec3 size = object.bounds.size();
    asset.size = {std::max({0.0, size.x, size.y, size.z})};

    asset.otherBytes = object.bytes() - mesh.bytes();
    asset.add(BufferPart::of(mesh.vertices));
    asset.add(BufferPart::of(mesh.indices));
    asset.textureCount = mesh.textures.size();
    for (const world::TextureSlot& slot : mesh.textures) {
        const auto replacement = slot.replaceableType != 0 ? supplied.find(slot.replaceableType) : supplied.end();
        asset.need(TextureKey{replacement != supplied.end() ? replacement->second : slot.name});
    }
}

void addGroupLiquids(BuildingAsset& asset) {
    for (std::size_t group = 0; group < asset.building.groups.size(); ++group) {
        const std::optional<world::LiquidMesh>& liquid = asset.building.groups[group].liquid;
        if (liquid) asset.liquids.push_back({group, {*liquid}});
    }
    for (BuildingAsset::GroupLiquid& liquid : asset.liquids) {
        liquid.surface.endPatch();
        liquid.surface.addTo(asset);
    }
}

void addInteriorDoodads(BuildingAsset& asset, std::uint16_t doodadSet, world::Rules rules) {
    const world::Building& building = asset.building;
    std::map<std::uint32_t, std::size_t> needOfModel;
    for (const std::uint32_t doodad : building.doodadsShown(doodadSet)) {
        const auto [entry, isNew] = needOfModel.emplace(building.doodads[doodad].model, asset.needs.size());
        if (isNew) asset.need(ModelKey{.name = building.doodadModels[entry->first], .options = {rules}});
        asset.doodads.push_back({doodad, entry->second});
    }
}

}  // namespace

std::unique_ptr<Asset> decode(assets::Loader& loader, const ModelKey& key) {
    std::optional<world::Model> model = !key.builtIn ? world::loadModel(loader, key.name, key.animation, key.options)
                                        : key.builtIn == BuiltInModel::Marker ? world::markerModel()
                                                                              : world::placeholderModel();
    if (!model) return nullptr;
    auto asset = std::make_unique<ModelAsset>();
    asset->model = std::move(*model);
    adoptMesh(*asset, asset->model, key.textures);
    return asset;
}

std::unique_ptr<Asset> decode(assets::Loader& loader, const BuildingKey& key) {
    std::optional<world::Building> building = world::loadBuilding(loader, key.name, key.rules);
    if (!building) return nullptr;
    auto asset = std::make_unique<BuildingAsset>();
    asset->building = std::move(*building);
    adoptMesh(*asset, asset->building, {});
    if (key.withLiquids) addGroupLiquids(*asset);
    if (key.doodadSet) addInteriorDoodads(*asset, *key.doodadSet, key.rules);
    return asset;
}

template <typename Record, typename KeyOf>
PlacedObjects PlacedObjects::place(const std::vector<Record>& records, Asset& owner, const KeyOf& keyOf) {
    PlacedObjects placed;
    std::vector<PlacedObject>& objects = placed.objects_;
    std::map<std::invoke_result_t<KeyOf, Record>, std::size_t> needOfKey;
    for (const Record& record : records) {
        const auto [entry, isNew] = needOfKey.emplace(keyOf(record), owner.needs.size());
        if (isNew) owner.need(entry->first);
        objects.push_back({record.file, record.uniqueId, world::placementOf(record), {}, entry->second});
        if constexpr (std::is_same_v<Record, formats::BuildingRecord>)
            objects.back().storedBounds = world::boundsOf(record);
        owner.otherBytes += sizeof(PlacedObject) + record.file.size();
    }
    std::ranges::stable_sort(objects, {}, &PlacedObject::uniqueId);
    objects.erase(std::ranges::unique(objects, {}, &PlacedObject::uniqueId).begin(), objects.end());
    return placed;
}

PlacedObjects PlacedObjects::of(const std::vector<formats::DoodadRecord>& records, world::Rules rules, Asset& owner) {
    return place(records, owner, [&](const formats::DoodadRecord& record) {
        return ModelKey{.name = world::modelName(record.file), .options = {rules}};
    });
}

PlacedObjects PlacedObjects::of(const std::vector<formats::BuildingRecord>& records, Content parts, Asset& owner) {
    return place(records, owner, [&](const formats::BuildingRecord& record) { return buildingKey(record, parts); });
}

bool PlacedObjects::lists(UniqueId id) const {
    return std::ranges::binary_search(objects_, id, {}, &PlacedObject::uniqueId);
}

}  // namespace skyproof::store
