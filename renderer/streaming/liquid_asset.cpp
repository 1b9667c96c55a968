#include "streaming/liquid_asset.hpp"

#include "streaming/decode.hpp"
#include "world/liquid_types.hpp"

namespace skyproof::streaming {

void LiquidSurface::endPatch() {
    const std::uint32_t first = patches.empty() ? 0 : patches.back().indices.first + patches.back().indices.count;
    Patch patch{.indices = {first, std::uint32_t(mesh.indices.size()) - first}};
    for (const std::uint32_t index : std::span(mesh.indices).subspan(first))
        patch.bounds.include(mesh.vertices[index].position);
    if (patch.indices.count > 0) patches.push_back(patch);
}

void LiquidSurface::addTo(Asset& owner) {
    liquidNeed = owner.need(LiquidKey{mesh.type});
    vertexPart = owner.add(BufferPart::of(mesh.vertices));
    indexPart = owner.add(BufferPart::of(mesh.indices));
}

AssetPtr decode(const assets::FileSystem& files, const LiquidKey& key) {
    const formats::LiquidType type = world::loadLiquidTypes(files).find(key.type);
    auto asset = std::make_shared<LiquidAsset>();
    asset->version.name = type.name;
    asset->kind = type.kind;
    for (const assets::AssetName& frame : world::liquidFrames(files, type)) asset->need(TextureKey{frame});
    if (asset->needs.empty()) asset->need(TextureKey{});
    return asset;
}

}  // namespace skyproof::streaming
