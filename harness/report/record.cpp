// The shape of a golden's record. Once released, it only grows.
#include "report/record.hpp"

#include <fmt/core.h>

#include "report/shared_shapes.hpp"

namespace skyproof::report {
namespace stored {

template <>
struct AsList<glm::dvec4> {
    static auto of(auto& v) { return std::tie(v.x, v.y, v.z, v.w); }
};

template <>
struct AsObject<RecordedObject> {
    static void members(auto& visit, auto& object) {
        visit("id", object.id);
        visit("position", object.placement.position);
        visit("rotation", object.placement.rotation);
        visit("scale", object.placement.scale);
        visit("box", object.box);
    }
};

template <>
struct AsObject<Unlisted> {
    static void members(auto& visit, auto& unlisted) {
        visit("count", unlisted.count);
        visit("places", unlisted.places);
    }
};

template <>
struct AsObject<RecordedAsset> {
    static void members(auto& visit, auto& asset) {
        visit("layer", asset.layer);
        visit("name", asset.name);
        visit("content", asset.content);
        visit("pixels", asset.pixels);
        visit("box", asset.box);
        visit("unlisted", asset.unlisted);
        visit("objects", asset.objects);
    }
};

template <>
struct AsObject<Record> {
    static void members(auto& visit, auto& record) {
        visit("version", record.version);
        visit("pixelHash", record.pixelHash);
        visit("device", record.device);
        visit("view", record.view);
        visit("hidden", record.hidden);
        visit("conditions", record.conditions);
        visit("listedFromPixels", record.listedFromPixels);
        visit("textures", record.textures);
        visit("assets", record.assets);
    }
};

}  // namespace stored

std::string toJson(const Record& record) {
    return stored::layOut(stored::write(record));
}

Record readRecord(const std::filesystem::path& file) {
    return stored::load<Record>(file, kRecordVersion, "pixelHash");
}

std::string hexOf(Fingerprint fingerprint) {
    return fmt::format("{:016x}", std::uint64_t(fingerprint));
}

}  // namespace skyproof::report
