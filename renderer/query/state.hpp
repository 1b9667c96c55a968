// What a World is made of.
#pragma once

#include <mutex>

#include <skyproof/world.hpp>

#include "assets/file_system.hpp"
#include "query/lookup.hpp"
#include "store/asset_store.hpp"

namespace skyproof {

/// A World's files, asset store and problems. Thread-safe.
struct World::State {
    State(const std::vector<std::filesystem::path>& dataRoots, const WorldOptions& options);

    /// A blocking lookup for one query. The problems that it meets are added to `problems`.
    query::Lookup lookup(bool allowsDamage = false);

    const std::vector<std::filesystem::path> roots;
    const Milliseconds readTimeout;
    const assets::FileSystem files;
    const store::AssetStore store;

    std::mutex problemsMutex;
    std::map<store::AssetKey, std::vector<Problem>> problems;
};

}  // namespace skyproof
