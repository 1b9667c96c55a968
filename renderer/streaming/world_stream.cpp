#include "streaming/world_stream.hpp"

#include "assets/loader.hpp"
#include "world/map_files.hpp"

namespace skyproof::streaming {

void WorldStream::setScene(const Scene& scene) {
    if (scene.map != scene_.map) unload();
    scene_ = scene;
    tileParts_ = store::partsShownBy(scene);
}

query::Lookup WorldStream::beginFrame(Pacing pacing) {
    scheduler_.beginFrame();
    lookupIsIncomplete_ = false;
    consultedProblems_.clear();
    const auto fetch = [this, pacing](const AssetKey& key) {
        AssetPtr asset = scheduler_.consult(key, pacing);
        if (asset) noteConsulted(key, *asset);
        lookupIsIncomplete_ |= !asset;
        return asset;
    };
    return {fetch, scene_.allowsDamage};
}

/// Records a consulted asset's problems. An absent file counts only if the picture would show it. The roots already
/// report such tiles and objects, which leaves the tables, and the WDT if the scene shows any of the map.
void WorldStream::noteConsulted(const AssetKey& key, const store::Asset& asset) {
    const bool showsMap = tileParts_ != formats::AdtParts{};
    const bool absenceCounts =
        std::holds_alternative<store::Table>(key) || (std::holds_alternative<store::WdtKey>(key) && showsMap);
    std::ranges::copy_if(asset.problems, std::back_inserter(consultedProblems_), [&](const Problem& problem) {
        return absenceCounts || problem.kind != Problem::Kind::Missing;
    });
}

void WorldStream::replan(query::Lookup& lookup, const Focus& focus, const SkyFrame& sky) {
    const formats::Wdt* wdt = lookup.wdt(scene_.map);
    wdt_ = wdt != nullptr ? std::optional(*wdt) : std::nullopt;
    plan_ = wdt_ && tileParts_ != formats::AdtParts{} ? planTiles(*wdt_, focus, Policy::of(scene_.quality)) : Plan{};
    scheduler_.want(rootsOfPlan(sky));
}

void WorldStream::unload() {
    scheduler_.unload();
    plan_ = {};
    wdt_.reset();
    consultedProblems_.clear();
}

store::TileAssetKey WorldStream::keyOf(TileKey tile) const {
    return store::tileKey(scene_.map, tile, wdt_->blend, tileParts_);
}

Roots WorldStream::rootsOfPlan(const SkyFrame& sky) const {
    const auto shows = [&](Layer layer) { return !scene_.hidden.contains(layer); };
    Roots roots{.allowsDamage = scene_.allowsDamage};
    if (scene_.placeholders) roots.required.emplace_back(store::ModelKey{.builtIn = store::BuiltInModel::Placeholder});
    for (const TileKey tile : plan_.drawn) roots.required.emplace_back(keyOf(tile));
    if (wdt_ && wdt_->building && shows(Layer::Buildings)) {
        roots.required.emplace_back(store::buildingKey(*wdt_->building, tileParts_));
    }
    if (shows(Layer::Entities)) {
        for (const Entity& entity : scene_.entities) roots.required.emplace_back(store::modelKey(entity));
    }
    if (shows(Layer::Skybox)) {
        for (const Skybox& skybox : sky.skyboxes) roots.required.emplace_back(store::modelKey(skybox));
    }
    if (wdt_ && wdt_->present.any() && shows(Layer::Horizon)) {
        roots.required.emplace_back(store::HorizonKey{world::wdlName(scene_.map)});
    }

    for (const TileKey tile : plan_.prefetched) roots.prefetched.emplace_back(keyOf(tile));
    for (const TileKey tile : plan_.kept) roots.kept.emplace_back(keyOf(tile));
    return roots;
}

std::vector<WorldStream::DrawnTile> WorldStream::drawnTiles() const {
    std::vector<DrawnTile> tiles;
    tiles.reserve(plan_.drawn.size());
    for (const TileKey tile : plan_.drawn) tiles.push_back({tile, scheduler_.find(keyOf(tile))});
    return tiles;
}

int WorldStream::residentTiles() const {
    int count = 0;
    for (const std::vector<TileKey>* tiles : {&plan_.drawn, &plan_.prefetched, &plan_.kept}) {
        for (const TileKey tile : *tiles) {
            const Resident* resident = scheduler_.find(keyOf(tile));
            count += int(resident != nullptr && resident->as<store::TileAsset>() != nullptr);
        }
    }
    return count;
}

const Resident* WorldStream::horizon() const {
    return scheduler_.find(store::HorizonKey{world::wdlName(scene_.map)});
}

std::vector<Problem> WorldStream::problems() const {
    std::vector<Problem> problems = scheduler_.problems();
    problems.insert(problems.end(), consultedProblems_.begin(), consultedProblems_.end());
    assets::sortProblems(problems);
    return problems;
}

}  // namespace skyproof::streaming
