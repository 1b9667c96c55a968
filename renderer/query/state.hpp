// What a World is made of.
#pragma once

#include <mutex>

#include <skyproof/world.hpp>

#include "assets/file_system.hpp"
#include "query/lookup.hpp"
#include "store/asset_store.hpp"

namespace skyproof {

/// Any thread may call any of it.
struct World::State {
    State(const std::vector<std::filesystem::path>& dataRoots, const WorldOptions& options);

    /// For one query, which waits for whatever it needs. The problems that it meets join `problems`.
    query::Lookup lookup(bool allowsDamage = false);

    const std::vector<std::filesystem::path> roots;
    const Milliseconds readTimeout;
    const assets::FileSystem files;
    const store::AssetStore store;

    std::mutex problemsMutex;
    std::map<store::AssetKey, std::vector<Problem>> problems;
};

}  // namespace skyproof
