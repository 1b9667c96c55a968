#include "store/tile_asset.hpp"

#include <algorithm>

#include "store/decode.hpp"
#include "world/fingerprints.hpp"

namespace skyproof::store {

namespace {

/// With highlights, the client loads a texture's companion in its place.
void needGroundTexture(TileAsset& asset, const formats::Adt& adt, const std::string& texture, bool withHighlight,
                       const assets::FileSystem& files) {
    const assets::AssetName plain(texture), companion = plain.withEnding("_s.blp");
    const bool hasHighlight =
        withHighlight && files.contains(companion) &&
        adt.allowsHighlight(std::size_t(std::ranges::find(adt.textures, texture) - adt.textures.begin()));
    asset.ground->hasHighlight.push_back(hasHighlight);
    asset.need(TextureKey{hasHighlight ? companion : plain});
}

void addGround(TileAsset& asset, const formats::Adt& adt, const TileAssetKey& key, const assets::FileSystem& files) {
    const formats::TerrainBlend blend = key.blend.value_or(formats::TerrainBlend::Painted);
    TileAsset::Ground& ground =
        asset.ground.emplace(TileAsset::Ground{world::terrainMesh(adt, asset.tile, blend, key.parts.rules), blend});
    const world::TerrainMesh& mesh = ground.mesh;
    ground.content = world::fingerprintOf(mesh);
    ground.decodedChunks = world::chunkFingerprints(mesh);
    ground.firstTextureNeed = asset.needs.size();
    for (const std::string& texture : mesh.textures)
        needGroundTexture(asset, adt, texture, key.parts.highlights, files);
    ground.vertexPart = asset.add(BufferPart::of(mesh.vertices));
    ground.mapPart = asset.add(TexturePart{blendMapShape(blend), {mesh.maps.bytes()}});
    asset.otherBytes +=
        mesh.chunks.size() * (sizeof(world::GroundChunk) + formats::kMaxTerrainLayers * sizeof(world::GroundLayer));
}

LiquidSurface& surfaceOf(std::vector<LiquidSurface>& surfaces, formats::LiquidTypeId type) {
    const auto found =
        std::ranges::find(surfaces, type, [](const LiquidSurface& surface) { return surface.mesh.type; });
    return found != surfaces.end() ? *found : surfaces.emplace_back(LiquidSurface{{.type = type}});
}

/// World-space floats are good to a millimetre, and unlike tile-relative ones they are equal on both sides of a border.
void addLiquids(TileAsset& asset, const formats::Adt& adt, world::Rules rules) {
    const world::LiquidMapping mapping =
        rules == world::Rules::Client ? world::kClientGroundMapping : world::LiquidMapping{};
    const glm::dvec2 corner = world::vectorOf(world::tileCorner(asset.tile));
    for (int index = 0; index < int(adt.chunks.size()); ++index) {
        const world::LiquidGrid grid{.corner = corner,
                                     .firstRow = index / formats::kTileChunks * formats::kChunkCells,
                                     .firstColumn = index % formats::kTileChunks * formats::kChunkCells};
        for (const formats::LiquidPatch& patch : adt.chunks[index].liquids) {
            LiquidSurface& surface = surfaceOf(asset.liquids, patch.type);
            world::appendLiquid(surface.mesh, patch, grid, mapping);
            surface.endPatch();
        }
    }
    std::erase_if(asset.liquids, [](const LiquidSurface& surface) { return surface.patches.empty(); });
    for (LiquidSurface& surface : asset.liquids) surface.addTo(asset);
}

void keepOutline(TileAsset& asset, formats::Adt adt) {
    for (formats::TerrainChunk& chunk : adt.chunks) {
        chunk.layers = std::vector<formats::TerrainLayer>();
        chunk.shadow = formats::Coverage();
    }
    asset.otherBytes +=
        adt.chunks.size() * sizeof(formats::TerrainChunk) + adt.doodads.size() * 2 * sizeof(formats::DoodadRecord);
    asset.outline = std::move(adt);
}

}  // namespace

std::unique_ptr<Asset> decode(assets::Loader& loader, const TileAssetKey& key) {
    std::optional adt = loader.parse(
        key.name, [&](const formats::Reader& file) { return formats::parseAdt(file, key.blend, key.parts); });
    if (!adt) return nullptr;

    auto asset = std::make_unique<TileAsset>();
    asset->tile = key.tile;
    if (key.parts.paint) addGround(*asset, *adt, key, loader.files());
    addLiquids(*asset, *adt, key.parts.rules);
    asset->doodads = PlacedObjects::of(adt->doodads, key.parts.rules, *asset);
    asset->buildings = PlacedObjects::of(adt->buildings, key.parts, *asset);
    keepOutline(*asset, std::move(*adt));
    return asset;
}

}  // namespace skyproof::store
