// The shape of a golden's record. Once released, it only grows.
#include "report/record.hpp"

#include <fmt/core.h>

#include "report/input_shapes.hpp"

namespace skyproof::report {
namespace stored {

template <>
struct AsList<Hashes> {
    static auto of(auto& v) { return std::tie(v.whole, v.shown); }
};

template <>
struct AsObject<RecordedObject> {
    static void members(auto& visit, auto& object) {
        visit("id", object.id);
        visit("position", object.placement.position);
        visit("rotation", object.placement.rotation);
        visit("scale", object.placement.scale);
        visit("box", object.box);
        visit("entity", object.entity);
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
        visit.ifAny("contents", asset.contents);
        visit("tile", asset.tile);
        visit("pixels", asset.pixels);
        visit("box", asset.box);
        visit("size", asset.size);
        visit.ifAny("objects", asset.objects);
        visit.ifAny("hidden", asset.hidden);
        visit("unlisted", asset.unlisted);
    }
};

template <>
struct AsObject<Record> {
    static void members(auto& visit, auto& record) {
        visit("version", record.version);
        visit("program", record.program);
        visit("message", record.message);
        visit("pixelHash", record.pixelHash);
        visit("device", record.device);
        visit("inputs", record.inputs);
        if (!record.inputs) return;

        visit("sky", record.sky);
        visit.ifAny("missing", record.missing);
        visit("shaders", record.shaders);
        visit("textures", record.textures);
        visit("assets", record.assets);
        if (record.version > 1) return;

        visit("conditions", record.conditions);
        visit("listedFromPixels", record.listedFromPixels);
    }
};

}  // namespace stored

namespace {

/// Moves what version 1 has to where version 2 keeps it. It has one hash for each thing, which stands for both.
void moveFieldsOfVersion1(stored::Json& record) {
    const auto twice = [](const stored::Json& hash) { return stored::Json::array({hash, hash}); };
    if (stored::Json view = record["view"]; view.is_object()) {
        const stored::Json scene{{"map", {{"folder", view["map"]}}}, {"hidden", record["hidden"]}};
        const stored::Json camera{{"eye", view["position"]}, {"pose", view["pose"]}, {"size", view["size"]}};
        record["inputs"] = {{"scene", scene}, {"camera", camera}};
    }
    for (stored::Json& hash : record["textures"]) hash = twice(hash);
    for (stored::Json& asset : record["assets"]) {
        if (!asset.contains("content")) continue;
        const stored::Json hashes = twice(asset["content"]);
        asset["contents"] = stored::Json::array({hashes});
    }
}

stored::Json parseRecord(const std::filesystem::path& file) {
    return stored::parse(file, kRecordVersion, "pixelHash");
}

}  // namespace

std::string toJson(const Record& record) {
    return stored::layOut(stored::write(record));
}

Record readRecord(const std::filesystem::path& file) {
    stored::Json json = parseRecord(file);
    if (json["version"] == 1 && !json.contains("inputs")) moveFieldsOfVersion1(json);
    return stored::load<Record>(file, json);
}

std::string recordWithMessage(const std::filesystem::path& file, const std::string& message) {
    stored::Json record{{"version", nullptr}, {"message", message}};
    record.update(parseRecord(file));
    record["message"] = message;
    return stored::layOut(record);
}

std::string hexOf(Fingerprint fingerprint) {
    return fmt::format("{:016x}", std::uint64_t(fingerprint));
}

}  // namespace skyproof::report
