#pragma once

#include <functional>
#include <memory>

#include "store/asset.hpp"

namespace skyproof::store {

/// A world's decoded assets, which queries, the streamer and the check of a map all share. Each is decoded once,
/// however many threads ask for it. This is a handle: its copies are the same store, and any thread may call it.
///
/// An asset is in use while a pointer from the store lives. Afterwards it is cached, and evicted least recently used
/// first. Besides its allowance, the cache may fill the room that assets in use have given up since their peak. So
/// unloading a world keeps all of it for a warm load, while a long flight needs no more memory than a short one.
class AssetStore {
public:
    /// The decoder. It must own all that it uses, since a thread that is stuck in it may outlive everything else.
    using Decode = std::function<AssetPtr(const AssetKey&)>;

    struct Usage {
        std::size_t cachedBytes = 0, capacityBytes = 0;
    };

    /// With a timeout, `get` throws MachineError rather than wait longer for an asset.
    explicit AssetStore(Decode decode, std::optional<Milliseconds> timeout = {});

    /// Never null. Waits for the asset to be decoded, if it has not been.
    AssetPtr get(const AssetKey& key) const;
    /// Like `get` with no timeout, for a thread whose caller enforces its own.
    AssetPtr getUntimed(const AssetKey& key) const;
    /// Null unless the asset has been decoded. It never waits, and starts no work.
    AssetPtr tryGet(const AssetKey& key) const;

    void setAllowance(std::size_t bytes) const;
    /// Forgets every asset, so that each is read anew. Assets in use stay valid for their users.
    void clear() const;
    Usage usage() const;

private:
    struct State;
    std::shared_ptr<State> state_;
    std::optional<Milliseconds> timeout_;
};

}  // namespace skyproof::store
