#include "survey/audit.hpp"

#include <algorithm>
#include <set>

#include "query/state.hpp"
#include "survey/maps_in_data.hpp"
#include "world/map_files.hpp"

namespace skyproof::survey {
namespace {

using assets::AssetName;

std::optional<WorldPoint> positionOf(const std::optional<Placement>& placement) {
    return placement ? std::optional(placement->position) : std::nullopt;
}

/// A skin, a group or a second table counts as used by the main file of its asset.
std::vector<Use> usersOf(const Problem& problem, const store::AssetKey& key, const AssetNode& node) {
    const std::string mainFile = store::fileOf(key);
    if (AssetName(problem.file) != AssetName(mainFile)) return {{mainFile, positionOf(node.placement)}};
    std::vector<Use> users;
    for (const auto& [user, placement] : node.uses) {
        if (user != nullptr) users.push_back({store::fileOf(*user), positionOf(placement)});
    }
    return users;
}

std::vector<Problem> unlistedTiles(const World& world, const MapExtent& extent) {
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    const formats::Wdt* wdt = lookup.wdt(extent.map);
    std::vector<Problem> problems;
    if (wdt == nullptr || wdt->building || extent.tiles) return problems;
    for (const TileKey tile : tilesInData(world, extent.map)) {
        if (wdt->has(tile)) continue;
        problems.push_back({Problem::Kind::Repaired, world::adtName(extent.map, tile).spelling(),
                            "the map's WDT does not list this tile; it is left out, as the game leaves it out"});
    }
    return problems;
}

Audit auditExtents(const World& world, const std::vector<MapExtent>& maps) {
    return auditOf(world, maps, graphOf(world, maps, std::bind_front(readAsset, std::cref(world))));
}

}  // namespace

Audit auditOf(const World& world, const std::vector<MapExtent>& maps, const AssetGraph& graph) {
    std::map<std::tuple<Problem::Kind, AssetName, std::string>, Finding> findings;
    const auto add = [&](const Problem& problem, const std::vector<Use>& usedBy) {
        Finding& finding =
            findings.try_emplace({problem.kind, AssetName(problem.file), problem.message}, Finding{problem})
                .first->second;
        finding.usedBy.insert(finding.usedBy.end(), usedBy.begin(), usedBy.end());
    };
    for (const MapExtent& map : maps) {
        for (const Problem& problem : unlistedTiles(world, map)) add(problem, {});
    }
    std::set<AssetName> files;
    for (const auto& [key, node] : graph) {
        files.insert(node.files.begin(), node.files.end());
        for (const Problem& problem : node.problems) {
            files.emplace(problem.file);
            add(problem, usersOf(problem, key, node));
        }
    }

    Audit audit;
    for (const AssetName& file : files) audit.files.push_back(file.spelling());
    for (auto& [identity, finding] : findings) {
        std::ranges::sort(finding.usedBy);
        finding.usedBy.erase(std::ranges::unique(finding.usedBy).begin(), finding.usedBy.end());
        audit.findings.push_back(std::move(finding));
    }
    return audit;
}

Audit auditMaps(const World& world, const std::vector<Map>& maps) {
    std::vector<MapExtent> extents(maps.size());
    std::ranges::transform(maps, extents.begin(), [](const Map& map) { return MapExtent{map}; });
    return auditExtents(world, extents);
}

Audit auditTiles(const World& world, const Map& map, const std::vector<TileKey>& tiles) {
    return auditExtents(world, {{map, tiles}});
}

}  // namespace skyproof::survey
