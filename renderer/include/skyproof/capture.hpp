// A picture, and what each of its pixels shows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/image.hpp>
#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

namespace skyproof {

/// The hash of some content, which is the same on every machine.
enum class Fingerprint : std::uint64_t {};

struct AssetVersion {
    std::string name;
    Fingerprint content{};  ///< 0 for a stand-in.
};

/// Where an object stands.
struct Placement {
    WorldPoint position;
    glm::dvec4 rotation{0, 0, 0, 1};  ///< A unit quaternion: x, y, z, w.
    double scale = 1;
};

/// One thing that a frame drew: a part of the sky, a tile's ground or liquid, a doodad, a building or an entity.
struct DrawnObject {
    Layer layer = Layer::Dome;
    /// Its file, as the world's files spell it, or a name such as "White Lady". For a tile's ground or liquid,
    /// `content` covers that part of the ADT alone.
    AssetVersion asset;
    std::vector<AssetVersion> textures;
    std::optional<TileKey> tile;  ///< Of ground and liquids.
    std::optional<UniqueId> uniqueId;
    std::optional<Placement> placement;
};

/// An index into `Capture::objects`. The same scene and camera always give the same ones.
enum class ObjectId : std::uint32_t {};

struct CaptureOptions {
    bool depth = false;
    bool objects = false;
};

struct Capture {
    Image image;
    Raster<float> depth;               ///< Yards along the view axis; 0 where only sky is.
    Raster<ObjectId> ids;              ///< The frontmost object that adds noticeably to each pixel.
    std::vector<DrawnObject> objects;  ///< All that was drawn, whether or not a pixel shows it.
    SkyFrame sky;
};

}  // namespace skyproof
