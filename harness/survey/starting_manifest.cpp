#include "survey/starting_manifest.hpp"

#include <array>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "world/coordinates.hpp"

namespace skyproof::survey {
namespace {

namespace fs = std::filesystem;

struct NamedHour {
    std::string_view name, time;
};

constexpr auto kStartingHours = std::to_array<NamedHour>({{"noon", "12:00"},
                                                          {"dusk", "18:15"},
                                                          {"night", "22:00"},
                                                          {"morning", "09:00"},
                                                          {"dawn", "06:30"},
                                                          {"afternoon", "15:30"}});

std::string jsonText(const std::string& text) {
    try {
        return nlohmann::json(text).dump();
    } catch (const nlohmann::json::type_error&) {
        throw InputError(text + ": a manifest cannot hold this name, because it is not UTF-8");
    }
}

/// A manifest's paths count from its own folder.
std::string dataJson(const manifest::Data& data, const fs::path& manifestFile) {
    std::string list;
    for (const fs::path& root : data.roots) {
        const bool staysAsItIs = root.is_absolute() || root == manifest::kDemoWorld;
        const fs::path path = staysAsItIs ? root : fs::relative(root, fs::absolute(manifestFile).parent_path());
        list += (list.empty() ? "" : ", ") + jsonText(path.string());
    }
    return "[" + list + "]";
}

std::string checkpointsJson(const std::vector<Viewpoint>& viewpoints, bool overridesHour) {
    std::string list;
    std::map<std::string, int> uses;
    for (std::size_t i = 0; const Viewpoint& view : viewpoints) {
        const NamedHour& hour = kStartingHours[i++ % kStartingHours.size()];
        const TileKey tile = world::tileOf(view.eye);
        std::string name(kSubjectNames[std::size_t(view.kind)]);
        if (view.kind != SubjectKind::Room) name += fmt::format("-{}-{}", tile.x, tile.y);
        name += fmt::format("-{}", hour.name);
        if (const int use = ++uses[name]; use > 1) name += fmt::format("-{}", use);
        list += fmt::format(R"({}    {{"name": "{}", "position": [{}, {}, {}],
     "pose": {{"yaw": {}, "pitch": {}, "fov": {}}}, "gameTime": {{"time": "{}"}}{}}})",
                            list.empty() ? "" : ",\n", name, view.eye.x, view.eye.y, view.eye.z, view.pose.yaw.value,
                            view.pose.pitch.value, view.pose.fov.value, hour.time,
                            overridesHour ? fmt::format(R"(, "timeOfDay": "{}")", hour.time) : "");
    }
    return list;
}

}  // namespace

// Written by hand, to be read and edited by people: a JSON library would give each number a line of its own.
std::string startingManifest(const fs::path& file, const manifest::Data& data, const Map& map, Allowances allowances,
                             const std::vector<Viewpoint>& viewpoints) {
    return fmt::format(R"({{
  "version": {},
  "data": {},
  "defaults": {{"map": {}, "size": [960, 540]{}{}}},
  "checkpoints": [
{}
  ]
}}
)",
                       manifest::kVersion, dataJson(data, file),
                       map.id ? std::to_string(unsigned(*map.id)) : jsonText(map.folder),
                       allowances.missing ? R"(, "missingAssets": "allow")" : "",
                       allowances.damaged ? R"(, "damagedAssets": "allow")" : "",
                       checkpointsJson(viewpoints, map.fixedHour.has_value()));
}

}  // namespace skyproof::survey
