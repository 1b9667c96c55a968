#include "store/dbc_asset.hpp"

#include "store/decode.hpp"

namespace skyproof::store {

std::unique_ptr<Asset> decode(assets::Loader& loader, const DbcKey& key) {
    const auto keep = [&](const formats::Reader& file) {
        auto asset = std::make_unique<DbcAsset>();
        asset->version.name = key.name.spelling();
        asset->bytes.assign(file.bytes().begin(), file.bytes().end());
        asset->table.emplace(formats::Reader(asset->version.name, asset->bytes), key.fieldCount);
        asset->otherBytes = asset->bytes.size() + asset->table->rows().size() * sizeof(formats::DbcRow);
        return asset;
    };
    return loader.parse(key.name, keep, key.need).value_or(nullptr);
}

}  // namespace skyproof::store
