#include "run/itinerary.hpp"

#include <algorithm>
#include <tuple>

#include <glm/common.hpp>

#include "formats/grid.hpp"
#include "world/coordinates.hpp"

namespace skyproof::run {
namespace {

/// How many tiles come before this one on a Hilbert curve over the whole map.
int hilbertIndex(glm::ivec2 tile) {
    int index = 0;
    for (int half = formats::kMapTiles / 2; half > 0; half /= 2) {
        const bool east = tile.x >= half, south = tile.y >= half;
        index += half * half * (east ? 3 - int(south) : int(south));
        // The curve crosses the two northern quarters mirrored, each about one of its diagonals.
        tile %= half;
        if (!south) tile = east ? half - 1 - glm::ivec2(tile.y, tile.x) : glm::ivec2(tile.y, tile.x);
    }
    return index;
}

}  // namespace

Checkpoints itineraryOf(Checkpoints checkpoints) {
    std::ranges::stable_sort(checkpoints, {}, [](const manifest::Checkpoint* checkpoint) {
        const glm::dvec2 grid = world::gridOf(checkpoint->focus.value_or(checkpoint->position));
        // Looks with the client's world decode the same files into different assets, so they are visited separately.
        return std::tuple(std::string_view(checkpoint->map), checkpoint->scene.look.hasClientWorld(),
                          hilbertIndex(glm::clamp(grid, 0.0, formats::kMapTiles - 1.0)));
    });
    return checkpoints;
}

}  // namespace skyproof::run
