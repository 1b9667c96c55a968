#include "streaming/planner.hpp"

#include <gmock/gmock.h>

#include "world/coordinates.hpp"

namespace skyproof::streaming {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

WorldPoint tileCentre(TileKey tile) {
    return world::tileCorner(tile) + world::cellPosition(64, 64, 0);
}

formats::Wdt fullMap() {
    formats::Wdt map;
    map.present.set();
    return map;
}

TEST(Planner, DrawsTheTilesThatTheRadiusTouchesNearestFirst) {
    // From a tile's centre, its four sides are 266.7 yards off and its corners 377.1.
    const Plan plan = planTiles(fullMap(), {tileCentre({10, 20})}, {.drawRadius = {300}, .keepMargin = {100}});
    EXPECT_EQ(plan.drawn.front(), (TileKey{10, 20}));
    EXPECT_THAT(plan.drawn, testing::UnorderedElementsAre(TileKey{10, 20}, TileKey{9, 20}, TileKey{11, 20},
                                                          TileKey{10, 19}, TileKey{10, 21}));
    EXPECT_THAT(plan.kept,
                testing::UnorderedElementsAre(TileKey{9, 19}, TileKey{9, 21}, TileKey{11, 19}, TileKey{11, 21}));
    EXPECT_THAT(plan.prefetched, IsEmpty());
}

TEST(Planner, VelocityFetchesAheadAndNeverChangesWhatIsDrawn) {
    const Policy policy{.drawRadius = {100}, .keepMargin = {0}};
    const Plan northwards = planTiles(fullMap(), {tileCentre({10, 20}), {70, 0, 0}}, policy);
    EXPECT_THAT(northwards.drawn, ElementsAre(TileKey{10, 20}));
    EXPECT_THAT(northwards.prefetched, ElementsAre(TileKey{10, 19}));
    EXPECT_THAT(planTiles(fullMap(), {tileCentre({10, 20}), {0, -1e6, 0}}, policy).prefetched,
                ElementsAre(TileKey{11, 20}));
}

TEST(Planner, ListsOnlyTilesThatTheMapHas) {
    formats::Wdt map;
    map.present.set(63);
    EXPECT_THAT(planTiles(map, {tileCentre({64, -1})}, {{777}}).drawn, ElementsAre(TileKey{63, 0}));
    EXPECT_EQ(planTiles(fullMap(), {{1e5, -1e5, 0}}, {{777}}), Plan{});
}

}  // namespace
}  // namespace skyproof::streaming
