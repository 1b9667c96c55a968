#include "frame/posed_scene.hpp"

namespace skyproof::frame {

PosedScene pose(const streaming::WorldStream& stream, const FrameInputs& inputs, std::span<const View> views,
                ObjectTable& objects) {
    PosedScene scene{stream.drawnTiles(), stream.horizon()};
    for (const auto& [key, tile] : scene.tiles) {
        const auto* asset = tile != nullptr ? tile->as<store::TileAsset>() : nullptr;
        if (asset == nullptr) continue;
        for (const store::LiquidSurface& surface : asset->liquids)
            scene.liquids.push_back({tile, &surface, {.asset = asset->version, .tile = key}});
    }

    const VisibleObjects visible = findVisibleObjects(stream, inputs, views);
    for (const VisibleBuilding& building : visible.buildings) {
        for (const auto& [group, surface] : building.asset->liquids) {
            if (building.groups[group] == Visibility::Hidden) continue;
            scene.liquids.push_back({building.resident,
                                     &surface,
                                     {.asset = {std::string(building.file)},
                                      .uniqueId = building.uniqueId,
                                      .placement = building.placement},
                                     building.groups[group],
                                     &building.asset->building.groups[group]});
        }
    }
    scene.objects = poseObjects(visible, inputs, views, objects);
    if (!inputs.camera.orthographicYards) scene.clutter = stream.clutter();
    for (std::size_t piece = 0; piece < scene.art.size(); ++piece)
        scene.art[piece] = stream.stockArt(store::StockArt(piece));
    return scene;
}

}  // namespace skyproof::frame
