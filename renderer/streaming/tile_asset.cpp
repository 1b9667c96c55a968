#include "streaming/tile_asset.hpp"

#include <algorithm>

#include "assets/fingerprint.hpp"
#include "streaming/decode.hpp"

namespace skyproof::streaming {

namespace {

/// Of the ground alone, so that moving a tree in an ADT does not look like a change to the terrain.
Fingerprint fingerprintOf(const world::TerrainMesh& mesh) {
    std::vector<float> layout;
    for (const world::GroundChunk& chunk : mesh.chunks) {
        layout.push_back(chunk.holes);
        for (const world::GroundLayer& layer : chunk.layers) {
            layout.insert(layout.end(), {float(layer.texture), float(layer.unlit), layer.repeatsPerSecond.x,
                                         layer.repeatsPerSecond.y});
        }
    }
    Fingerprint content = assets::fingerprint(std::as_bytes(std::span(layout)));
    content = assets::fingerprint(std::as_bytes(std::span(mesh.vertices)), content);
    return assets::fingerprint(std::as_bytes(std::span(mesh.maps)), content);
}

void addGround(TileAsset& asset, const formats::Adt& adt, formats::TerrainBlend blend) {
    TileAsset::Ground& ground = asset.ground.emplace(TileAsset::Ground{world::terrainMesh(adt, asset.tile), blend});
    const world::TerrainMesh& mesh = ground.mesh;
    ground.content = fingerprintOf(mesh);
    ground.firstTextureNeed = asset.needs.size();
    for (const std::string& texture : mesh.textures) asset.need(TextureKey{assets::AssetName(texture)});
    ground.vertexPart = asset.add(BufferPart::of(mesh.vertices));
    ground.mapPart = asset.add(TexturePart{kBlendMapShape, {std::as_bytes(std::span(mesh.maps))}});
    asset.otherBytes +=
        mesh.chunks.size() * (sizeof(world::GroundChunk) + formats::kMaxTerrainLayers * sizeof(world::GroundLayer));
}

LiquidSurface& surfaceOf(std::vector<LiquidSurface>& surfaces, formats::LiquidTypeId type) {
    const auto found =
        std::ranges::find(surfaces, type, [](const LiquidSurface& surface) { return surface.mesh.type; });
    return found != surfaces.end() ? *found : surfaces.emplace_back(LiquidSurface{{.type = type}});
}

/// World-space floats are good to a millimetre, and unlike tile-relative ones they are equal on both sides of a border.
void addLiquids(TileAsset& asset, const formats::Adt& adt) {
    const glm::dvec2 corner = world::vectorOf(world::tileCorner(asset.tile));
    for (int index = 0; index < int(adt.chunks.size()); ++index) {
        const world::LiquidGrid grid{.corner = corner,
                                     .firstRow = index / formats::kTileChunks * formats::kChunkCells,
                                     .firstColumn = index % formats::kTileChunks * formats::kChunkCells};
        for (const formats::LiquidPatch& patch : adt.chunks[index].liquids) {
            LiquidSurface& surface = surfaceOf(asset.liquids, patch.type);
            world::appendLiquid(surface.mesh, patch, grid);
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

AssetPtr decode(const assets::FileSystem& files, const TileAssetKey& key) {
    const auto bytes = files.read(key.name);
    if (!bytes) return absent(key.name);
    formats::Adt adt = formats::parseAdt({key.name.spelling(), *bytes}, key.blend);

    auto asset = std::make_shared<TileAsset>();
    asset->version.name = key.name.spelling();
    asset->tile = key.tile;
    if (key.layers.contains(Layer::Terrain)) addGround(*asset, adt, key.blend);
    if (key.layers.contains(Layer::Liquids)) addLiquids(*asset, adt);
    if (key.layers.contains(Layer::Doodads)) asset->doodads = PlacedObjects::of(adt.doodads, *asset);
    if (key.layers.contains(Layer::Buildings)) asset->buildings = PlacedObjects::of(adt.buildings, key.layers, *asset);
    keepOutline(*asset, std::move(adt));
    return asset;
}

}  // namespace skyproof::streaming
