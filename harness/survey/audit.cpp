#include "survey/audit.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "compare/parallel.hpp"
#include "query/state.hpp"
#include "run/console.hpp"
#include "survey/maps_in_data.hpp"
#include "survey/references.hpp"
#include "world/map_files.hpp"

namespace skyproof::survey {
namespace {

using assets::AssetName;

/// Walks the asset graph breadth first. Each asset is released once read, so memory does not grow with the map.
class Auditor {
public:
    explicit Auditor(const World& world) : world_(world), store_(world.state().store) {}

    /// Adds the tiles in `only`, or all of the map's tiles if it is none.
    void addMap(const Map& map, const std::optional<std::vector<TileKey>>& only) {
        query::Lookup lookup = world_.state().lookup(/*allowsDamage=*/true);
        const formats::Wdt* wdt = lookup.wdt(map);
        const std::string wdtFile = world::wdtName(map).spelling();
        refer({store::WdtKey{world::wdtName(map)}}, map.id ? store::fileOf(store::Table::Maps) : "");
        refer({store::Table::Maps}, "");

        for (const store::Table table : {store::Table::Lights, store::Table::Settings}) {
            refer({table}, "");
            for (const AssetReference& skybox : skyboxesOf(*lookup.asset(table), map, wdt))
                refer(skybox, store::fileOf(table));
        }
        if (wdt != nullptr && wdt->building) {
            refer({store::buildingKey(*wdt->building, formats::AdtParts::all()),
                   world::placementOf(*wdt->building, world::Origin::MapCentre)},
                  wdtFile);
            return;
        }

        refer({store::HorizonKey{world::wdlName(map)}}, wdtFile);
        // Without a WDT, as in a patch to a stock map, the tiles that are there are checked.
        const auto blend = wdt != nullptr ? std::optional(wdt->blend) : std::nullopt;
        for (const TileKey tile : only ? *only : wdt != nullptr ? wdt->tiles() : tilesInData(world_, map)) {
            refer({store::tileKey(map, tile, blend, formats::AdtParts::all()), Placement{middleOf(tile)}}, wdtFile);
        }
        if (wdt != nullptr && !only) noteUnlistedTiles(map, *wdt);
    }

    Audit finish() && {
        while (!unread_.empty()) readWave(std::exchange(unread_, {}));
        run::showProgress("");

        std::set<AssetName> files;
        for (const auto& [key, node] : nodes_) {
            files.insert(node.files.begin(), node.files.end());
            for (const Problem& problem : node.problems) {
                files.emplace(problem.file);
                addFinding(problem, usersOf(problem, key, node));
            }
        }

        Audit audit;
        for (const AssetName& file : files) audit.files.push_back(file.spelling());
        for (auto& [identity, finding] : findings_) {
            std::ranges::sort(finding.usedBy);
            finding.usedBy.erase(std::ranges::unique(finding.usedBy).begin(), finding.usedBy.end());
            audit.findings.push_back(std::move(finding));
        }
        return audit;
    }

private:
    struct Node {
        std::optional<Placement> placement;  ///< The first placement found for this asset.
        std::vector<Use> usedBy;
        std::vector<AssetName> files;
        std::vector<Problem> problems;
    };
    using Entry = std::pair<const store::AssetKey, Node>;

    static WorldPoint middleOf(TileKey tile) { return world::worldFromGrid({tile.x + 0.5, tile.y + 0.5}); }

    static std::optional<WorldPoint> positionOf(const std::optional<Placement>& placement) {
        return placement ? std::optional(placement->position) : std::nullopt;
    }

    /// Records that the file `from` refers to an asset. `from` is empty for assets that the game loads by itself.
    void refer(const AssetReference& reference, const std::string& from) {
        const auto [entry, isNew] = nodes_.try_emplace(reference.key, Node{reference.placement});
        if (isNew) unread_.push_back(&*entry);
        if (!from.empty()) entry->second.usedBy.push_back({from, positionOf(reference.placement)});
    }

    /// Reads assets in parallel, but follows their references in order, so thread timing cannot change the result.
    void readWave(const std::vector<Entry*>& wave) {
        constexpr std::size_t kBatch = 256;
        for (std::size_t first = 0; first < wave.size(); first += kBatch) {
            run::showProgress(fmt::format("Checked {} of {} assets", read_, nodes_.size()));
            std::vector<std::vector<AssetReference>> references(std::min(kBatch, wave.size() - first));
            compare::forEachIndex(references.size(), [&](std::size_t i) { references[i] = read(*wave[first + i]); });
            for (std::size_t i = 0; i < references.size(); ++i) {
                const std::string file = store::fileOf(wave[first + i]->first);
                for (const AssetReference& reference : references[i]) refer(reference, file);
            }
            read_ += references.size();
        }
    }

    std::vector<AssetReference> read(Entry& entry) const {
        auto& [key, node] = entry;
        const store::AssetPtr asset = store_.get(key);
        node.files = asset->files;
        node.problems = asset->problems;
        if (asset->as<store::ModelAsset>() != nullptr) readUndrawnFiles(std::get<store::ModelKey>(key).name, node);
        return referencesOf(*asset, node.placement);
    }

    void readUndrawnFiles(const AssetName& model, Node& node) const {
        assets::Loader loader(world_.files());
        world::readOtherModelFiles(loader, model);
        std::ranges::move(loader.opened(), std::back_inserter(node.files));
        // Skip problems in the model's own file, which are already recorded.
        std::ranges::copy_if(loader.problems(), std::back_inserter(node.problems),
                             [&](const Problem& problem) { return AssetName(problem.file) != model; });
    }

    /// The users of a problem's file. For a skin, a group or a second table, that is its asset's main file.
    static std::vector<Use> usersOf(const Problem& problem, const store::AssetKey& key, const Node& node) {
        const std::string mainFile = store::fileOf(key);
        if (AssetName(problem.file) == AssetName(mainFile)) return node.usedBy;
        return {{mainFile, positionOf(node.placement)}};
    }

    void noteUnlistedTiles(const Map& map, const formats::Wdt& wdt) {
        for (const TileKey tile : tilesInData(world_, map)) {
            if (wdt.has(tile)) continue;
            addFinding({Problem::Kind::Repaired, world::adtName(map, tile).spelling(),
                        "the map's WDT does not list this tile; it is left out, as the game leaves it out"},
                       {});
        }
    }

    void addFinding(const Problem& problem, const std::vector<Use>& usedBy) {
        Finding& finding =
            findings_.try_emplace({problem.kind, AssetName(problem.file), problem.message}, Finding{problem})
                .first->second;
        finding.usedBy.insert(finding.usedBy.end(), usedBy.begin(), usedBy.end());
    }

    const World& world_;
    store::AssetStore store_;
    std::map<store::AssetKey, Node> nodes_;
    std::vector<Entry*> unread_;
    std::size_t read_ = 0;
    std::map<std::tuple<Problem::Kind, AssetName, std::string>, Finding> findings_;
};

}  // namespace

Audit auditMaps(const World& world, const std::vector<Map>& maps) {
    Auditor auditor(world);
    for (const Map& map : maps) auditor.addMap(map, std::nullopt);
    return std::move(auditor).finish();
}

Audit auditTiles(const World& world, const Map& map, const std::vector<TileKey>& tiles) {
    Auditor auditor(world);
    auditor.addMap(map, tiles);
    return std::move(auditor).finish();
}

}  // namespace skyproof::survey
