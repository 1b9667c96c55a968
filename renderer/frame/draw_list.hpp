#pragma once

#include "frame/horizon_draw.hpp"
#include "frame/posed_scene.hpp"
#include "frame/sky_draws.hpp"
#include "frame/terrain_draws.hpp"

namespace skyproof::frame {

/// All that one view draws, as plain data: culled, sorted and numbered, with nothing left for the passes to decide.
struct DrawList {
    TerrainDraws terrain;
    HorizonDraw horizon;
    std::vector<LiquidDraw> liquids;  ///< Far to near.
    ObjectDraws objects;
    SkyDraws sky;
    std::vector<Blob> blobs;
    std::optional<streaming::Location> blobTexture;  ///< The client's. Without it, a blob is a plain round patch.
    bool hasGlow = false;
    int missingTiles = 0;  ///< Tiles in view that the plan draws, but that have not arrived.
};

/// `view` must be one of those that the scene was posed for.
DrawList cull(const PosedScene& scene, const FrameInputs& inputs, const View& view, ObjectTable& objects);

/// Like `cull`, for a shadow map. Only the terrain, the horizon and the solid objects are filled in.
DrawList cullCasters(const PosedScene& scene, const FrameInputs& inputs, const View& view, ObjectTable& objects);

}  // namespace skyproof::frame
