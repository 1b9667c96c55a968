// A picture, and what each of its pixels shows.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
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
    Fingerprint content{};  ///< The hash of the file's bytes; 0 for a stand-in.
    Fingerprint decoded{};  ///< The hash of the decoded data, which saving in another layout does not change.
};

/// Where an object stands.
struct Placement {
    WorldPoint position;
    glm::dvec4 rotation{0, 0, 0, 1};  ///< A unit quaternion: x, y, z, w.
    double scale = 1;
};

/// One thing that a frame drew: a part of the sky, a tile's ground, liquid or clutter, or a placed object.
struct DrawnObject {
    Layer layer = Layer::Dome;
    /// The object's file, as the world's files spell it, or a name such as "White Lady". For a tile's ground or liquid,
    /// `content` covers that part of the ADT alone.
    AssetVersion asset;
    std::vector<AssetVersion> textures;
    std::optional<TileKey> tile;  ///< Set for ground, liquids and clutter.
    std::optional<UniqueId> uniqueId;
    std::optional<Placement> placement;

    std::string program;  ///< The shader program: one of `ShaderFile::programs`.
    /// The hash of the part that the camera can see. Set for ground, liquids, clutter and the horizon.
    std::optional<Fingerprint> inSight;
    std::optional<std::size_t> entity;  ///< An index into `Scene::entities`.
    Yards size;                         ///< The longest side of a placed model or building, before it is scaled.
    bool animates = false;              ///< Set for a model or ground whose look changes with the clock.
    /// Other files that decide what is drawn: an entity's tables, or the models and tables of clutter.
    std::vector<AssetVersion> sources = {};
};

/// One of the files in shaders/.
struct ShaderFile {
    std::string name;
    Fingerprint code{};              ///< The hash of the code, without comments and spacing.
    bool isBuiltIn = true;           ///< Whether the code equals the library's built-in copy.
    std::set<std::string> programs;  ///< The programs that use the file, such as "terrain" and "water".
};

/// An index into `Capture::objects`. The same scene and camera always give the same ids.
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
    Raster<ObjectId> solidIds;  ///< As `ids`, but with the sky, liquids and all that is blended left out.
    /// The object whose shadow falls on each pixel, or 0. Empty in a look that has no such shadows.
    Raster<ObjectId> casterIds = {};
};

}  // namespace skyproof
