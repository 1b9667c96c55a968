#pragma once

#include <skyproof/sky.hpp>

#include "query/lookup.hpp"
#include "store/figure.hpp"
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

    WorldStream(const store::AssetStore& store, Uploader& gpu, const Scheduler::Options& options)
        : scheduler_(gpu, store, options) {}

    void setScene(const Scene& scene);
    /// Starts a frame, and gives the lookup through which it reads the world. Workers decode all that it asks for.
    query::Lookup beginFrame(Pacing pacing);
    /// Tells the scheduler what is wanted now.
    void replan(query::Lookup& lookup, const Focus& focus, const SkyFrame& sky);
    /// Decodes the nearest tile and all that it needs. Returns whether the workers are still busy with farther ones.
    bool decodeNearestTile() { return !plan_.drawn.empty() && scheduler_.decodeThrough(keyOf(plan_.drawn.front())); }
    void unload();

    const Scene& scene() const { return scene_; }
    Scheduler& scheduler() { return scheduler_; }
    const Scheduler& scheduler() const { return scheduler_; }

    /// Whether this frame's lookup has had to do without something that is still being decoded.
    bool lookupIsIncomplete() const { return lookupIsIncomplete_; }
    /// The map's WDT. Null until it has arrived, or if it is absent or damaged.
    const formats::Wdt* wdt() const { return wdt_ ? &*wdt_ : nullptr; }
    /// The tiles that the plan draws, nearest first. No other tile is drawn, even if it is resident.
    std::vector<DrawnTile> drawnTiles() const;
    int residentTiles() const;
    /// The horizon mesh. Null until it has arrived, or if the scene has none.
    const Resident* horizon() const;
    /// The clutter around the focus that has arrived, in the order of its tiles' keys.
    std::vector<const Resident*> clutter() const;
    /// What the scene's entities are made of, as far as their tables have arrived.
    const store::Figures& figures() const { return figures_; }
    /// Null if the look does not use the piece, the data lacks it, or it has not arrived.
    const Resident* stockArt(store::StockArt piece) const;

    /// The problems of every file that the picture needs, sorted.
    std::vector<Problem> problems() const;

private:
    store::TileAssetKey keyOf(TileKey tile) const;
    void lookUpFigures(query::Lookup& lookup);
    Roots rootsOfPlan(const SkyFrame& sky) const;
    void noteConsulted(const AssetKey& key, const store::Asset& asset);

    Scheduler scheduler_;
    Scene scene_;
    store::Content tileParts_ = store::partsShownBy(scene_);  // The parts of a tile that the scene shows.
    std::optional<formats::Wdt> wdt_;
    Plan plan_, clutterPlan_;
    store::Figures figures_;
    std::optional<std::vector<Problem>> figureProblems_;  // Set once `figures_` is whole.
    bool lookupIsIncomplete_ = false;
    std::vector<Problem> consultedProblems_;
};

}  // namespace skyproof::streaming
