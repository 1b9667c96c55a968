#pragma once

#include <map>
#include <optional>
#include <vector>

#include "store/dbc_asset.hpp"
#include "store/tile_asset.hpp"
#include "world/building_light.hpp"

namespace skyproof::frame {

/// What the client's rules take from the place where a model stands.
class Surroundings {
public:
    /// `areaTable` may be null.
    explicit Surroundings(const store::DbcAsset* areaTable) : areaTable_(areaTable) {}

    void add(const store::TileAsset& tile) { tiles_.emplace(tile.tile, &tile); }
    void add(const world::Building& building, const Placement& placement) {
        buildings_.emplace_back(&building, placement);
    }

    bool isInBakedShadow(const WorldPoint& point) const;
    /// What the area multiplies a creature's ambient light by.
    float ambientGain(const WorldPoint& point) const;
    /// The light of the floor under a creature, or none if it is in no room.
    std::optional<world::RoomLight> roomLight(const WorldPoint& feet) const;

private:
    const store::TileAsset* tileAt(const WorldPoint& point) const;

    const store::DbcAsset* areaTable_;
    std::map<TileKey, const store::TileAsset*> tiles_;
    std::vector<std::pair<const world::Building*, Placement>> buildings_;
};

}  // namespace skyproof::frame
