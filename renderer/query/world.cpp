#include <skyproof/world.hpp>

#include "query/state.hpp"

namespace skyproof {

World::World(const std::vector<std::filesystem::path>& roots, const WorldOptions& options)
    : state_(std::make_unique<State>(roots, options)) {}

World::~World() = default;

std::vector<TileKey> World::tiles(const Map& map) const {
    const std::shared_ptr layout = state_->wdt(map);
    return layout ? layout->tiles() : std::vector<TileKey>();
}

std::optional<Yards> World::groundHeight(const Map& map, const WorldPoint& point) const {
    return state_->groundHeight(map, point);
}

std::vector<std::string> World::missingFiles() const {
    const std::scoped_lock lock(state_->missingMutex);
    std::vector<std::string> names;
    names.reserve(state_->missing.size());
    for (const assets::AssetName& name : state_->missing) names.push_back(name.spelling());
    return names;
}

void World::dropCaches() const {
    state_->dropCaches();
}

const assets::FileSystem& World::files() const {
    return state_->files;
}

}  // namespace skyproof
