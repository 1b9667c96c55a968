#include "survey/viewpoints.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <skyproof/error.hpp>

#include "query/state.hpp"
#include "run/console.hpp"
#include "world/building.hpp"
#include "world/map_files.hpp"

namespace skyproof::survey {
namespace {

/// The most tiles read per region, so that a continent takes no longer than an island.
constexpr std::size_t kMostTilesRead = 12;
constexpr std::size_t kMostSubjectsTried = 24;
constexpr std::size_t kViewpointsPerRoom = 6;

/// Splits tiles into compact regions of equal size, by halving along the longer side. With too few tiles, several
/// regions share one.
void splitIntoRegions(std::span<TileKey> tiles, std::size_t count, std::vector<std::vector<TileKey>>& regions) {
    if (count == 1 || tiles.size() == 1) {
        regions.insert(regions.end(), count, {tiles.begin(), tiles.end()});
        return;
    }
    const auto [west, east] = std::ranges::minmax(tiles, {}, &TileKey::x);
    const auto [north, south] = std::ranges::minmax(tiles, {}, &TileKey::y);
    const bool isWide = east.x - west.x >= south.y - north.y;
    std::ranges::sort(tiles, {}, [&](TileKey tile) { return isWide ? tile : TileKey{tile.y, tile.x}; });
    const std::size_t half = count / 2, cut = std::max<std::size_t>(1, tiles.size() * half / count);
    splitIntoRegions(tiles.first(cut), half, regions);
    splitIntoRegions(tiles.subspan(cut), count - half, regions);
}

/// The distance to the nearest chosen viewpoint as a fraction of `spacingYards`, capped at 1.
double apartFrom(const std::vector<Viewpoint>& chosen, const WorldPoint& point, double spacingYards) {
    double nearest = spacingYards;
    for (const Viewpoint& other : chosen) nearest = std::min(nearest, glm::length(other.eye - point));
    return nearest / spacingYards;
}

class TiledChooser {
public:
    TiledChooser(const World& world, const Map& map) : world_(world), map_(map) {}

    const std::vector<Viewpoint>& chosen() const { return chosen_; }

    /// Adds a view of the best subject of these tiles for which a viewpoint can be found.
    void addBestOf(const std::vector<TileKey>& tiles, std::optional<TileKey> mustSee = {}) {
        run::showProgress(fmt::format("Choosing viewpoint {}", chosen_.size() + 1));
        // Turning by the golden angle each time makes the views face every way.
        const Degrees bearing{137.5 * double(chosen_.size())};
        for (const Subject& subject : bestSubjects(tiles)) {
            std::optional viewpoint = viewpointOn(world_, map_, subject, bearing, mustSee);
            if (!viewpoint) continue;
            chosen_.push_back(std::move(*viewpoint));
            taken_.insert(subject.centre);
            return;
        }
    }

    /// Indoor viewpoints, at most one per building file, the largest buildings first.
    std::vector<Viewpoint> roomsOf(const std::vector<TileKey>& tiles, std::size_t count) {
        std::map<assets::AssetName, formats::BuildingRecord> firstOfEachFile;
        for (const TileKey key : tiles) {
            query::Lookup lookup = tolerantLookup();
            const store::TileAsset* tile = lookup.tile(map_, key, {{.buildings = true}});
            if (tile == nullptr) continue;
            for (const formats::BuildingRecord& record : tile->outline.buildings) {
                if (isPresent(record.file)) firstOfEachFile.try_emplace(assets::AssetName(record.file), record);
            }
        }
        std::multimap<double, const formats::BuildingRecord*, std::greater<>> bySize;
        for (const auto& [file, record] : firstOfEachFile)
            bySize.emplace(glm::length(world::boundsOf(record).size()), &record);

        std::vector<Viewpoint> rooms;
        for (const auto& [size, record] : bySize) {
            if (rooms.size() == count) break;
            run::showProgress(fmt::format("Choosing room {}", rooms.size() + 1));
            query::Lookup lookup = tolerantLookup();
            const auto* asset =
                lookup.find<store::BuildingAsset>(store::buildingKey(*record, formats::AdtParts::all()));
            if (asset == nullptr) continue;
            if (std::optional room = viewpointIndoors(world_, map_, asset->building, world::placementOf(*record)))
                rooms.push_back(std::move(*room));
        }
        return rooms;
    }

private:
    query::Lookup tolerantLookup() const { return world_.state().lookup(/*allowsDamage=*/true); }

    bool isPresent(const std::string& file) {
        const auto [entry, isNew] = presence_.try_emplace(world::modelName(file));
        if (isNew) entry->second = world_.files().contains(entry->first);
        return entry->second;
    }

    /// A subject's interest, reduced near a chosen viewpoint and for each chosen viewpoint of the same kind.
    double worth(const Subject& subject) const {
        const auto sameKind = double(std::ranges::count(chosen_, subject.kind, &Viewpoint::kind));
        return subject.interest * apartFrom(chosen_, subject.centre, world::kTileYards) / (1 + sameKind / 2);
    }

