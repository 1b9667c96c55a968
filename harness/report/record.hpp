// The JSON beside a golden: what was visible, so that a later run can say which thing changed.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/capture.hpp>

#include "report/report.hpp"

namespace skyproof::report {

inline constexpr int kRecordVersion = 1;

/// One doodad, building or entity.
struct RecordedObject {
    std::optional<UniqueId> id;
    Placement placement;
    compare::Region box;  ///< Around its pixels.
};

/// The objects of an asset that are drawn, but are too small or too hidden to list one by one.
struct Unlisted {
    int count = 0;
    Fingerprint places{};  ///< The sum of a hash of each one's placement, so one can be taken out of it.

    friend bool operator==(const Unlisted&, const Unlisted&) = default;
};

/// All that one layer drew from one asset.
struct RecordedAsset {
    Layer layer = Layer::Dome;
    std::string name;
    Fingerprint content{};
    int pixels = 0;
    std::optional<compare::Region> box;
    std::optional<Unlisted> unlisted;
    std::vector<RecordedObject> objects;
};

struct Record {
    int version = kRecordVersion;
    std::string pixelHash;  ///< Of the picture that it describes. Beside any other it is ignored.
    Device device;
    std::optional<View> view;  ///< None for another renderer's picture, of which nothing more is known.
    std::vector<Layer> hidden;
    std::map<std::string, std::string> conditions;  ///< The time, the light, the fog and so on, in words.
    int listedFromPixels = 0;                       ///< Every object that showed at least this many is listed.
    std::map<std::string, Fingerprint> textures;    ///< Of the assets that showed.
    std::vector<RecordedAsset> assets;
};

std::string toJson(const Record& record);
/// Throws InputError, naming the file and the field, for one that is damaged or of a later version.
Record readRecord(const std::filesystem::path& file);

/// Sixteen hexadecimal digits.
std::string hexOf(Fingerprint fingerprint);

}  // namespace skyproof::report
