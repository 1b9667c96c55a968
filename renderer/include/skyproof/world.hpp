// A world's files, and the questions that they answer without drawing. Needs no GL.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skyproof/problem.hpp>
#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

namespace skyproof {

namespace assets {
class FileSystem;
}

/// Something that holds a point, or that a ray meets.
struct Hit {
    Layer layer = Layer::Terrain;
    std::string asset;
    std::optional<UniqueId> uniqueId;
    Yards distance;
};

struct WorldOptions {
    Milliseconds readTimeout{120'000};  ///< Waiting longer than this for a root or a query's file is a MachineError.
};

/// A world's data. Queries read what they need, and cache a bounded amount. They skip absent files, and throw DataError
/// for a damaged one unless they are given a scene that allows damage. Every query is thread-safe.
class World {
public:
    /// Each root is a folder of game files, a client's Data folder or one MPQ archive. Later roots win.
    /// Throws InputError for one that is none of these.
    explicit World(const std::vector<std::filesystem::path>& roots, const WorldOptions& options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Finds a map by its Map.dbc id, in decimal, or by its folder's name in any case. Throws InputError if there is
    /// no such map.
    Map findMap(std::string_view idOrFolder) const;
    /// The tiles that the map says it has, row by row.
    std::vector<TileKey> tiles(const Map& map) const;

    /// The terrain's height under or over a point. None at a hole, or where no tile is.
    std::optional<Yards> groundHeight(const Map& map, const WorldPoint& point) const;
    /// Like `groundHeight`, but reuses the tiles loaded for the scene, and follows its `allowsDamage`.
    std::optional<Yards> groundHeightIn(const Scene& scene, const WorldPoint& point) const;
    /// The objects whose bounds hold a point. Given an hour, this and `castRay` leave out entities that are not active
    /// then.
    std::vector<Hit> objectsHolding(const Scene& scene, const WorldPoint& point, std::optional<Hour> hour = {}) const;
    /// What a ray meets within the scene's view distance, nearest first.
    std::vector<Hit> castRay(const Scene& scene, const WorldPoint& from, const glm::dvec3& direction,
                             std::optional<Hour> hour = {}) const;

    /// Whether the data has light tables. Without them, `dbc` lighting falls back to `classic`.
    bool hasLightTables() const;
    /// The sky and the light at an eye, with the liquid or interior that holds it taken into account.
    SkyFrame sky(const Scene& scene, const Environment& environment, const WorldPoint& eye) const;

    /// The absent files that queries have skipped, sorted.
    std::vector<std::string> missingFiles() const;
    /// All that was wrong with the files that queries have read, sorted by kind and then by file.
    std::vector<Problem> problems() const;
    /// Forgets all that has been read.
    void dropCaches() const;

    /// Internal to the library, and not part of its stable interface.
    struct State;
    State& state() const { return *state_; }
    const assets::FileSystem& files() const;

private:
    std::unique_ptr<State> state_;
};

}  // namespace skyproof
