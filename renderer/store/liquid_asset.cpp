#include "store/liquid_asset.hpp"

#include "assets/fingerprint.hpp"
#include "store/decode.hpp"
#include "world/liquid_types.hpp"

namespace skyproof::store {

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

std::unique_ptr<Asset> decode(assets::Loader& loader, const LiquidKey& key) {
    const formats::LiquidType type = world::loadLiquidTypes(loader).find(key.type);
    auto asset = std::make_unique<LiquidAsset>();
    asset->version.name = type.name;
    asset->type = type;
    const std::array motion{type.scroll.x, type.scroll.y, float(type.deepensFast)};
    asset->version.decoded = assets::fingerprint(std::as_bytes(std::span(motion)), Fingerprint(type.kind));
    for (const assets::AssetName& frame : world::liquidFrames(loader.files(), type)) {
        asset->need(TextureKey{frame});
        asset->version.decoded = assets::fingerprint(std::as_bytes(std::span(frame.key())), asset->version.decoded);
    }
    if (asset->needs.empty()) asset->need(TextureKey{});
    return asset;
}

}  // namespace skyproof::store