    std::vector<Subject> bestSubjects(const std::vector<TileKey>& tiles) {
        std::vector<Subject> subjects;
        const std::size_t reads = std::min(tiles.size(), kMostTilesRead);
        for (std::size_t i = 0; i < reads; ++i) {
            const TileKey key = tiles[(2 * i + 1) * tiles.size() / (2 * reads)];
            query::Lookup lookup = tolerantLookup();
            const store::TileAsset* tile = lookup.tile(map_, key, formats::AdtParts::all());
            if (tile == nullptr) continue;
            std::ranges::copy(subjectsOf(tile->outline, key, std::bind_front(&TiledChooser::isPresent, this)),
                              std::back_inserter(subjects));
        }
        std::erase_if(subjects, [&](const Subject& subject) { return taken_.contains(subject.centre); });
        for (Subject& subject : subjects) subject.interest = worth(subject);
        std::ranges::stable_sort(subjects, std::greater<>(), &Subject::interest);
        // A lone tile has no other to fall back on, so all of its subjects are tried.
        if (tiles.size() > 1 && subjects.size() > kMostSubjectsTried) subjects.resize(kMostSubjectsTried);
        return subjects;
    }

    const World& world_;
    const Map& map_;
    std::map<assets::AssetName, bool> presence_;
    std::vector<Viewpoint> chosen_;
    std::set<WorldPoint> taken_;
};

std::vector<Viewpoint> chooseOnTiles(const World& world, const Map& map, std::size_t count,
                                     const std::vector<TileKey>& mustSee) {
    std::vector tiles = tilesAtHand(world, map);
    if (tiles.empty()) throw InputError(fmt::format("the data has none of the tiles of the map {}", map.folder));
    TiledChooser chooser(world, map);
    const std::vector rooms =
        chooser.roomsOf(tiles, std::max<std::size_t>(count / kViewpointsPerRoom, count > 1 ? 1 : 0));

    std::vector<std::vector<TileKey>> regions;
    splitIntoRegions(tiles, count - rooms.size(), regions);
    for (const std::vector<TileKey>& region : regions) chooser.addBestOf(region);
    for (const TileKey tile : mustSee) {
        if (!sees(chooser.chosen(), tile)) chooser.addBestOf({tile}, tile);
    }
    run::showProgress("");

    // Outdoor views go before rooms, since people look at the first checkpoints first.
    std::vector chosen = chooser.chosen();
    chosen.insert(chosen.end(), rooms.begin(), rooms.end());
    return chosen;
}

std::vector<Viewpoint> chooseInBuilding(const World& world, const Map& map, const formats::BuildingRecord& record,
                                        std::size_t count) {
    constexpr int kSamples = 16;
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    const store::Asset& loaded = *lookup.asset(store::buildingKey(record, formats::AdtParts::all()));
    const auto* asset = loaded.as<store::BuildingAsset>();
    if (asset == nullptr || asset->building.bounds.empty()) {
        if (const Problem* damage = loaded.damage()) throw DataError(damage->file, damage->message);
        throw InputError(
            fmt::format("the map {} is the one building {}, which the data lacks", map.folder, record.file));
    }
    const world::Box bounds =
        asset->building.bounds.transformed(world::worldFromModel(world::placementOf(record, world::Origin::MapCentre)));
    const std::vector candidates = viewpointsWithin(world, map, bounds, kSamples);

    std::vector<Viewpoint> chosen;
    for (double spacing = glm::length(bounds.size()) / 4; spacing > 0.5 && chosen.size() < count; spacing /= 2) {
        for (const Viewpoint& candidate : candidates) {
            if (chosen.size() < count && apartFrom(chosen, candidate.eye, spacing) == 1) chosen.push_back(candidate);
        }
    }
    return chosen;
}

}  // namespace

std::vector<TileKey> tilesAtHand(const World& world, const Map& map) {
    std::vector tiles = world.tiles(map);
    std::erase_if(tiles, [&](TileKey tile) { return !world.files().contains(world::adtName(map, tile)); });
    return tiles;
}

std::vector<Viewpoint> chooseViewpoints(const World& world, const Map& map, std::size_t count,
                                        const std::vector<TileKey>& mustSee) {
    query::Lookup lookup = world.state().lookup();
    const formats::Wdt* wdt = lookup.wdt(map);
    if (wdt == nullptr) throw InputError(fmt::format("the data lacks {}", world::wdtName(map).spelling()));
    std::vector chosen =
        wdt->building ? chooseInBuilding(world, map, *wdt->building, count) : chooseOnTiles(world, map, count, mustSee);
    if (chosen.empty()) throw InputError(fmt::format("found no place with a clear view on the map {}", map.folder));
    return chosen;
}

bool sees(const std::vector<Viewpoint>& viewpoints, TileKey tile) {
    return std::ranges::any_of(viewpoints,
                               [&](const Viewpoint& viewpoint) { return viewpoint.tilesSeen.contains(tile); });
}

}  // namespace skyproof::survey
