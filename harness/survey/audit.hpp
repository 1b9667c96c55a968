// Reads all that maps refer to, and gathers what is wrong with it. Needs no GL.
#pragma once

#include <vector>

#include <skyproof/problem.hpp>
#include <skyproof/world.hpp>

namespace skyproof::survey {

/// A file that refers to another, and the place in the world where that shows.
struct Use {
    std::string file;
    std::optional<WorldPoint> position;

    friend auto operator<=>(const Use&, const Use&) = default;
};

struct Finding {
    Problem problem;
    std::vector<Use> usedBy;  ///< Sorted. A tile has one for each placement, and any other file one for its first.
};

struct Audit {
    std::vector<Finding> findings;   ///< Sorted by kind, and then by file.
    std::vector<std::string> files;  ///< All that the maps use, present or not, sorted.
};

Audit auditMaps(const World& world, const std::vector<Map>& maps);

/// Of some of a map's tiles, and of what applies to the whole map.
Audit auditTiles(const World& world, const Map& map, const std::vector<TileKey>& tiles);

}  // namespace skyproof::survey
