// Matches the objects of a map's two revisions by file and placement.
#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "changes/map_revision.hpp"
#include "compare/parallel.hpp"
#include "query/state.hpp"
#include "run/causes/motion.hpp"
#include "world/map_files.hpp"

namespace skyproof::changes {
namespace {

/// An editor that saves a tile again rounds its floats anew, by less than this.
constexpr run::Precision kEditorPrecision{{0.01}, {0.1}, 0.002};
/// Where ids say nothing, two placements farther apart than this are a removal and an addition.
constexpr Yards kLongestMove{40};

struct MapObject {
    assets::AssetName file;
    Placement placement;
    UniqueId id{};
    std::optional<std::uint16_t> doodadSet;  ///< Only a building has one.
    world::Box storedBounds;
    bool onSharedTile = true;  ///< A tile that both sides have lists it. Otherwise it comes and goes with its tile.
};

using Objects = std::vector<MapObject>;

run::Motion motionOf(const MapObject& before, const MapObject& after) {
    return run::motionBetween(before.placement, after.placement, kEditorPrecision);
}

bool isSame(const MapObject& a, const MapObject& b) {
    return a.doodadSet == b.doodadSet && !motionOf(a, b).any();
}

/// The objects of the same file whose X is within `reach` of this one's. `sorted` is in the order of `objectsOf`.
std::span<const MapObject> copiesNear(std::span<const MapObject> sorted, const MapObject& object, Yards reach) {
    const auto keyOf = [](const MapObject& each) {
        return std::pair<std::string_view, double>(each.file.key(), each.placement.position.x);
    };
    const auto [file, x] = keyOf(object);
    return {std::ranges::lower_bound(sorted, std::pair(file, x - reach.value), {}, keyOf),
            std::ranges::upper_bound(sorted, std::pair(file, x + reach.value), {}, keyOf)};
}

MapObject buildingOf(const formats::BuildingRecord& record, world::Origin origin, bool onSharedTile) {
    return {assets::AssetName(record.file),
            world::placementOf(record, origin),
            record.uniqueId,
            record.doodadSet,
            world::boundsOf(record, origin),
            onSharedTile};
}

/// The tiles that were edited, and those around them, which may list the same objects.
std::set<TileKey> tilesToCompare(const MapRevisions& maps, const Revisions& revisions) {
    std::set<TileKey> tiles;
    for (const TileKey tile : maps.after.tiles()) {
        if (!maps.before.tiles().contains(tile) || !revisions.differs(world::adtName(maps.after.map(), tile))) continue;
        for (int i = 0; i < 9; ++i) tiles.insert({tile.x + i % 3 - 1, tile.y + i / 3 - 1});
    }
    return tiles;
}

/// Every record of these tiles, sorted by file and then by place. An object that several tiles list is there several
/// times.
Objects objectsOf(const MapRevision& side, const std::set<TileKey>& wanted, const std::set<TileKey>& otherTiles,
                  std::set<TileKey>& damaged) {
    std::vector<TileKey> tiles;
    std::ranges::set_intersection(side.tiles(), wanted, std::back_inserter(tiles));
    std::vector<std::optional<formats::Adt>> parsed(tiles.size());
    compare::forEachIndex(
        tiles.size(), [&](std::size_t i) { parsed[i] = side.parse(tiles[i], {.doodads = true, .buildings = true}); });

    Objects objects;
    if (side.wdt() && side.wdt()->building)
        objects.push_back(buildingOf(*side.wdt()->building, world::Origin::MapCentre, true));
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (!parsed[i]) {
            damaged.insert(tiles[i]);
            continue;
        }
        const bool isShared = otherTiles.contains(tiles[i]);
        for (const formats::DoodadRecord& record : parsed[i]->doodads)
            objects.push_back(
                {world::modelName(record.file), world::placementOf(record), record.uniqueId, {}, {}, isShared});
        for (const formats::BuildingRecord& record : parsed[i]->buildings)
            objects.push_back(buildingOf(record, world::Origin::MapCorner, isShared));
        parsed[i].reset();
    }
    std::ranges::stable_sort(objects, {},
                             [](const MapObject& each) { return std::tie(each.file.key(), each.placement.position); });
    return objects;
}

/// The objects that the other side lacks, each once.
struct Unmatched {
    Objects objects;
    int idsKept = 0, idsChanged = 0;  ///< Counted over the objects that the other side has.
};

Unmatched unmatched(const Objects& objects, const Objects& others, const std::set<TileKey>& unreadable) {
    Unmatched result;
    for (const MapObject& object : objects) {
        const auto equalsIt = [&](const MapObject& other) { return isSame(object, other); };
        const std::span twins = copiesNear(others, object, kEditorPrecision.move);
        if (std::ranges::any_of(twins, equalsIt)) {
            ++(std::ranges::count(twins, object.id, &MapObject::id) > 0 ? result.idsKept : result.idsChanged);
        } else if (object.onSharedTile && !unreadable.contains(world::tileOf(object.placement.position)) &&
                   std::ranges::none_of(copiesNear(result.objects, object, kEditorPrecision.move), equalsIt)) {
            result.objects.push_back(object);
        }
    }
    return result;
}

world::Box boundsOf(const World& world, const MapObject& object) {
    if (!object.doodadSet) return boundsOfModel(world, object.file.spelling(), object.placement);
    const store::AssetPtr asset = world.state().store.get(store::BuildingKey{object.file});
    const auto* found = asset->as<store::BuildingAsset>();
    if (found == nullptr || found->building.bounds.empty()) return object.storedBounds;
    return found->building.bounds.transformed(world::worldFromModel(object.placement));
}

/// The bounds of some of the doodads that the building's own set adds.
std::vector<world::Box> boundsOfDoodadSet(const World& world, const MapObject& object) {
    constexpr std::size_t kMostSites = 3;
    const store::AssetPtr asset = world.state().store.get(store::BuildingKey{object.file});
    const auto* found = asset->as<store::BuildingAsset>();
    std::vector<world::Box> sites;
    if (found == nullptr) return sites;
    const world::Building& building = found->building;
    const std::vector common = building.doodadsShown(0);
    for (const std::uint32_t index : building.doodadsShown(*object.doodadSet)) {
        if (sites.size() == kMostSites || std::ranges::count(common, index) > 0) continue;
        const world::BuildingDoodad& doodad = building.doodads[index];
        sites.push_back(boundsOfModel(world, building.doodadModels[doodad.model].spelling(),
                                      world::placementOf(doodad, object.placement)));
    }
    return sites;
}

Change changeOf(const World& world, const MapObject& object, Kind kind, std::string_view words) {
    world::Box site = boundsOf(world, object);
    site.include(world::vectorOf(object.placement.position));
    return {.layer = object.doodadSet ? Layer::Buildings : Layer::Doodads,
            .kind = kind,
            .asset = object.file.spelling(),
            .position = object.placement.position,
            .sentence = fmt::format("{} {}", shortName(object.file.spelling()), words),
            .subject = {.file = object.file, .positions = {object.placement.position}},
            .sites = {site}};
}

Change changeBetween(const MapRevisions& maps, const MapObject& before, const MapObject& after) {
    const run::Motion motion = motionOf(before, after);
    std::string words = run::wordsFor(motion);
    if (before.doodadSet != after.doodadSet)
        words += fmt::format("{}has doodad set {} in place of {}", words.empty() ? "" : " and ",
                             after.doodadSet.value_or(0), before.doodadSet.value_or(0));
    const Kind kind = motion.moved()    ? Kind::Moved
                      : motion.turned() ? Kind::Turned
                      : motion.scaled() ? Kind::Scaled
                                        : Kind::File;
    Change change = changeOf(maps.after.world(), after, kind, words);
    change.subject.positions.push_back(before.placement.position);

    // After a short move, one view holds both places.
    world::Box& site = change.sites.front();
    if (motion.distance.value < 3 * glm::length(site.size())) site.include(boundsOf(maps.before.world(), before));
    if (kind == Kind::File) {
        std::vector sites = boundsOfDoodadSet(maps.after.world(), after);
        std::ranges::copy(boundsOfDoodadSet(maps.before.world(), before), std::back_inserter(sites));
        change.followsSite = !sites.empty();
        if (change.followsSite) change.sites = std::move(sites);
    }
    return change;
}

/// Pairs each gone object with the nearest new one of its file that `fits`, the nearest pairs first, and takes both
/// out.
void pairUp(const MapRevisions& maps, Objects& gone, Objects& added, Yards reach,
            bool (*fits)(const MapObject&, const MapObject&), std::vector<Change>& changes) {
    std::vector<std::tuple<double, const MapObject*, const MapObject*>> pairs;
    for (const MapObject& before : gone) {
        for (const MapObject& after : copiesNear(added, before, reach)) {
            const double yards = glm::length(after.placement.position - before.placement.position);
            if (yards <= reach.value && fits(before, after)) pairs.emplace_back(yards, &before, &after);
        }
    }
    std::ranges::sort(pairs);
    std::set<const MapObject*> paired;
    for (const auto& [yards, before, after] : pairs) {
        if (paired.contains(before) || paired.contains(after)) continue;
        paired.insert({before, after});
        changes.push_back(changeBetween(maps, *before, *after));
    }
    for (Objects* objects : {&gone, &added})
        std::erase_if(*objects, [&](const MapObject& object) { return paired.contains(&object); });
}

}  // namespace

