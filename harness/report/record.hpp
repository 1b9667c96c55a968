// The JSON beside a golden: the inputs of its picture, so that a later run can say which of them changed.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <skyproof/capture.hpp>

#include "report/inputs.hpp"
#include "report/report.hpp"

namespace skyproof::report {

inline constexpr int kRecordVersion = 2;

/// Two hashes of an asset, which counts as changed only if both differ. `whole` can change while the picture does not:
/// a file is saved again, or a tile is edited behind the camera. `shown` can change while the data does not: the camera
/// turns, or a later skyproof lays out its meshes differently.
struct Hashes {
    Fingerprint whole{};  ///< Hashes the file, or all of a tile's ground or liquid.
    Fingerprint shown{};  ///< Hashes the decoded content, or the visible part of the tile.

    bool matches(const Hashes& other) const { return whole == other.whole || shown == other.shown; }
    friend auto operator<=>(const Hashes&, const Hashes&) = default;
};

/// A visible doodad, building or entity.
struct RecordedObject {
    std::optional<UniqueId> id;
    Placement placement;
    compare::Region box;  ///< The bounding box of its pixels.
    std::optional<Entity> entity;
};

/// A summary of an asset's smaller objects. Version 1 records list only the largest individually.
struct Unlisted {
    int count = 0;
    Fingerprint places{};  ///< The sum of the objects' placement hashes, so that one object can be subtracted.

    friend bool operator==(const Unlisted&, const Unlisted&) = default;
};

/// Everything that one layer drew from one asset.
struct RecordedAsset {
    Layer layer = Layer::Dome;
    std::string name;
    std::vector<Hashes> contents;  ///< Several where objects of one name differ, as a tile's liquids do.
    std::optional<TileKey> tile;
    int pixels = 0;
    std::optional<compare::Region> box;
    std::optional<Yards> size;  ///< See `DrawnObject`.
    std::vector<RecordedObject> objects;
    std::vector<std::uint32_t> hidden;  ///< A short hash of the placement of each object that no pixel shows.
    std::optional<Unlisted> unlisted;
};

struct Record {
    int version = kRecordVersion;
    std::string program;    ///< The version of skyproof.
    std::string message;    ///< Why the golden was approved.
    std::string pixelHash;  ///< The hash of the picture described. The record is ignored if the golden differs.
    Device device;

    /// None for another renderer's picture, whose inputs are unknown. Entities are stored under `assets` instead.
    /// Version 1 has only the map's folder, the hidden layers and the camera.
    std::optional<RenderInputs> inputs;
    SkyFrame sky;
    /// The absent or damaged files that the picture was drawn without, sorted by key.
    std::vector<std::string> missing;
    std::map<std::string, Fingerprint> shaders;
    std::map<std::string, Hashes> textures;  ///< The textures of the visible assets.
    std::vector<RecordedAsset> assets;

    std::map<std::string, std::string> conditions;  ///< In version 1: the time, the light and so on, in words.
    int listedFromPixels = 0;  ///< Version 1 only: every object that covered at least this many pixels is listed.
};

std::string toJson(const Record& record);
/// Throws InputError, naming the file and the field, if the record is damaged or of a later version.
Record readRecord(const std::filesystem::path& file);
/// The text of a record of any version, with a message added.
std::string recordWithMessage(const std::filesystem::path& file, const std::string& message);

}  // namespace skyproof::report
