// Walks manifests/schema.json, and tries on the parser what each part of it allows and forbids.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "files/files.hpp"
#include "reading.hpp"

namespace skyproof {
namespace {

using Json = nlohmann::json;

const Json& schema() {
    static const Json whole =
        Json::parse(files::readText(test::sourceFolder() / "manifests/schema.json", files::kMebibyte));
    return whole;
}

/// The plain forms that a value may take, with references followed.
std::vector<Json> formsOf(const Json& rule) {
    if (rule.contains("$ref"))
        return formsOf(schema().at(Json::json_pointer(rule["$ref"].get<std::string>().substr(1))));
    if (rule.contains("allOf")) return formsOf(rule["allOf"][0]);
    if (!rule.contains("anyOf")) return {rule};
    std::vector<Json> forms;
    for (const Json& choice : rule["anyOf"]) std::ranges::copy(formsOf(choice), std::back_inserter(forms));
    return forms;
}

const Json& ruleOfItem(const Json& form, std::size_t index) {
    return form["items"].is_array() ? form["items"][index] : form["items"];
}

Json sampleOf(const Json& form) {
    if (form.contains("examples")) return form["examples"][0];
    if (form.contains("enum")) return form["enum"][0];
    if (form.contains("minimum")) return form["minimum"];
    if (form["type"] != "array") {
        return Json{{"object", Json::object()}, {"string", "a"}, {"boolean", true}, {"null", nullptr}}.at(
            form["type"].get<std::string>());
    }
    Json list = Json::array();
    while (list.size() < form.value("minItems", 1U))
        list.push_back(sampleOf(formsOf(ruleOfItem(form, list.size()))[0]));
    return list;
}

/// A place in a manifest, and a way to make a manifest with any value there.
struct Slot {
    std::string path;
    std::function<Json(const Json&)> fill;

    std::string problemsWith(const Json& value) const { return test::problemsIn(fill(value).dump()); }
    bool refuses(const Json& value) const {
        return problemsWith(value).find((path.empty() ? "" : " " + path) + ": must be") != std::string::npos;
    }
};

void checkSlot(const Slot& slot, const Json& rule);

void checkBounds(const Slot& slot, const Json& form) {
    const double least = form["minimum"], most = form["maximum"];
    const bool whole = form["type"] == "integer";
    const double step = whole ? 1 : 0.0005;
    EXPECT_FALSE(slot.refuses(least) || slot.refuses(most));
    EXPECT_TRUE(slot.refuses(least - step) && slot.refuses(most + step));
    EXPECT_EQ(slot.refuses(least + 0.5), whole);
}

void checkProperties(const Slot& slot, const Json& form) {
    // The message for a field that is like no other lists them all.
    const std::string message = slot.problemsWith({{"~~~~", 0}});
    const std::size_t list = message.find("A field here is");
    ASSERT_NE(list, std::string::npos) << message;
    std::istringstream quoted(message.substr(list, message.find('\n', list) - list));
    std::set<std::string> known, described;
    for (std::string between, name; std::getline(quoted, between, '"') && std::getline(quoted, name, '"');)
        known.insert(name);

    for (const auto& property : form["properties"].items()) {
        const std::string& key = property.key();
        described.insert(key);
        if (key == "defaults") continue;  // Its fields are a checkpoint's, and are reported where they are used.
        checkSlot({slot.path.empty() ? key : slot.path + "." + key,
                   [&](const Json& value) { return slot.fill({{key, value}}); }},
                  property.value());
    }
    EXPECT_EQ(known, described);
    for (const Json& key : form.value("required", Json::array())) {
        EXPECT_THAT(slot.problemsWith(Json::object()), testing::HasSubstr("needs the field " + key.dump()));
    }
}

void checkItems(const Slot& slot, const Json& form) {
    const Json sample = sampleOf(form);
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const auto fill = [&](const Json& value) {
            Json list = sample;
            list[i] = value;
            return slot.fill(list);
        };
        checkSlot({slot.path + "[" + std::to_string(i) + "]", fill}, ruleOfItem(form, i));
    }
    if (form.value("maxItems", 100) < 10) {
        EXPECT_TRUE(slot.refuses(Json(form["maxItems"].get<std::size_t>() + 1, sample[0])));
    }
}

void checkSlot(const Slot& slot, const Json& rule) {
    SCOPED_TRACE(slot.path);
    std::set<Json::value_t> kinds;
    for (const Json& form : formsOf(rule)) {
        const Json sample = sampleOf(form);
        kinds.insert(sample.is_number() ? Json::value_t::number_float : sample.type());
        for (const Json& value : form.value("enum", Json::array({sample}))) EXPECT_FALSE(slot.refuses(value)) << value;
        if (form.contains("enum") || form.contains("pattern")) {
            EXPECT_TRUE(slot.refuses("?"));
        }
        if (form.contains("minimum")) checkBounds(slot, form);
        if (form.contains("properties")) checkProperties(slot, form);
        if (form.contains("items")) checkItems(slot, form);
    }
    for (const Json& other : {Json(), Json(true), Json(1.0), Json("a"), Json::array(), Json::object()}) {
        EXPECT_TRUE(kinds.contains(other.type()) || slot.refuses(other)) << other;
    }
}

TEST(Schema, AllowsAndForbidsWhatTheParserDoes) {
    checkSlot({"", [](const Json& manifest) { return manifest; }}, schema());
}

TEST(Schema, EveryShippedManifestLoads) {
    for (const auto& entry : std::filesystem::directory_iterator(test::sourceFolder() / "manifests")) {
        if (entry.path().extension() != ".json" || entry.path().stem() == "schema") continue;
        EXPECT_FALSE(manifest::load(entry.path()).checkpoints.empty()) << entry.path();
    }
}

}  // namespace
}  // namespace skyproof
