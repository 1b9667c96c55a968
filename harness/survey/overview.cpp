#include "survey/overview.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "compare/downsample.hpp"
#include "query/state.hpp"
#include "run/console.hpp"
#include "run/heap.hpp"
#include "world/coordinates.hpp"

namespace skyproof::survey {
namespace {

constexpr double kAltitudeYards = 6000;  // Over the highest peak of any map.

}  // namespace

TileRange TileRange::around(const std::vector<TileKey>& tiles) {
    const auto [west, east] = std::ranges::minmax(tiles, {}, &TileKey::x);
    const auto [north, south] = std::ranges::minmax(tiles, {}, &TileKey::y);
    return {{west.x, north.y}, {east.x, south.y}};
}

std::vector<TileKey> occupiedTiles(const World& world, const Map& map) {
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    const formats::Wdt* wdt = lookup.wdt(map);
    if (wdt == nullptr) return {};
    if (!wdt->building) return wdt->tiles();

    const auto* asset = lookup.find<store::BuildingAsset>(store::buildingKey(*wdt->building, formats::AdtParts::all()));
    if (asset == nullptr || asset->building.bounds.empty()) return {};
    const world::Box bounds = asset->building.bounds.transformed(
        world::worldFromModel(world::placementOf(*wdt->building, world::Origin::MapCentre)));
    const TileKey first = world::tileOf(world::pointAt(bounds.max)), last = world::tileOf(world::pointAt(bounds.min));
    std::vector<TileKey> tiles;
    for (int y = std::max(first.y, 0); y <= std::min(last.y, formats::kMapTiles - 1); ++y) {
        for (int x = std::max(first.x, 0); x <= std::min(last.x, formats::kMapTiles - 1); ++x) tiles.push_back({x, y});
    }
    return tiles;
}

Overview drawOverview(run::HeadlessRenderer& headless, run::RenderInputs view, const TileRange& range,
                      std::vector<TileKey> tiles, int pixelsPerTile) {
    // With much coarser pixels than half a yard, alpha-tested trees thin out.
    const int samples = std::clamp(1024 / pixelsPerTile, 1, 4);
    std::erase_if(tiles, [&](TileKey tile) { return !range.contains(tile); });
    // Going along one row and back along the next reuses the tiles that are loaded.
    std::ranges::sort(tiles, {}, [](TileKey tile) { return std::pair(tile.y, tile.y % 2 == 0 ? tile.x : -tile.x); });

    // One light serves the whole picture, or each zone's own would make a patchwork of it.
    const auto above = [](double x, double y) {
        return world::worldFromGrid({x + 0.5, y + 0.5}) + glm::dvec3(0, 0, kAltitudeYards);
    };
    Renderer& renderer = headless.renderer();
    view.scene.hidden.insert(Layer::Skybox);
    view.scene.hidden.insert(Layer::Horizon);
    renderer.overrideSky(
        headless.world().sky(view.scene, view.environment,
                             above((range.first.x + range.last.x) / 2.0, (range.first.y + range.last.y) / 2.0)));
    // The four tiles beside a piece are loaded too, for the objects that overhang its edges.
    view.scene.quality.viewDistance = {world::kTileYards / 2 + 1};

    Overview overview{Image({range.size().width * pixelsPerTile, range.size().height * pixelsPerTile})};
    for (std::size_t done = 0; const TileKey tile : tiles) {
        run::showProgress(fmt::format("Drawing tile {} of {}", ++done, tiles.size()));
        const int side = pixelsPerTile * samples;
        view.camera = {above(tile.x, tile.y), {{0}, {-90}}, {side, side}, Yards{world::kTileYards}};
        view.focus = {view.camera.eye};
        const glm::ivec2 corner = glm::ivec2(tile.x - range.first.x, tile.y - range.first.y) * pixelsPerTile;
        compare::placeDownsampled(headless.capture(view).image, samples, corner, overview.image);
        std::ranges::move(renderer.problems(), std::back_inserter(overview.problems));
        assets::sortProblems(overview.problems);
        run::trimHeap();
    }
    run::showProgress("");
    renderer.overrideSky(std::nullopt);
    return overview;
}

}  // namespace skyproof::survey
