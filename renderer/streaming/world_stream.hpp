#pragma once

#include <optional>

#include <skyproof/world.hpp>

#include "assets/file_system.hpp"
#include "streaming/planner.hpp"
#include "streaming/scheduler.hpp"

namespace skyproof::streaming {

/// Keeps a scene around a focus on the GPU: it turns the planner's tiles, and the rest of the scene, into the
/// scheduler's roots.
class WorldStream {
public:
    struct DrawnTile {
        TileKey key;
        const Resident* resident;  ///< Null until it has arrived.
    };

    WorldStream(const std::shared_ptr<const World>& world, Uploader& gpu, const Scheduler::Options& options);

    void setScene(const Scene& scene);
    /// Tells the scheduler what is wanted now. Throws DataError if the map's WDT is damaged.
    void replan(const Focus& focus, const SkyFrame& sky);
    void unload();

    const Scene& scene() const { return scene_; }
    Scheduler& scheduler() { return scheduler_; }
    const Scheduler& scheduler() const { return scheduler_; }

    /// The tiles that the plan draws, nearest first. No other is ever drawn, however resident.
    std::vector<DrawnTile> drawnTiles() const;
    int residentTiles() const;
    /// Null until it has arrived, and if the scene has none.
    const Resident* horizon() const;
    /// The record and the resident of a map that is one building. The resident is null as the horizon's is.
    std::pair<const formats::BuildingRecord*, const Resident*> mapBuilding() const;
    std::vector<std::string> missingFiles() const;

private:
    void readMap();
    TileAssetKey keyOf(TileKey tile) const;
    Roots rootsOfPlan(const SkyFrame& sky) const;

    const assets::FileSystem& files_;
    Scheduler scheduler_;
    Scene scene_;
    LayerSet tileLayers_;              // Those of a tile's that the scene shows.
    std::optional<formats::Wdt> wdt_;  // Read at the first plan, and empty of tiles if the file is absent.
    bool wdtIsAbsent_ = false;
    Plan plan_;
};

}  // namespace skyproof::streaming
