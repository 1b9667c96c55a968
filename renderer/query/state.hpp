// What a World has read. Beside the files that implement World, only the stream includes this, to lend it assets.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include <skyproof/world.hpp>

#include "assets/file_system.hpp"
#include "formats/adt.hpp"
#include "formats/tables.hpp"
#include "query/cache.hpp"
#include "sky/resolve.hpp"
#include "world/interior.hpp"
#include "world/liquid_types.hpp"
#include "world/model.hpp"

namespace skyproof {

namespace query {

using sky::Submersion;

/// What the buildings around a point say of it.
struct Shelter {
    std::optional<world::Interior> interior;  ///< Of the room that holds it.
    std::optional<Submersion> liquid;         ///< A building's own.
};

}  // namespace query

/// Any thread may call any of it.
struct World::State {
    State(const std::vector<std::filesystem::path>& dataRoots, const WorldOptions& options)
        : roots(dataRoots), files(dataRoots, options.readTimeout) {}

    /// Null, with the file noted as missing, if it is absent.
    std::shared_ptr<const formats::Wdt> wdt(const Map& map);
    /// Null too where the map has no such tile.
    std::shared_ptr<const formats::Adt> tile(const Map& map, TileKey key);
    std::shared_ptr<const world::Model> model(const assets::AssetName& name);
    std::shared_ptr<const world::Building> building(const assets::AssetName& name);
    std::shared_ptr<const sky::LightTables> lightTables();

    std::optional<Yards> groundHeight(const Map& map, const WorldPoint& point);
    /// The tiles' liquid that holds a point. Under the ground there is none, so a cave beneath a lake is dry.
    std::optional<query::Submersion> liquidAt(const Map& map, const WorldPoint& point);
    formats::LiquidType liquidType(formats::LiquidTypeId id);
    /// Cheap enough for every frame: it loads only the buildings whose stored bounds hold the point.
    query::Shelter shelterAt(const Scene& scene, const WorldPoint& point);

    void noteMissing(const assets::AssetName& name);
    void dropCaches();

    const std::vector<std::filesystem::path> roots;
    const assets::FileSystem files;

    query::Cache<std::vector<formats::MapRow>> mapTable{1};
    query::Cache<world::LiquidTypes> liquidTypes{1};
    query::Cache<sky::LightTables> lights{1};
    query::Cache<std::vector<sky::MapProfile>> profiles{1};
    query::Cache<formats::Wdt> wdts{16};
    query::Cache<formats::Adt> tiles{25};  ///< About 3 MB each.
    query::Cache<world::Model> models{1024};
    query::Cache<world::Building> buildings{128};

    std::mutex missingMutex;
    std::set<assets::AssetName> missing;
};

}  // namespace skyproof
