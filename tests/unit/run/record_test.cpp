#include "report/record.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "demo/demo.hpp"
#include "manifest/load.hpp"
#include "run/view.hpp"
#include "support/files.hpp"

namespace skyproof {
namespace {

using nlohmann::json;

/// The words that the schema offers for each field that has no fields of its own, by its JSON pointer.
void addLeaves(const json& schema, const json& node, const std::string& pointer, std::map<std::string, json>& leaves) {
    if (node.contains("$ref"))
        addLeaves(schema, schema.at(json::json_pointer(node["$ref"].get<std::string>().substr(1))), pointer, leaves);
    for (const char* choice : {"anyOf", "allOf", "oneOf"}) {
        for (const json& each : node.value(choice, json::array())) addLeaves(schema, each, pointer, leaves);
    }
    for (const json& word : node.value("enum", json::array())) {
        leaves[pointer].push_back(word);
        leaves[pointer].push_back(json::array({word}));
    }
    if (node.contains("items") && node["items"].is_object())
        addLeaves(schema, node["items"],
                  pointer == "/entities" || pointer.ends_with("/attachments") ? pointer + "/0" : pointer, leaves);
    const json properties = node.value("properties", json::object());
    for (const auto& field : properties.items()) {
        leaves.erase(pointer.ends_with("/0") ? pointer.substr(0, pointer.size() - 2) : pointer);
        leaves[pointer + "/" + field.key()] = json::array();
        addLeaves(schema, field.value(), pointer + "/" + field.key(), leaves);
    }
}

/// Empty if the fields are refused.
std::string recordTextOf(const World& world, const json& fields) try {
    std::vector<manifest::FieldOverride> settings;
    for (const auto& field : fields.items()) settings.push_back({field.key(), field.value().dump()});
    const manifest::Manifest view = manifest::loadView("", "", settings);
    return report::toJson(report::Record{.inputs = run::resolve(world, view.checkpoints.front())});
} catch (const InputError&) {
    return "";
}

TEST(Record, HoldsEveryFieldOfTheSchemaThatCanChangeAPicture) {
    const std::set<std::string> leaveThePictureAlone{"name",          "description", "tags", "missingAssets",
                                                     "tolerance",     "region",      "mask", "reference",
                                                     "settledFrames", "limits",      "path"};
    const json guesses = json::parse(
        R"([0.3, 1, 6, 9, 19, 20, true, "X.m2", [3, 4], [1, 2, 3], {"11": "X.blp"}, [[6, 2000]], [[6, 1]], [[6, [0, 0, 1]]], [[6, "#0000ff"]]])");
    const json schema = json::parse(test::textOf(test::sourceFolder() / "manifests/schema.json"));
    std::map<std::string, json> leaves;
    addLeaves(schema, schema.at("definitions").at("checkpoint"), "", leaves);
    ASSERT_GT(leaves.size(), 60);

    const World world({demo::cachedWorld()});
    const json base =
        json::parse(R"({"map": 0, "position": [0, 0, 50], "entities": [{"model": "A.m2", "position": [0, 0, 0],
        "attachments": [{"point": 0, "model": "B.m2"}]}]})");
    const std::string unchanged = recordTextOf(world, base);
    for (auto& [pointer, values] : leaves) {
        if (leaveThePictureAlone.contains(pointer.substr(1, pointer.find('/', 1) - 1))) continue;
        values.insert(values.end(), guesses.begin(), guesses.end());
        const auto reaches = [&, at = pointer](const json& value) {
            json fields = base;
            if (at == "/aboveGround") fields["position"].erase(2);
            if (at == "/entities/0/aboveGround") fields["entities"][0]["position"].erase(2);
            for (const char* inPlaceOfModel : {"/marker", "/display", "/object"}) {
                if (at.ends_with(inPlaceOfModel)) fields[json::json_pointer(at).parent_pointer()].erase("model");
            }
            fields[json::json_pointer(at)] = value;
            const std::string changed = recordTextOf(world, fields);
            return !changed.empty() && changed != unchanged;
        };
        EXPECT_TRUE(std::any_of(values.begin(), values.end(), reaches)) << pointer << " does not reach the record";
    }
}

TEST(Record, KeepsItsInputsThroughAFile) {
    report::RenderInputs inputs{.scene = {.hidden = {Layer::Fog}, .entities = {{.textures = {{11, "Red.blp"}}}}},
                                .environment = {.lighting = {.gradients = {.fog = {{{6}, {0, 0.1F, 1}}}}},
                                                .sky = {.moons = {{MoonId::BlueChild}}}}};
    const test::ScratchFolder folder;
    const report::Record read =
        report::readRecord(folder.put("a.json", report::toJson({.pixelHash = "0", .inputs = inputs})));
    EXPECT_EQ(read.inputs->scene, inputs.scene);
    EXPECT_EQ(read.inputs->environment, inputs.environment);

    inputs.environment.weather.cloud = 0.5F;
    const std::vector differences = report::differences(*read.inputs, inputs);
    ASSERT_EQ(differences.size(), 1);
    EXPECT_EQ(differences[0].path + ' ' + differences[0].before + ' ' + differences[0].after,
              "environment.weather.cloud none 0.5");
}

}  // namespace
}  // namespace skyproof
