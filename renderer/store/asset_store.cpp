#include "store/asset_store.hpp"

#include <condition_variable>
#include <list>
#include <mutex>
#include <set>

#include "assets/timeout.hpp"

namespace skyproof::store {

struct AssetStore::State : std::enable_shared_from_this<State> {
    struct Entry {
        AssetKey key;
        AssetPtr asset;
        std::size_t bytes = 0;
        int users = 0;
        bool forgotten = false;                    ///< Set if `clear` dropped the entry while it was in use.
        std::list<Entry*>::iterator placeInCache;  ///< Valid only while the entry has no users.
    };
    using EntryPtr = std::shared_ptr<Entry>;

    explicit State(Decode decoder) : decode(std::move(decoder)) {}

    std::size_t capacityBytes() const { return allowanceBytes + peakInUseBytes - inUseBytes; }

    /// Marks an entry as in use until the returned pointer is destroyed. The caller holds the lock.
    AssetPtr acquire(const EntryPtr& entry) {
        if (entry->users++ == 0) {
            cache.erase(entry->placeInCache);
            cachedBytes -= entry->bytes;
            inUseBytes += entry->bytes;
            peakInUseBytes = std::max(peakInUseBytes, inUseBytes);
        }
        return {entry->asset.get(),
                [self = shared_from_this(), entry](const Asset* /*asset*/) { self->release(*entry); }};
    }

    void release(Entry& entry) {
        const std::scoped_lock lock(mutex);
        if (--entry.users > 0 || entry.forgotten) return;
        inUseBytes -= entry.bytes;
        addToCache(entry);
    }

    void addToCache(Entry& entry) {
        entry.placeInCache = cache.insert(cache.end(), &entry);
        cachedBytes += entry.bytes;
    }

    /// Evicts down to capacity. Returns the evicted entries, for the caller to free outside the lock.
    std::vector<EntryPtr> trim() {
        std::vector<EntryPtr> evicted;
        for (; cachedBytes > capacityBytes(); cache.pop_front()) {
            cachedBytes -= cache.front()->bytes;
            evicted.push_back(std::move(entries.extract(cache.front()->key).mapped()));
        }
        return evicted;
    }

    AssetPtr get(const AssetKey& key) {
        std::vector<EntryPtr> evicted;
        std::unique_lock lock(mutex);
        decodingEnded.wait(lock, [&] { return !decoding.contains(key); });
        if (const auto known = entries.find(key); known != entries.end()) return acquire(known->second);

        const auto entry = std::make_shared<Entry>(Entry{key, decodeUnlocked(key, lock)});
        entry->bytes = entry->asset->memoryBytes();
        entries.emplace(key, entry);
        addToCache(*entry);
        AssetPtr asset = acquire(entry);
        evicted = trim();
        return asset;
    }

    /// Decodes with the lock released. Other threads that want the asset wait; if decoding throws, one of them retries.
    AssetPtr decodeUnlocked(const AssetKey& key, std::unique_lock<std::mutex>& lock) {
        const auto claim = decoding.insert(key).first;
        lock.unlock();
        std::packaged_task<AssetPtr()> task([&] { return decode(key); });
        task();
        lock.lock();
        decoding.erase(claim);
        decodingEnded.notify_all();
        return task.get_future().get();
    }

    const Decode decode;
    std::mutex mutex;
    std::condition_variable decodingEnded;
    std::set<AssetKey> decoding;
    std::map<AssetKey, EntryPtr> entries;
    std::list<Entry*> cache;  // Least recently used first.
    std::size_t allowanceBytes = std::size_t{32} << 20, cachedBytes = 0, inUseBytes = 0, peakInUseBytes = 0;
};

AssetStore::AssetStore(Decode decode, std::optional<Milliseconds> timeout)
    : state_(std::make_shared<State>(std::move(decode))), timeout_(timeout) {}

AssetPtr AssetStore::get(const AssetKey& key) const {
    if (AssetPtr asset = tryGet(key)) return asset;
    return assets::within(timeout_, fileOf(key), [state = state_, key] { return state->get(key); });
}

AssetPtr AssetStore::getUntimed(const AssetKey& key) const {
    return state_->get(key);
}

AssetPtr AssetStore::tryGet(const AssetKey& key) const {
    const std::scoped_lock lock(state_->mutex);
    const auto known = state_->entries.find(key);
    return known != state_->entries.end() ? state_->acquire(known->second) : nullptr;
}

void AssetStore::setAllowance(std::size_t bytes) const {
    const std::scoped_lock lock(state_->mutex);
    state_->allowanceBytes = bytes;
    state_->trim();
}

void AssetStore::clear() const {
    const std::scoped_lock lock(state_->mutex);
    for (const auto& [key, entry] : state_->entries) entry->forgotten = true;
    state_->cache.clear();
    state_->entries.clear();
    state_->cachedBytes = state_->inUseBytes = state_->peakInUseBytes = 0;
}

AssetStore::Usage AssetStore::usage() const {
    const std::scoped_lock lock(state_->mutex);
    return {state_->cachedBytes, state_->capacityBytes()};
}

}  // namespace skyproof::store
