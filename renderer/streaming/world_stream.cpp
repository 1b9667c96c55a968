#include "streaming/world_stream.hpp"

#include <malloc.h>

#include "query/state.hpp"
#include "streaming/decode.hpp"
#include "streaming/tile_asset.hpp"
#include "world/map_files.hpp"

namespace skyproof::streaming {

namespace {

/// Tiles that come and go leave gaps in the heap, which would otherwise add up over a long flight.
void returnFreeMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// Each frame asks the world what liquid or room holds the eye. Lending it what the workers have decoded keeps the
/// frame thread from parsing the same tile or building again on the way in.
AssetPtr decodeAndLend(const std::shared_ptr<const World>& owner, const AssetKey& key) {
    World::State& world = owner->state();
    AssetPtr asset = decodeAny(world.files.withoutTimeout(), key);
    if (std::holds_alternative<TileAssetKey>(key)) returnFreeMemory();
    if (const auto* tile = dynamic_cast<const TileAsset*>(asset.get())) {
        world.tiles.lend(std::get<TileAssetKey>(key).name.key(), {asset, &tile->outline});
    } else if (const auto* building = dynamic_cast<const BuildingAsset*>(asset.get())) {
        world.buildings.lend(std::get<BuildingKey>(key).name.key(), {asset, &building->building});
    }
    return asset;
}

}  // namespace

WorldStream::WorldStream(const std::shared_ptr<const World>& world, Uploader& gpu, const Scheduler::Options& options)
    : files_(world->files()), scheduler_(gpu, std::bind_front(decodeAndLend, world), options) {}

void WorldStream::setScene(const Scene& scene) {
    if (scene.map != scene_.map) unload();
    scene_ = scene;
    tileLayers_ = {};
    for (const Layer layer : {Layer::Terrain, Layer::Liquids, Layer::Doodads, Layer::Buildings}) {
        if (!scene.hidden.contains(layer)) tileLayers_.insert(layer);
    }
}

void WorldStream::replan(const Focus& focus, const SkyFrame& sky) {
    if (!wdt_) readMap();
    plan_ = tileLayers_ == LayerSet{} ? Plan{} : planTiles(*wdt_, focus, Policy::of(scene_.quality));
    scheduler_.want(rootsOfPlan(sky));
}

void WorldStream::unload() {
    scheduler_.unload();
    plan_ = {};
    wdt_.reset();
    wdtIsAbsent_ = false;
}

void WorldStream::readMap() {
    const std::optional<formats::Wdt> wdt = world::loadWdt(files_, scene_.map);
    wdtIsAbsent_ = !wdt;
    wdt_ = wdt.value_or(formats::Wdt{});
}

TileAssetKey WorldStream::keyOf(TileKey tile) const {
    return {world::adtName(scene_.map, tile), tile, wdt_->blend, tileLayers_};
}

Roots WorldStream::rootsOfPlan(const SkyFrame& sky) const {
    Roots roots;
    for (const TileKey tile : plan_.drawn) roots.required.emplace_back(keyOf(tile));
    if (wdt_->building && tileLayers_.contains(Layer::Buildings)) {
        roots.required.emplace_back(buildingKey(*wdt_->building, tileLayers_));
    }
    if (!scene_.hidden.contains(Layer::Entities)) {
        for (const Entity& entity : scene_.entities) roots.required.emplace_back(modelKey(entity));
    }
    if (!scene_.hidden.contains(Layer::Skybox)) {
        for (const Skybox& skybox : sky.skyboxes) roots.required.emplace_back(modelKey(skybox));
    }
    if (wdt_->present.any() && !scene_.hidden.contains(Layer::Horizon)) {
        roots.required.emplace_back(HorizonKey{world::wdlName(scene_.map)});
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
            count += int(resident != nullptr && resident->as<TileAsset>() != nullptr);
        }
    }
    return count;
}

const Resident* WorldStream::horizon() const {
    return scheduler_.find(HorizonKey{world::wdlName(scene_.map)});
}

std::pair<const formats::BuildingRecord*, const Resident*> WorldStream::mapBuilding() const {
    if (!wdt_ || !wdt_->building || !tileLayers_.contains(Layer::Buildings)) return {};
    return {&*wdt_->building, scheduler_.find(buildingKey(*wdt_->building, tileLayers_))};
}

std::vector<std::string> WorldStream::missingFiles() const {
    std::vector<std::string> names = scheduler_.missingFiles();
    if (wdtIsAbsent_ && tileLayers_ != LayerSet{}) {
        const assets::AssetName wdt = world::wdtName(scene_.map);
        const auto asName = [](const std::string& name) { return assets::AssetName(name); };
        names.insert(std::ranges::lower_bound(names, wdt, {}, asName), wdt.spelling());
    }
    return names;
}

}  // namespace skyproof::streaming
