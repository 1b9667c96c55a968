#include "store/horizon_asset.hpp"

#include <cmath>
#include <map>

#include "assets/fingerprint.hpp"
#include "store/decode.hpp"
#include "world/coordinates.hpp"
#include "world/horizon_mesh.hpp"

namespace skyproof::store {

std::unique_ptr<Asset> decode(assets::Loader& loader, const HorizonKey& key) {
    const std::optional wdl = loader.parse(key.name, formats::parseWdl);
    if (!wdl) return nullptr;

    auto asset = std::make_unique<HorizonAsset>();
    asset->version.content = loader.content();
    const auto halfCells = [](float yards) { return int(std::lround(-2 * yards / world::kCellYards)); };
    std::map<decltype(formats::WdlTile::holeRows), world::IndexRange> rangesByHoles;  // Nearly all tiles share one.

    for (const formats::WdlTile& tile : wdl->tiles) {
        const world::HorizonMesh mesh = world::horizonMesh(tile);
        const world::IndexRange ifNew{std::uint32_t(asset->indices.size()), std::uint32_t(mesh.indices.size())};
        const auto [range, isNew] = rangesByHoles.try_emplace(tile.holeRows, ifNew);
        if (isNew) asset->indices.insert(asset->indices.end(), mesh.indices.begin(), mesh.indices.end());

        asset->tiles.push_back({mesh.bounds.moved(world::vectorOf(world::tileCorner(tile.key))),
                                std::uint32_t(asset->vertices.size()), range->second});
        for (const glm::vec3& position : mesh.positions) {
            asset->vertices.push_back(
                world::gridPosition(tile.key, halfCells(position.x), halfCells(position.y), position.z));
        }
        asset->tiles.back().decoded = assets::fingerprint(std::as_bytes(std::span(mesh.positions)),
                                                          assets::fingerprint(std::as_bytes(std::span(mesh.indices))));
    }
    asset->version.decoded = assets::fingerprint(std::as_bytes(std::span(asset->vertices)),
                                                 assets::fingerprint(std::as_bytes(std::span(asset->indices))));
    asset->vertexPart = asset->add(BufferPart::of(asset->vertices));
    asset->indexPart = asset->add(BufferPart::of(asset->indices));
    asset->otherBytes = asset->tiles.size() * sizeof(HorizonAsset::Tile);
    return asset;
}

}  // namespace skyproof::store
