// Spends each frame's budget on moving assets to the GPU.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <vector>

#include <skyproof/streaming.hpp>

#include "store/asset_store.hpp"
#include "streaming/resident.hpp"
#include "streaming/workers.hpp"

namespace skyproof::streaming {

/// The assets that are wanted for their own sake, in the order in which they should arrive.
struct Roots {
    std::vector<AssetKey> required;    ///< Needed for the present picture.
    std::vector<AssetKey> prefetched;  ///< Needed soon. Damage to one is no error until it is required.
    std::vector<AssetKey> kept;        ///< Not fetched, but not evicted if already loaded.
    bool allowsDamage = false;         ///< Otherwise a damaged file that a required root needs is an error.

    friend bool operator==(const Roots&, const Roots&) = default;
};

struct BudgetSpent {
    std::size_t uploadBytes = 0;
    int attaches = 0;
    Milliseconds waitTime{};
};

/// Works through the roots depth first: what an asset needs in file order, then its own parts, cut into slices. That
/// order depends on the roots alone, so a cache hit or another number of workers changes only the waiting.
class Scheduler {
public:
    struct Options {
        int workers = 1;
        Milliseconds loadTimeout{60'000};
    };

    Scheduler(Uploader& gpu, const store::AssetStore& store, const Options& options);

    /// Starts a frame. Assets that the last frame consulted are released at the next `want`.
    void beginFrame();
    /// An asset that this frame reads but need not draw. A worker decodes it: lockstep waits for that, and realtime
    /// gives null until it is done.
    AssetPtr consult(const AssetKey& key, Pacing pacing);
    /// How long this frame has waited in `consult`.
    Milliseconds consultingTime() const { return consultingTime_; }

    /// Starts decoding what is new, and evicts what no root needs any more.
    void want(const Roots& roots);
    /// Brings in as much as the budget allows. Throws the error of a required root that could not be decoded.
    BudgetSpent spend(const Budget& budget, Pacing pacing);
    /// Brings in every required root, with no budget.
    void finishRequired();

    /// Like `finishRequired`, but puts off the uploads. Prepare a frame, and then call `uploadDrawn`.
    void decodeRequired();
    /// Like `decodeRequired`, but stops after `root`. Returns whether the workers are still busy with later roots.
    bool decodeThrough(const AssetKey& root);
    /// Uploads what was put off and has since been asked for. Returns whether there was any, in which case the frame
    /// that asked has no locations for it, and must be prepared again.
    bool uploadDrawn();
    /// Uploads all that was put off.
    void uploadTheRest();

    /// Decodes every root that is to be fetched, has the GPU make room for it all, and evicts it again.
    void makeRoom();
    /// Evicts everything, and waits for the workers to be idle.
    void unload();
    /// Starts counting the cache's hits and misses anew.
    void resetCounts() { cacheHits_ = cacheMisses_ = 0; }

    /// Null unless the asset is wholly on the GPU, or is decoded and has had its upload put off.
    const Resident* find(const AssetKey& key) const;
    /// The number of roots that are still loading.
    int pendingRoots() const;
    /// The problems of the required roots and their dependencies, in no order.
    std::vector<Problem> problems() const;
    /// Fills in the queues, the resident assets and the cache.
    void describe(Metrics& metrics) const;

private:
    struct Entry {
        int users = 0;  // How many roots and assets need this one.
        std::shared_ptr<Job> job;
        std::optional<std::chrono::steady_clock::time_point> awaitedSince;  // When the job first held up a frame.
        std::exception_ptr error;                                           // Its own error, or a dependency's.
        const Problem* damage = nullptr;                                    // Its own damage, or a dependency's.
        Resident resident;                                                  // Filled in as the work goes on.
        std::vector<std::pair<const AssetKey, Entry>*> needs;
        std::size_t part = 0;  // The next part to upload.
        Slice next;            // The next slice of that part.
        bool attached = false;

        bool finished() const { return attached || error; }
    };
    using Node = std::pair<const AssetKey, Entry>;
    class Allowance;

    void replaceRoots(const Roots& roots);
    Node& hold(const AssetKey& key);
    void release(Node& node);
    bool bring(Node& node, Allowance& allowance);
    bool receive(Node& node, Allowance& allowance);
    [[noreturn]] void giveUpOn(const AssetKey& key) const;
    void holdNeeds(Entry& entry);
    bool uploadParts(Entry& entry, Allowance& allowance);

    struct PutOff {
        std::vector<const store::Part*> parts;
        std::vector<Location*> locations;
    };

    PutOff partsPutOff(bool onlyDrawn);
    bool upload(const PutOff& putOff);
    BudgetSpent bringRoots(std::size_t count, Allowance allowance);

    Uploader& gpu_;
    Milliseconds loadTimeout_;
    store::AssetStore store_;
    std::size_t cacheHits_ = 0, cacheMisses_ = 0;
    std::map<AssetKey, Entry> entries_;
    Roots roots_;
    std::vector<Node*> held_;          // The required roots, the prefetched ones, and the kept ones that are there.
    std::size_t firstUnfinished_ = 0;  // An index into `held_`, so that frames skip the finished roots.
    bool anyPutOff_ = false;
    std::vector<Node*> consulted_, consultedEarlier_;
    Milliseconds consultingTime_{};
    Workers workers_;
};

}  // namespace skyproof::streaming
