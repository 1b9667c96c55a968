#include "survey/asset_graph.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "compare/parallel.hpp"
#include "query/state.hpp"
#include "run/console.hpp"
#include "survey/maps_in_data.hpp"
#include "world/map_files.hpp"

namespace skyproof::survey {
namespace {

class GraphBuilder {
public:
    GraphBuilder(const World& world, const ReadAsset& read) : world_(world), read_(read) {}

    void addMap(const MapExtent& extent) {
        const Map& map = extent.map;
        query::Lookup lookup = world_.state().lookup(/*allowsDamage=*/true);
        const formats::Wdt* wdt = lookup.wdt(map);
        const store::AssetKey* mapTable = refer({store::Table::Maps}, nullptr);
        const store::AssetKey* layout = refer({store::WdtKey{world::wdtName(map)}}, map.id ? mapTable : nullptr);
        for (const store::Table table : {store::Table::Lights, store::Table::Settings}) {
            const store::AssetKey* user = refer({table}, nullptr);
            for (const AssetReference& skybox : skyboxesOf(*lookup.asset(table), map, wdt)) refer(skybox, user);
        }
        if (wdt != nullptr && wdt->building) {
            refer({store::buildingKey(*wdt->building, formats::AdtParts::all()),
                   world::placementOf(*wdt->building, world::Origin::MapCentre)},
                  layout);
            return;
        }
        refer({store::HorizonKey{world::wdlName(map)}}, layout);
        // Without a WDT, as in a patch to a stock map, the tiles that are there are read.
        const auto blend = wdt != nullptr ? std::optional(wdt->blend) : std::nullopt;
        for (const TileKey tile : extent.tiles     ? *extent.tiles
                                  : wdt != nullptr ? wdt->tiles()
                                                   : tilesInData(world_, map)) {
            const Placement middle{world::worldFromGrid({tile.x + 0.5, tile.y + 0.5})};
            refer({store::tileKey(map, tile, blend, formats::AdtParts::all()), middle}, layout);
            refer({store::clutterKey(map, tile, Look::client()), middle}, layout);
        }
    }

    AssetGraph finish() && {
        while (!unread_.empty()) readWave(std::exchange(unread_, {}));
        run::showProgress("");
        return std::move(graph_);
    }

private:
    using Entry = AssetGraph::value_type;

    const store::AssetKey* refer(const AssetReference& reference, const store::AssetKey* user) {
        const auto [entry, isNew] = graph_.try_emplace(reference.key, AssetNode{reference.placement});
        if (isNew) unread_.push_back(&*entry);
        entry->second.uses.push_back({user, reference.placement});
        return &entry->first;
    }

    /// The assets are read in parallel but their references are taken in order, so thread timing changes nothing.
    void readWave(const std::vector<Entry*>& wave) {
        constexpr std::size_t kBatch = 256;
        for (std::size_t first = 0; first < wave.size(); first += kBatch) {
            run::showProgress(fmt::format("Read {} of {} assets", done_, graph_.size()));
            std::vector<AssetReading> readings(std::min(kBatch, wave.size() - first));
            compare::forEachIndex(readings.size(), [&](std::size_t i) {
                readings[i] = read_(wave[first + i]->first, wave[first + i]->second.placement);
            });
            for (std::size_t i = 0; i < readings.size(); ++i) {
                auto& [key, node] = *wave[first + i];
                node.files = std::move(readings[i].files);
                node.problems = std::move(readings[i].problems);
                for (const AssetReference& reference : readings[i].references) refer(reference, &key);
            }
            done_ += readings.size();
        }
    }

    const World& world_;
    const ReadAsset& read_;
    AssetGraph graph_;
    std::vector<Entry*> unread_;
    std::size_t done_ = 0;
};

/// Adds the skins and animations that the game may load for a model, but that skyproof does not draw.
void readUndrawnFiles(const World& world, const assets::AssetName& model, AssetReading& reading) {
    assets::Loader loader(world.files());
    world::readOtherModelFiles(loader, model);
    std::ranges::move(loader.opened(), std::back_inserter(reading.files));
    // The model's own file was read again, and its problems are already listed.
    std::ranges::copy_if(loader.problems(), std::back_inserter(reading.problems),
                         [&](const Problem& problem) { return assets::AssetName(problem.file) != model; });
}

}  // namespace

AssetReading readAsset(const World& world, const store::AssetKey& key, const std::optional<Placement>& placement) {
    const store::AssetPtr asset = world.state().store.get(key);
    AssetReading reading{asset->files, asset->problems, referencesOf(*asset, placement)};
    if (asset->as<store::ModelAsset>() != nullptr)
        readUndrawnFiles(world, std::get<store::ModelKey>(key).name, reading);
    return reading;
}

AssetGraph graphOf(const World& world, const std::vector<MapExtent>& maps, const ReadAsset& read) {
    GraphBuilder builder(world, read);
    for (const MapExtent& map : maps) builder.addMap(map);
    return std::move(builder).finish();
}

}  // namespace skyproof::survey
