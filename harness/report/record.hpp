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

/// A thing has changed only if both differ. The first can change where the picture cannot: a file is saved again, or a
/// tile is edited behind the camera. The second can change where the data has not: the camera turns, or a later
/// skyproof lays out its meshes otherwise.
struct Hashes {
    Fingerprint whole{};  ///< Of the file, or of all of a tile's ground or liquid.
    Fingerprint shown{};  ///< Of what is decoded from the file, or of the part of the tile that is in sight.

    bool matches(const Hashes& other) const { return whole == other.whole || shown == other.shown; }
    friend auto operator<=>(const Hashes&, const Hashes&) = default;
};

/// A doodad, a building or an entity that shows.
struct RecordedObject {
    std::optional<UniqueId> id;
    Placement placement;
    compare::Region box;  ///< Around its pixels.
    std::optional<Entity> entity;
};

/// Version 1 lists only the largest objects, and has this for the rest of an asset's.
struct Unlisted {
    int count = 0;
    Fingerprint places{};  ///< The sum of a hash of each one's placement, so one can be taken out of it.

    friend bool operator==(const Unlisted&, const Unlisted&) = default;
};

/// All that one layer drew from one asset.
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
    std::string message;    ///< Why it was approved.
    std::string pixelHash;  ///< Of the picture that it describes. Beside any other it is ignored.
    Device device;

    /// None for another renderer's picture, of which nothing more is known. Its entities are with their assets.
    /// Version 1 has only the map's folder, the hidden layers and the camera.
    std::optional<RenderInputs> inputs;
    SkyFrame sky;
    std::vector<std::string> missing;  ///< The files that it was drawn without, absent or damaged, sorted by key.
    std::map<std::string, Fingerprint> shaders;
    std::map<std::string, Hashes> textures;  ///< Of the assets that show.
    std::vector<RecordedAsset> assets;

    std::map<std::string, std::string> conditions;  ///< In version 1: the time, the light and so on, in words.
    int listedFromPixels = 0;  ///< In version 1: every object that showed at least this many is listed.
};

std::string toJson(const Record& record);
/// Throws InputError, naming the file and the field, for one that is damaged or of a later version.
Record readRecord(const std::filesystem::path& file);
/// The text of a record of any version, with a message added.
std::string recordWithMessage(const std::filesystem::path& file, const std::string& message);

}  // namespace skyproof::report
