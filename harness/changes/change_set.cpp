#include "changes/change_set.hpp"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "changes/asset_changes.hpp"
#include "store/stock_art_asset.hpp"
#include "survey/maps_in_data.hpp"
#include "world/map_files.hpp"

namespace skyproof::changes {
namespace {

using assets::AssetName;

/// The folder of the map that a file belongs to, or nothing.
AssetName mapFolderOf(const AssetName& file) {
    const std::string prefix = AssetName(world::kMapsFolder).key() + '/';
    const std::size_t end = file.key().find('/', prefix.size());
    return file.key().starts_with(prefix) && end != std::string::npos
               ? AssetName(file.spelling().substr(prefix.size(), end - prefix.size()))
               : AssetName();
}

Map namedMap(const Revisions& revisions, const std::string& name) try {
    return survey::findMapInData(revisions.after(), name);
} catch (const InputError&) {
    return survey::findMapInData(revisions.before(), name);
}

std::vector<Map> mapsToCompare(const Revisions& revisions, const std::vector<std::string>& names) {
    std::map<AssetName, Map> maps;
    for (const std::string& name : names) {
        const Map map = namedMap(revisions, name);
        maps.try_emplace(AssetName(map.folder), map);
    }
    std::set<AssetName> touched;
    for (const AssetName& file : revisions.differingFiles()) {
        // Of the files outside the maps' own folders, only these kinds can be used by a map.
        const auto endsIn = [&](const char* ending) { return file.key().ends_with(ending); };
        if (!mapFolderOf(file).empty() ||
            std::ranges::any_of(std::array{".blp", ".m2", ".skin", ".anim", ".wmo", ".dbc", "skyproof.json"}, endsIn))
            touched.insert(mapFolderOf(file));
    }
    const bool touchesAll = touched.contains({}) || !revisions.listsItsFiles();
    if (names.empty() && (touchesAll || !touched.empty())) {
        std::future earlier = std::async(std::launch::async, survey::mapsInData, std::cref(revisions.before()));
        for (const std::vector<Map>& inData : {survey::mapsInData(revisions.after()), earlier.get()}) {
            for (const Map& map : inData) {
                if (touchesAll || touched.contains(AssetName(map.folder))) maps.try_emplace(AssetName(map.folder), map);
            }
        }
    }
    std::vector<Map> list(maps.size());
    std::ranges::transform(maps, list.begin(), [](const auto& entry) { return entry.second; });
    return list;
}

/// Reads both sides' graphs, and each asset that is the same on both only once.
BeforeAndAfter<survey::AssetGraph> graphsOf(const MapRevisions& maps, const Revisions& revisions) {
    std::mutex mutex;
    std::map<store::AssetKey, std::pair<std::optional<Placement>, survey::AssetReading>> unchanged;
    const auto readBefore = [&](const store::AssetKey& key, const std::optional<Placement>& placement) {
        // An unchanged texture that was already in use can bring neither a change nor a problem, so it is not decoded.
        const auto* texture = std::get_if<store::TextureKey>(&key);
        survey::AssetReading reading = texture != nullptr && !revisions.differs(texture->name)
                                           ? survey::AssetReading()
                                           : survey::readAsset(revisions.before(), key, placement);
        // Tables and liquids also depend on files whose absence is no problem, and so is not listed. Clutter leaves its
        // ADT for the tile to list.
        const auto* clutter = std::get_if<store::ClutterKey>(&key);
        const bool listsAllItsFiles = !std::holds_alternative<store::Table>(key) &&
                                      !std::holds_alternative<store::LiquidKey>(key) &&
                                      (clutter == nullptr || !revisions.differs(clutter->name));
        if (listsAllItsFiles && !anyFileDiffers(reading.files, reading.problems, revisions)) {
            const std::scoped_lock lock(mutex);
            unchanged.try_emplace(key, placement, reading);
        }
        return reading;
    };
    const auto readAfter = [&](const store::AssetKey& key, const std::optional<Placement>& placement) {
        const auto found = unchanged.find(key);
        const auto placeOf = [](const std::optional<Placement>& at) {
            return std::pair(at.value_or(Placement{}).position, at.value_or(Placement{}).rotation);
        };
        const bool isReusable = found != unchanged.end() && (found->second.second.references.empty() ||
                                                             placeOf(found->second.first) == placeOf(placement));
        return isReusable ? std::move(found->second.second) : survey::readAsset(revisions.after(), key, placement);
    };
    survey::AssetGraph before = survey::graphOf(revisions.before(), {{maps.before.map()}}, readBefore);
    return {std::move(before), survey::graphOf(revisions.after(), {{maps.after.map()}}, readAfter)};
}

void addNewProblems(const MapRevisions& maps, const BeforeAndAfter<survey::AssetGraph>& graphs,
                    std::vector<survey::Finding>& problems) {
    // A repair's message holds offsets and a count, which change when a file is saved again.
    const auto identityOf = [](const survey::Finding& finding) {
        std::string gist = finding.problem.message.substr(0, finding.problem.message.find(" ("));
        std::erase_if(gist, [](char c) { return c >= '0' && c <= '9'; });
        return std::tuple(finding.problem.kind, AssetName(finding.problem.file), gist);
    };
    std::set<decltype(identityOf({}))> known;
    for (const survey::Finding& finding : problems) known.insert(identityOf(finding));
    for (const survey::Finding& finding :
         survey::auditOf(maps.before.world(), {{maps.before.map()}}, graphs.before).findings)
        known.insert(identityOf(finding));
    for (const survey::Finding& finding :
         survey::auditOf(maps.after.world(), {{maps.after.map()}}, graphs.after).findings) {
        if (!known.contains(identityOf(finding))) problems.push_back(finding);
    }
}

/// Adds the files that were compared by meaning. Only some of a table's columns are read, so the tables of maps,
/// settings and liquids are left out, and those of lights and of clutter count only if that changed.
void addComparedFiles(const BeforeAndAfter<survey::AssetGraph>& graphs, const std::vector<Change>& changes,
                      std::set<AssetName>& files) {
    const bool lightChanged = std::ranges::count(changes, Kind::Light, &Change::kind) > 0;
    const bool clutterChanged = std::ranges::count(changes, Layer::Clutter, &Change::layer) > 0;
    for (const survey::AssetGraph* graph : {&graphs.before, &graphs.after}) {
        for (const auto& [key, node] : *graph) {
            if (std::holds_alternative<store::ClutterKey>(key) && !clutterChanged) continue;
            const bool isTable =
                std::holds_alternative<store::Table>(key) || std::holds_alternative<store::LiquidKey>(key);
            if (!isTable || (key == store::AssetKey(store::Table::Lights) && lightChanged))
                files.insert(node.files.begin(), node.files.end());
        }
    }
}

Change unexplainedChange(const AssetName& file, const Revisions& revisions) {
    const bool was = revisions.before().files().contains(file), is = revisions.after().files().contains(file);
    const bool isStockArt =
        std::ranges::any_of(store::kStockArtFiles, [&](std::string_view art) { return AssetName(art) == file; });
    return {.asset = file.spelling(),
            .sentence = fmt::format("{} {}", file.spelling(),
                                    !was  ? "was added"
                                    : !is ? "was deleted"
                                          : "was edited"),
            .why = isStockArt ? "the client draws with it on every map, so it has no one place to look at"
                              : "nothing that skyproof draws of these maps comes from it"};
}

}  // namespace

ChangeSet findChanges(const Revisions& revisions, const std::vector<std::string>& mapNames) {
    ChangeSet set{mapsToCompare(revisions, mapNames)};
    std::set<AssetName> compared, folders;
    for (const Map& map : set.maps) {
        const MapRevisions maps{{revisions.before(), map.folder}, {revisions.after(), map.folder}};
        std::future objects = std::async(std::launch::async, [&] { return objectChanges(maps, revisions); });
        const BeforeAndAfter graphs = graphsOf(maps, revisions);
        std::vector<Change> changes;
        for (const std::vector<Change>& family :
             {groundChanges(maps, revisions), objects.get(), assetChanges(maps, graphs, revisions), lightChanges(maps)})
            changes.insert(changes.end(), family.begin(), family.end());
        for (Change& change : changes) {
            change.map = map.folder;
            if (!change.sites.empty() && !maps.after.wdt()) {
                change.sites.clear();
                change.why =
                    fmt::format("the data lacks {}, so the map cannot be drawn", world::wdtName(map).spelling());
            }
        }
        addNewProblems(maps, graphs, set.problems);
        addComparedFiles(graphs, changes, compared);
        folders.emplace(map.folder);
        std::ranges::move(changes, std::back_inserter(set.changes));
    }

    for (const AssetName& file : revisions.differingFiles()) {
        const bool isOfAnotherMap =
            !mapNames.empty() && !mapFolderOf(file).empty() && !folders.contains(mapFolderOf(file));
        if (compared.contains(file)) {
            set.comparedFiles.push_back(file.spelling());
        } else if (!isOfAnotherMap) {
            set.changes.push_back(unexplainedChange(file, revisions));
        }
    }
    return set;
}

}  // namespace skyproof::changes
