#include "run/itinerary.hpp"

#include <algorithm>
#include <numeric>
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

std::vector<std::size_t> itineraryOf(const Checkpoints& checkpoints) {
    std::vector<std::size_t> order(checkpoints.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const manifest::Checkpoint& checkpoint = *checkpoints[index];
        const glm::dvec2 grid = world::gridOf(checkpoint.focus.value_or(checkpoint.position));
        // Looks with the client's world decode the same files into different assets, so they are visited separately.
        return std::tuple(std::string_view(checkpoint.map), checkpoint.scene.look.hasClientWorld(),
                          hilbertIndex(glm::clamp(grid, 0.0, formats::kMapTiles - 1.0)));
    });
    return order;
}

}  // namespace skyproof::run
