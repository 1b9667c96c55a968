// One difference in meaning between two revisions of the data.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <skyproof/scene.hpp>

#include "assets/name.hpp"
#include "world/box.hpp"

namespace skyproof::changes {

enum class Kind { Moved, Turned, Scaled, Gone, New, File, Texture, Light, Heights, Paint, Holes, Liquid };
inline constexpr auto kKindNames = std::to_array<std::string_view>(
    {"moved", "turned", "scaled", "gone", "new", "file", "texture", "light", "heights", "paint", "holes", "liquid"});

/// One of a map's 1024 x 1024 chunks, counted from its north-west corner.
struct MapChunk {
    int column = 0, row = 0;

    friend auto operator<=>(MapChunk, MapChunk) = default;
};

/// Says which pixels are a change's own. A pixel must meet every condition that is set.
struct Subject {
    std::optional<Layer> layer;
    assets::AssetName file;             ///< The object is drawn from this model, building or texture.
    std::vector<WorldPoint> positions;  ///< The object stands at one of these.
    std::set<MapChunk> chunks;          ///< The surface lies over one of these.
    Yards lightReach{HUGE_VAL};         ///< For a light, the eye is within this of the change's position.
};

/// The hour and the weather in which a change shows best.
struct Conditions {
    Hour hour{12};
    bool storm = false;

    friend bool operator==(const Conditions&, const Conditions&) = default;
};

struct Change {
    std::string map;  ///< The map's folder. It is empty for a file that no map uses.
    std::optional<Layer> layer;
    Kind kind = Kind::File;
    std::string asset;
    std::optional<WorldPoint> position;
    std::string sentence;

    Subject subject;
    std::vector<world::Box> sites;  ///< The places at which to look for it, the best first.
    bool followsSite = false;       ///< The change is in many places, and `position` is whichever a view shows.
    Conditions conditions;

    std::vector<std::string> views;
    std::string why;  ///< Why it has no view.
    std::vector<std::string> seenBy;

    bool isWholeTile() const { return layer == Layer::Terrain && (kind == Kind::New || kind == Kind::Gone); }
};

/// A file's name without its folders.
inline std::string shortName(std::string_view file) {
    return std::string(file.substr(file.find_last_of("/\\") + 1));
}

}  // namespace skyproof::changes
