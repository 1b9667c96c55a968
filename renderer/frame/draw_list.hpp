// A frame resolved into plain data: culled, sorted and numbered, with nothing left for the passes to decide.
#pragma once

#include "frame/horizon_draw.hpp"
#include "frame/liquid_draws.hpp"
#include "frame/object_draws.hpp"
#include "frame/terrain_draws.hpp"
#include "streaming/world_stream.hpp"

namespace skyproof::frame {

struct DrawList {
    TerrainDraws terrain;
    HorizonDraw horizon;
    std::vector<LiquidDraw> liquids;
    ObjectDraws objects;
    int missingTiles = 0;  ///< In view and in the plan, but not yet there.
};

DrawList resolve(const streaming::WorldStream& stream, const FrameInputs& inputs, ObjectTable& objects);

}  // namespace skyproof::frame
