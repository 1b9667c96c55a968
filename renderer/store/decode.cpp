#include "store/decode.hpp"

#include "formats/tables.hpp"
#include "sky/resolve.hpp"

namespace skyproof::store {
namespace {

template <typename Value>
std::unique_ptr<Asset> valueAsset(std::optional<Value> value) {
    if (!value) return nullptr;
    auto asset = std::make_unique<ValueAsset<Value>>();
    asset->value = std::move(*value);
    asset->otherBytes = sizeof(Value);
    return asset;
}

}  // namespace

std::unique_ptr<Asset> decode(assets::Loader& loader, const WdtKey& key) {
    return valueAsset(loader.parse(key.name, formats::parseWdt));
}

std::unique_ptr<Asset> decode(assets::Loader& loader, Table table) {
    switch (table) {
        case Table::Lights: return valueAsset(sky::loadLightTables(loader));
        case Table::Settings: return valueAsset(sky::loadMapProfiles(loader));
        case Table::Maps: break;
    }
    return valueAsset(loader.parse(assets::AssetName(formats::kMapTableFile), formats::parseMapTable,
                                   assets::Loader::Need::Optional));
}

AssetPtr decodeAsset(const assets::FileSystem& files, const AssetKey& key) {
    assets::Loader loader(files);
    std::unique_ptr<Asset> asset = std::visit([&](const auto& ofKind) { return decode(loader, ofKind); }, key);
    if (!asset) asset = std::make_unique<Asset>();
    if (asset->version.name.empty()) asset->version.name = fileOf(key);
    asset->files = loader.opened();
    asset->problems = loader.problems();
    return asset;
}

}  // namespace skyproof::store