std::vector<Change> objectChanges(const MapRevisions& maps, const Revisions& revisions) {
    const std::set tiles = tilesToCompare(maps, revisions);
    std::set<TileKey> damaged;
    const Objects before = objectsOf(maps.before, tiles, maps.after.tiles(), damaged),
                  after = objectsOf(maps.after, tiles, maps.before.tiles(), damaged);
    auto [gone, idsKept, idsChanged] = unmatched(before, after, damaged);
    Objects added = unmatched(after, before, damaged).objects;

    std::vector<Change> changes;
    const auto anyPair = [](const MapObject& /*before*/, const MapObject& /*after*/) { return true; };
    pairUp(maps, gone, added, kEditorPrecision.move, anyPair, changes);
    // Where the unchanged objects kept their ids, an id says which object is which, however far it went.
    if (idsKept >= idsChanged)
        pairUp(
            maps, gone, added, {HUGE_VAL}, [](const MapObject& a, const MapObject& b) { return a.id == b.id; },
            changes);
    pairUp(maps, gone, added, kLongestMove, anyPair, changes);
    for (const MapObject& object : gone)
        changes.push_back(changeOf(maps.before.world(), object, Kind::Gone, "is gone"));
    for (const MapObject& object : added) changes.push_back(changeOf(maps.after.world(), object, Kind::New, "is new"));
    return changes;
}

}  // namespace skyproof::changes
