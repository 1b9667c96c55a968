// Reads every file that the maps refer to, and gathers their problems. Needs no GL.
#pragma once

#include <vector>

#include <skyproof/problem.hpp>
#include <skyproof/world.hpp>

#include "survey/asset_graph.hpp"

namespace skyproof::survey {

/// A file that refers to another, and the place in the world where that shows.
struct Use {
    std::string file;
    std::optional<WorldPoint> position;

    friend auto operator<=>(const Use&, const Use&) = default;
};

struct Finding {
    Problem problem;
    std::vector<Use> usedBy;  ///< Sorted. A tile appears once per placement, and any other file once, for its first.
};

struct Audit {
    std::vector<Finding> findings;   ///< Sorted by kind, and then by file.
    std::vector<std::string> files;  ///< Every file that the maps use, present or not, sorted.
};

/// Gathers the problems of a graph that has been read for these maps.
Audit auditOf(const World& world, const std::vector<MapExtent>& maps, const AssetGraph& graph);
Audit auditMaps(const World& world, const std::vector<Map>& maps);

/// Audits the given tiles of a map, and the assets that apply to the whole map.
Audit auditTiles(const World& world, const Map& map, const std::vector<TileKey>& tiles);

}  // namespace skyproof::survey
