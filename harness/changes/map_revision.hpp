#pragma once

#include "changes/change.hpp"
#include "changes/revisions.hpp"
#include "formats/adt.hpp"

namespace skyproof::changes {

/// One map on one side of a change.
class MapRevision {
public:
    /// The side need not have the map at all.
    MapRevision(const World& world, const std::string& folder);

    const World& world() const { return world_; }
    const Map& map() const { return map_; }
    const std::optional<formats::Wdt>& wdt() const { return wdt_; }
    /// The tiles that the WDT lists and the data has. Without a WDT, as in a patch to a stock map, all that the data
    /// has.
    const std::set<TileKey>& tiles() const { return tiles_; }

    /// Returns none if the tile is damaged.
    std::optional<formats::Adt> parse(TileKey tile, formats::AdtParts parts) const;

private:
    const World& world_;
    Map map_;
    std::optional<formats::Wdt> wdt_;
    std::set<TileKey> tiles_;
};

using MapRevisions = BeforeAndAfter<MapRevision>;

// Each of these finds one family of changes. The caller fills in `Change::map`.

/// Doodads and buildings that are new, gone, moved, turned, scaled or given another doodad set. Ids and the order of
/// records do not count.
std::vector<Change> objectChanges(const MapRevisions& maps, const Revisions& revisions);
/// Tiles that are new or gone, and patches of ground and liquid that differ.
std::vector<Change> groundChanges(const MapRevisions& maps, const Revisions& revisions);
std::vector<Change> lightChanges(const MapRevisions& maps);

/// The bounds in world space of a model that stands somewhere, or of its placeholder.
world::Box boundsOfModel(const World& world, std::string_view file, const Placement& placement);

}  // namespace skyproof::changes
