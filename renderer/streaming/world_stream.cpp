#include "streaming/world_stream.hpp"

#include "assets/loader.hpp"
#include "query/figures.hpp"
#include "store/stock_art_asset.hpp"
#include "world/map_files.hpp"

namespace skyproof::streaming {

namespace {

void requireFigure(const store::Figure& figure, Roots& roots) {
    roots.required.push_back(figure.key);
    for (const store::Figure& carried : figure.carried) requireFigure(carried, roots);
}

}  // namespace

void WorldStream::setScene(const Scene& scene) {
    if (scene == scene_) return;
    figures_.clear();
    figureProblems_.reset();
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
    const bool showsMap = !tileParts_.isEmpty();
    const bool absenceCounts = std::holds_alternative<store::Table>(key) ||
                               std::holds_alternative<store::DbcKey>(key) ||
                               (std::holds_alternative<store::WdtKey>(key) && showsMap);
    std::ranges::copy_if(asset.problems, std::back_inserter(consultedProblems_), [&](const Problem& problem) {
        return absenceCounts || problem.kind != Problem::Kind::Missing;
    });
}

void WorldStream::replan(query::Lookup& lookup, const Focus& focus, const SkyFrame& sky) {
    const formats::Wdt* wdt = lookup.wdt(scene_.map);
    wdt_ = wdt != nullptr ? std::optional(*wdt) : std::nullopt;
    plan_ = wdt_ && !tileParts_.isEmpty() ? planTiles(*wdt_, focus, Policy::of(scene_.quality)) : Plan{};
    const bool hasClutter = wdt_ && scene_.look.clutterDensity > 0 && !scene_.hidden.contains(Layer::Clutter);
    clutterPlan_ = hasClutter ? planTiles(*wdt_, focus, {kClutterReach}) : Plan{};
    if (!figureProblems_) lookUpFigures(lookup);
    scheduler_.want(rootsOfPlan(sky));
}

/// The tables are large, so they are consulted only until every figure is known.
void WorldStream::lookUpFigures(query::Lookup& lookup) {
    const std::ptrdiff_t earlier = std::ssize(consultedProblems_);
    figures_ = query::figuresOf(lookup, scene_);
    if (!lookupIsIncomplete_) figureProblems_.emplace(consultedProblems_.begin() + earlier, consultedProblems_.end());
}

void WorldStream::unload() {
    scheduler_.unload();
    plan_ = clutterPlan_ = {};
    figures_.clear();
    figureProblems_.reset();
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
    const auto clutterOf = [&](TileKey tile) { return store::clutterKey(scene_.map, tile, scene_.look); };
    if (const store::StockArtKey art = store::stockArtKey(scene_); art != store::StockArtKey{})
        roots.required.emplace_back(art);
    const std::ptrdiff_t nearTilesEnd =
        std::ssize(roots.required) + std::ptrdiff_t(std::min(plan_.drawn.size(), clutterPlan_.drawn.size()));
    for (const TileKey tile : plan_.drawn) roots.required.emplace_back(keyOf(tile));
    // Clutter comes after the tiles that it stands on, and before the farther ones.
    std::ranges::transform(clutterPlan_.drawn, std::inserter(roots.required, roots.required.begin() + nearTilesEnd),
                           clutterOf);
    if (wdt_ && wdt_->building && shows(Layer::Buildings)) {
        roots.required.emplace_back(store::buildingKey(*wdt_->building, tileParts_));
    }
    for (const std::optional<store::Figure>& figure : figures_) {
        if (figure) requireFigure(*figure, roots);
    }
    if (!figures_.empty() && scene_.look.hasClientWorld()) roots.required.emplace_back(store::areaTableKey());
    if (shows(Layer::Skybox)) {
        for (const Skybox& skybox : sky.skyboxes) roots.required.emplace_back(store::modelKey(skybox));
    }
    if (wdt_ && wdt_->present.any() && shows(Layer::Horizon)) {
        roots.required.emplace_back(store::HorizonKey{world::wdlName(scene_.map)});
    }

    std::ranges::transform(clutterPlan_.prefetched, std::back_inserter(roots.prefetched), clutterOf);
    std::ranges::transform(clutterPlan_.kept, std::back_inserter(roots.kept), clutterOf);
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

std::vector<const Resident*> WorldStream::clutter() const {
    std::vector<TileKey> tiles = clutterPlan_.drawn;
    std::ranges::sort(tiles);
    std::vector<const Resident*> arrived;
    for (const TileKey tile : tiles) {
        if (const Resident* resident = scheduler_.find(store::clutterKey(scene_.map, tile, scene_.look)))
            arrived.push_back(resident);
    }
    return arrived;
}

const Resident* WorldStream::stockArt(store::StockArt piece) const {
    const Resident* art = scheduler_.find(store::stockArtKey(scene_));
    const std::optional need = art != nullptr ? art->as<store::StockArtAsset>()->needOf(piece) : std::nullopt;
    return need ? art->needs[*need] : nullptr;
}

std::vector<Problem> WorldStream::problems() const {
    std::vector<Problem> problems = scheduler_.problems();
    problems.insert(problems.end(), consultedProblems_.begin(), consultedProblems_.end());
    if (figureProblems_) std::ranges::copy(*figureProblems_, std::back_inserter(problems));
    assets::sortProblems(problems);
    return problems;
}

}  // namespace skyproof::streaming
