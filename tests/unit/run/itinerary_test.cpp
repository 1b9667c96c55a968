#include "run/itinerary.hpp"

#include <gmock/gmock.h>

#include "world/coordinates.hpp"

namespace skyproof::run {
namespace {

manifest::Checkpoint onTile(TileKey tile, std::string map = "0") {
    return {.map = std::move(map), .position = world::tileCorner(tile) + glm::dvec3(-100, -100, 0)};
}

std::vector<std::size_t> itineraryThrough(const std::vector<manifest::Checkpoint>& checkpoints) {
    Checkpoints pointers;
    for (const manifest::Checkpoint& checkpoint : checkpoints) pointers.push_back(&checkpoint);
    std::vector<std::size_t> indices;
    for (const manifest::Checkpoint* next : itineraryOf(pointers))
        indices.push_back(std::size_t(next - checkpoints.data()));
    return indices;
}

TEST(Itineraries, StepFromEachTileOfAFullMapToANeighbour) {
    std::vector<manifest::Checkpoint> checkpoints;
    checkpoints.reserve(formats::kTilesPerMap);
    for (int i = 0; i < int(formats::kTilesPerMap); ++i) checkpoints.push_back(onTile({i % 64, i / 64}));
    const std::vector order = itineraryThrough(checkpoints);
    ASSERT_EQ(order.size(), checkpoints.size());
    for (std::size_t i = 1; i < order.size(); ++i) {
        const TileKey from = world::tileOf(checkpoints[order[i - 1]].position),
                      to = world::tileOf(checkpoints[order[i]].position);
        ASSERT_EQ(std::abs(to.x - from.x) + std::abs(to.y - from.y), 1) << i;
    }
}

TEST(Itineraries, FinishOneMapBeforeTheNextAndKeepTheOrderOnATile) {
    EXPECT_THAT(itineraryThrough({onTile({9, 9}), onTile({9, 9}, "1"), onTile({-5, 70}), onTile({9, 9})}),
                testing::ElementsAre(0, 3, 2, 1));
}

}  // namespace
}  // namespace skyproof::run
