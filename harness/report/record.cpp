// The JSON schema of a golden's record. Released fields stay; new ones may be added.
#include "report/record.hpp"

#include "report/input_shapes.hpp"
#include "serial/read.hpp"

namespace skyproof::serial {

template <>
struct AsList<report::Hashes> {
    static auto of(auto& v) { return std::tie(v.whole, v.shown); }
};

template <>
struct AsObject<report::RecordedObject> {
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
struct AsObject<report::Unlisted> {
    static void members(auto& visit, auto& unlisted) {
        visit("count", unlisted.count);
        visit("places", unlisted.places);
    }
};

template <>
struct AsObject<report::RecordedAsset> {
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
struct AsObject<report::Record> {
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

}  // namespace skyproof::serial

namespace skyproof::report {
namespace {

/// Moves the fields of version 1 to where version 2 keeps them. Its one hash for each asset stands for both `Hashes`.
void moveFieldsOfVersion1(nlohmann::json& record) {
    const auto twice = [](const nlohmann::json& hash) { return nlohmann::json::array({hash, hash}); };
    if (nlohmann::json view = record["view"]; view.is_object()) {
        const nlohmann::json scene{{"map", {{"folder", view["map"]}}}, {"hidden", record["hidden"]}};
        const nlohmann::json camera{{"eye", view["position"]}, {"pose", view["pose"]}, {"size", view["size"]}};
        record["inputs"] = {{"scene", scene}, {"camera", camera}};
    }
    for (nlohmann::json& hash : record["textures"]) hash = twice(hash);
    for (nlohmann::json& asset : record["assets"]) {
        if (!asset.contains("content")) continue;
        const nlohmann::json hashes = twice(asset["content"]);
        asset["contents"] = nlohmann::json::array({hashes});
    }
}

}  // namespace

std::string toJson(const Record& record) {
    return serial::layOut(serial::write(record));
}

Record readRecord(const std::filesystem::path& file) {
    formats::JsonDocument document = serial::openStored(file, kRecordVersion, "pixelHash");
    nlohmann::json json = document.json();
    if (json["version"] == 1 && !json.contains("inputs")) moveFieldsOfVersion1(json);
    return serial::load<Record>(document, json);
}

std::string recordWithMessage(const std::filesystem::path& file, const std::string& message) {
    Record record = readRecord(file);
    record.message = message;
    return toJson(record);
}

}  // namespace skyproof::report
