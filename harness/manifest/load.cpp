#include "manifest/load.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "assets/fingerprint.hpp"
#include "files/files.hpp"
#include "files/text.hpp"
#include "formats/json_document.hpp"
#include "manifest/checkpoint_json.hpp"
#include "manifest/defaults.hpp"
#include "manifest/qualities.hpp"

namespace skyproof::manifest {
namespace {

constexpr std::size_t kMaxRoots = 1000;
constexpr std::size_t kMaxBudgets = 100;
constexpr std::size_t kMaxDocumentBytes = 32 * files::kMebibyte;

using formats::JsonDocument;

JsonDocument readDocument(const std::filesystem::path& file) {
    return {files::readText(file, kMaxDocumentBytes), file.string()};
}

std::optional<NamedBudget> presetBudgetFrom(const Node& node) {
    constexpr auto kNames = std::to_array<std::string_view>({"tight", "normal", "loose"});
    constexpr std::array<std::size_t, 3> kMebibytes{1, 4, 16};
    const auto index = node.choice<std::size_t>(kNames);
    if (!index) return {};
    return NamedBudget{std::string(kNames.at(*index)),
                       {.uploadBytesPerFrame = kMebibytes.at(*index) * files::kMebibyte}};
}

NamedBudget customBudgetFrom(const Node& node) {
    NamedBudget named{.name = ""};
    Budget& budget = named.budget;
    const auto readBytes = [&](const Node& n) {
        assignIfRead(budget.uploadBytesPerFrame, n.number<std::size_t>(Budget::kLeastUploadBytes, 1e12));
    };
    const auto readQuality = [&](const Node& n) {
        named.quality = qualityFrom(n);
        named.qualityName = n.json().is_string() ? n.json().get<std::string>() : named.name;
    };
    node.require({"name"});
    if (!node.member("quality")) node.require({"uploadBytesPerFrame"});
    node.fields({
        {"name", [&](const Node& n) { assignIfRead(named.name, nameFrom(n)); }},
        {"uploadBytesPerFrame", readBytes},
        {"quality", readQuality},
        {"attachesPerFrame", [&](const Node& n) { budget.attachesPerFrame = n.number<int>(1, 1e6); }},
        {"millisecondsPerFrame", [&](const Node& n) { budget.timePerFrame = n.number<Milliseconds>(0.01, 60'000); }},
    });
    return named;
}

/// Rejects duplicate names, ignoring case: they become file names, and some file systems ignore case.
class UniqueNames {
public:
    void add(const Node& owner, const std::string& name) {
        const auto [first, isNew] = paths_.emplace(files::lowerCase(name), owner.path());
        if (isNew || name.empty()) return;
        owner.reject(fmt::format(R"(the name "{}" is taken by {}; names must differ by more than letter case)", name,
                                 first->second));
    }

private:
    std::map<std::string, std::string> paths_;
};

std::vector<NamedBudget> budgetsFrom(const Node& node) {
    std::vector<NamedBudget> budgets;
    UniqueNames names;
    for (const Node& item : itemsOf(node, "a list of budgets", kMaxBudgets)) {
        const auto budget = item.json().is_object() ? customBudgetFrom(item) : presetBudgetFrom(item);
        if (!budget) continue;
        names.add(item, budget->name);
        budgets.push_back(*budget);
    }
    if (node.json() == nlohmann::json::array()) node.reject("needs at least one budget");
    return budgets;
}

Data rootsFrom(const Node& node, const std::filesystem::path& folder) {
    Data data{.roots = {}, .named = true};
    for (const Node& item : oneOrMore(node, kMaxRoots)) data.roots.push_back(pathFrom(item, folder).value_or(""));
    if (node.json() == nlohmann::json::array()) node.reject("needs at least one folder or archive");
    return data;
}

void readCheckpoints(const Node& node, Defaults& defaults, Manifest& manifest) {
    UniqueNames names;
    for (const Node& item : itemsOf(node, "a list of checkpoints", kMaxCheckpoints)) {
        manifest.checkpoints.push_back(defaults.apply(item));
        names.add(item, manifest.checkpoints.back().name);
    }
    if (node.json() == nlohmann::json::array()) node.reject("is empty; a manifest needs at least one checkpoint");
}

/// "checkpoints[2].size" may have been written as "defaults.size".
std::string asDefault(const std::string& path) {
    const std::size_t end = path.find("].");
    return path.starts_with("checkpoints[") && end != std::string::npos ? "defaults" + path.substr(end + 1) : path;
}

Data overridden(Data data, const PathOverrides& paths) {
    if (!paths.data.empty()) data = {paths.data, true};
    data.roots.insert(data.roots.end(), paths.overlays.begin(), paths.overlays.end());
    return data;
}

Manifest manifestFrom(JsonDocument& document, const std::filesystem::path& file, const PathOverrides& paths) {
    const Node root = document.root();
    // Check the version first, since the other fields may mean something else in another version.
    if (const auto version = root.member("version"); version && version->json() != kVersion) {
        version->expected(fmt::format("{}, the only version that this skyproof reads", kVersion));
        document.throwProblems();
    }

    const std::filesystem::path folder = file.parent_path();
    Manifest manifest{.file = file, .golden = paths.golden.value_or(folder / "golden" / file.stem())};
    const auto readData = [&](const Node& n) {
        if (paths.data.empty()) manifest.data = rootsFrom(n, folder);
    };
    const auto readGolden = [&](const Node& n) {
        if (!paths.golden) assignIfRead(manifest.golden, pathFrom(n, folder));
    };
    root.require({"checkpoints"});
    root.fields({
        {"$schema", [](const Node& n) { n.text(); }},
        {"version", [](const Node& /*checked above*/) {}},
        {"description", [](const Node& n) { n.text(); }},
        {"data", readData},
        {"golden", readGolden},
        {"budgets", [&](const Node& n) { manifest.budgets = budgetsFrom(n); }},
        {"defaults", [](const Node& /*read below, after the budgets*/) {}},
        {"checkpoints", [](const Node& /*likewise*/) {}},
    });
    Defaults defaults(root.member("defaults"), folder, manifest.budgets);
    if (const auto checkpoints = root.member("checkpoints")) readCheckpoints(*checkpoints, defaults, manifest);
    document.throwProblems(asDefault);
    manifest.data = overridden(manifest.data, paths);
    return manifest;
}

/// Gives each checkpoint its budgets' qualities, and checks the names that this and keyframes add.
void expandQualities(Manifest& manifest) {
    std::map<std::string, std::string> owners;
    for (const Checkpoint& written : std::exchange(manifest.checkpoints, {})) {
        for (Checkpoint& variant : forEachQuality(written, manifest.budgets)) {
            for (const std::string& name : variant.goldenNames()) {
                const auto [owner, isNew] = owners.emplace(files::lowerCase(name), written.name);
                if (isNew && isValidName(name)) continue;
                throw InputError(fmt::format(R"({}: {} needs a golden named "{}", {})", manifest.file.string(),
                                             written.name, name,
                                             isNew ? "which is too long; shorten its name"
                                                   : fmt::format("and so does {}; rename one", owner->second)));
            }
            manifest.checkpoints.push_back(std::move(variant));
        }
    }
}

std::size_t indexOfCheckpoint(const Manifest& manifest, const std::string& name) {
    if (name.empty() && manifest.checkpoints.size() == 1) return 0;
    std::vector<std::string_view> names;
    for (const Checkpoint& checkpoint : manifest.checkpoints) {
        if (files::lowerCase(checkpoint.name) == files::lowerCase(name)) return names.size();
        names.emplace_back(checkpoint.name);
    }
    const std::string file = manifest.file.string();
    if (name.empty()) {
        throw InputError(fmt::format("{} has {} checkpoints; name one, such as {}", file, names.size(), names.front()));
    }
    throw InputError(
        fmt::format(R"({} has no checkpoint "{}"; did you mean "{}"?)", file, name, formats::nearestName(name, names)));
}

nlohmann::json valueOf(const FieldOverride& setting) {
    const bool structured = setting.json.find_first_of("[{\"") == 0;
    if (!structured && !nlohmann::json::accept(setting.json)) return setting.json;
    const JsonDocument document(setting.json, setting.source);
    document.throwProblems();
    return document.json();
}

/// The setting as a layer of fields: "pose.yaw" becomes {"pose": {"yaw": ...}}.
nlohmann::json layerOf(const FieldOverride& setting) {
    if (std::size_t(std::ranges::count(setting.field, '.')) > JsonDocument::kMaxDepth) {
        throw InputError(setting.source + ": no field is nested so deep");
    }
    nlohmann::json layer = valueOf(setting);
    for (std::string_view rest = setting.field;;) {
        const std::size_t dot = rest.rfind('.');
        layer = nlohmann::json::object({{std::string(rest.substr(dot + 1)), layer}});
        if (dot == std::string_view::npos) return layer;
        rest = rest.substr(0, dot);
    }
}

/// Blames each problem on the last flag that touched its field.
void throwProblemsOfSettings(const formats::JsonProblems& problems, const std::vector<FieldOverride>& settings) {
    std::string message;
    for (const auto& [path, text] : problems) {
        std::string source = "the view";
        for (const FieldOverride& setting : settings) {
            if (path.starts_with(setting.field) || (!path.empty() && setting.field.starts_with(path))) {
                source = setting.source;
            }
        }
        message +=
            fmt::format("{}{}: {}{}{}", message.empty() ? "" : "\n", source, path, path.empty() ? "" : ": ", text);
    }
    if (!message.empty()) throw InputError(message);
}

nlohmann::json fieldsOfCheckpoint(const JsonDocument& document, std::size_t index) {
    return layered(document.json().value("defaults", nlohmann::json::object()),
                   document.json().at("checkpoints").at(index));
}

/// The fields of a checkpoint as it is written, or of one that a budget's quality makes of it.
nlohmann::json fieldsOfView(const JsonDocument& document, const Manifest& manifest, const std::string& name) {
    for (std::size_t i = 0; i < manifest.checkpoints.size(); ++i) {
        if (!files::lowerCase(name).starts_with(files::lowerCase(manifest.checkpoints[i].name) + '.')) continue;
        for (const Checkpoint& variant : forEachQuality(manifest.checkpoints[i], manifest.budgets)) {
            if (files::lowerCase(variant.name) != files::lowerCase(name)) continue;
            const auto& [view, terrain, doodads] = variant.scene.quality;
            return layered(fieldsOfCheckpoint(document, i), {{"name", variant.name},
                                                             {"quality",
                                                              {{"viewDistance", view.value},
                                                               {"terrainDetailDistance", terrain.value},
                                                               {"doodadDistance", doodads.value}}}});
        }
    }
    return fieldsOfCheckpoint(document, indexOfCheckpoint(manifest, name));
}

Checkpoint withSettings(nlohmann::json fields, const std::vector<FieldOverride>& settings, const Manifest& manifest) {
    fields = withOverrides(std::move(fields), settings);
    formats::JsonProblems problems;
    Checkpoint checkpoint = checkpointFrom({fields, "", problems}, manifest.file.parent_path(), manifest.budgets);
    throwProblemsOfSettings(problems, settings);
    return checkpoint;
}

Fingerprint fingerprintOf(const std::string& text) {
    return assets::fingerprint(std::as_bytes(std::span(text)));
}

/// The fields are hashed as written, so a new field of a later skyproof changes no hash.
void hashSettings(const JsonDocument& document, const std::vector<FieldOverride>& settings, Manifest& manifest) {
    constexpr std::array kNotSettings{"name", "description", "tags",   "tolerance",     "region",
                                      "mask", "reference",   "limits", "missingAssets", "damagedAssets"};
    // The default entities may be many, and are hashed only once.
    const auto condensed = [](nlohmann::json fields) {
        if (fields.contains("entities") && fields["entities"].is_array())
            fields["entities"] = fingerprintOf(fields["entities"].dump());
        return fields;
    };
    const nlohmann::json defaults = condensed(document.json().value("defaults", nlohmann::json::object()));
    for (std::size_t i = 0; i < manifest.checkpoints.size(); ++i) {
        nlohmann::json fields =
            condensed(withOverrides(layered(defaults, document.json().at("checkpoints").at(i)), settings));
        for (const char* field : kNotSettings) fields.erase(field);
        manifest.checkpoints[i].settings = fingerprintOf(fields.dump());
    }
}

}  // namespace

Manifest load(const std::filesystem::path& file, const PathOverrides& paths,
              const std::vector<FieldOverride>& settings) {
    JsonDocument document = readDocument(file);
    Manifest manifest = manifestFrom(document, file, paths);
    std::string canonical = document.json().dump();
    for (const FieldOverride& setting : settings) {
        if (setting.field == "name") throw InputError(setting.source + ": a name cannot be given to every checkpoint");
        canonical += fmt::format("\n{}={}", setting.field, setting.json);
    }
    for (std::size_t i = 0; i < manifest.checkpoints.size() && !settings.empty(); ++i) {
        manifest.checkpoints[i] = withSettings(fieldsOfCheckpoint(document, i), settings, manifest);
    }
    hashSettings(document, settings, manifest);
    expandQualities(manifest);
    manifest.fingerprint = fingerprintOf(canonical);
    return manifest;
}

Manifest parse(std::string text, const std::filesystem::path& file) {
    JsonDocument document(std::move(text), file.string());
    return manifestFrom(document, file, {});
}

Manifest loadView(const std::filesystem::path& file, const std::string& name,
                  const std::vector<FieldOverride>& settings, const PathOverrides& paths) {
    Manifest manifest{.data = dataFrom(paths)};
    nlohmann::json fields{{"name", "view"}};
    if (!file.empty()) {
        JsonDocument document = readDocument(file);
        manifest = manifestFrom(document, file, {paths.data, paths.overlays, /*golden=*/""});
        fields = fieldsOfView(document, manifest, name);
    }
    manifest.checkpoints = {withSettings(std::move(fields), settings, manifest)};
    return manifest;
}

nlohmann::json withOverrides(nlohmann::json fields, const std::vector<FieldOverride>& overrides) {
    for (const FieldOverride& each : overrides) fields = layered(std::move(fields), layerOf(each));
    return fields;
}

Data dataFrom(const PathOverrides& paths) {
    return overridden({}, paths);
}

std::vector<compare::Landmark> loadLandmarks(const std::filesystem::path& file) {
    JsonDocument document = readDocument(file);
    auto landmarks = landmarksFrom(document.root());
    document.throwProblems();
    return landmarks;
}

}  // namespace skyproof::manifest
