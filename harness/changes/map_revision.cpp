#include "changes/map_revision.hpp"

#include "assets/loader.hpp"
#include "query/state.hpp"
#include "survey/maps_in_data.hpp"
#include "world/built_in_models.hpp"
#include "world/map_files.hpp"

namespace skyproof::changes {
namespace {

Map mapOrFolder(const World& world, const std::string& folder) try {
    return world.findMap(folder);
} catch (const InputError&) {
    return {folder};
}

}  // namespace

MapRevision::MapRevision(const World& world, const std::string& folder)
    : world_(world), map_(mapOrFolder(world, folder)) {
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    if (const formats::Wdt* wdt = lookup.wdt(map_)) wdt_ = *wdt;
    for (const TileKey tile : survey::tilesInData(world, map_)) {
        if (!wdt_ || wdt_->has(tile)) tiles_.insert(tile);
    }
}

std::optional<formats::Adt> MapRevision::parse(TileKey tile, formats::AdtParts parts) const {
    const auto blend = wdt_ ? std::optional(wdt_->blend) : std::nullopt;
    return assets::Loader(world_.files()).parse(world::adtName(map_, tile), [&](const formats::Reader& file) {
        return formats::parseAdt(file, blend, parts);
    });
}

world::Box boundsOfModel(const World& world, std::string_view file, const Placement& placement) {
    static const world::Box kPlaceholder = world::placeholderModel().bounds;
    const store::AssetPtr asset = world.state().store.get(store::ModelKey{world::modelName(file)});
    const auto* found = asset->as<store::ModelAsset>();
    const bool isDrawn = found != nullptr && !found->model.lacksSkin && !found->model.bounds.empty();
    return (isDrawn ? found->model.bounds : kPlaceholder).transformed(world::worldFromModel(placement));
}

}  // namespace skyproof::changes
