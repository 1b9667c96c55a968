#pragma once

#include <span>
#include <vector>

#include "frame/liquid_draws.hpp"
#include "frame/posed_objects.hpp"
#include "frame/sky_draws.hpp"
#include "streaming/world_stream.hpp"

namespace skyproof::frame {

/// The world at one moment: animated, lit and numbered, but not yet culled or sorted for a view.
struct PosedScene {
    std::vector<streaming::WorldStream::DrawnTile> tiles;  ///< Nearest first.
    const streaming::Resident* horizon = nullptr;
    std::vector<PlacedLiquid> liquids;
    PosedObjects objects;
    std::vector<const streaming::Resident*> clutter;
    StockArt art{};
};

/// Poses each object once. Objects that none of the views can see are left out.
PosedScene pose(const streaming::WorldStream& stream, const FrameInputs& inputs, std::span<const View> views,
                ObjectTable& objects);

}  // namespace skyproof::frame
