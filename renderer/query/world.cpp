#include "query/state.hpp"
#include "store/decode.hpp"
#include "world/ground.hpp"

namespace skyproof {
namespace {

std::optional<Yards> heightOfGround(query::Lookup lookup, const Map& map, store::Content parts,
                                    const WorldPoint& point) {
    parts.heights = true;
    for (const world::CellPoint& cell : world::cellsTouching(point)) {
        const store::TileAsset* tile = lookup.tile(map, cell.tile, parts);
        if (tile == nullptr) continue;
        if (const std::optional height = world::groundHeight(tile->outline, cell)) return height;
    }
    return std::nullopt;
}

}  // namespace

World::State::State(const std::vector<std::filesystem::path>& dataRoots, const WorldOptions& options)
    : roots(dataRoots),
      readTimeout(options.readTimeout),
      files(dataRoots, options.readTimeout),
      store(std::bind_front(store::decodeAsset, files.withoutTimeout()), options.readTimeout) {}

query::Lookup World::State::lookup(bool allowsDamage) {
    const auto fetch = [this](const store::AssetKey& key) {
        store::AssetPtr asset = store.get(key);
        if (!asset->problems.empty()) {
            const std::scoped_lock lock(problemsMutex);
            problems.try_emplace(key, asset->problems);
        }
        return asset;
    };
    return {fetch, allowsDamage};
}

World::World(const std::vector<std::filesystem::path>& roots, const WorldOptions& options)
    : state_(std::make_unique<State>(roots, options)) {}

World::~World() = default;

std::vector<TileKey> World::tiles(const Map& map) const {
    query::Lookup lookup = state_->lookup();
    const formats::Wdt* layout = lookup.wdt(map);
    return layout != nullptr ? layout->tiles() : std::vector<TileKey>();
}

std::optional<Yards> World::groundHeight(const Map& map, const WorldPoint& point) const {
    return heightOfGround(state_->lookup(), map, {}, point);
}

std::optional<Yards> World::groundHeightIn(const Scene& scene, const WorldPoint& point) const {
    return heightOfGround(state_->lookup(scene.allowsDamage), scene.map, store::partsShownBy(scene), point);
}

std::vector<std::string> World::missingFiles() const {
    return assets::filesWith(Problem::Kind::Missing, problems());
}

std::vector<Problem> World::problems() const {
    const std::scoped_lock lock(state_->problemsMutex);
    std::vector<Problem> all;
    for (const auto& [key, ofAsset] : state_->problems) all.insert(all.end(), ofAsset.begin(), ofAsset.end());
    assets::sortProblems(all);
    return all;
}

void World::dropCaches() const {
    state_->files.dropCaches();
    state_->store.clear();
    const std::scoped_lock lock(state_->problemsMutex);
    state_->problems.clear();
}

const assets::FileSystem& World::files() const {
    return state_->files;
}

}  // namespace skyproof
