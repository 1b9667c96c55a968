#include "survey/starting_manifest.hpp"

#include <array>
#include <map>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "formats/text.hpp"
#include "report/report_shapes.hpp"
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

std::string checkedName(const std::string& name) {
    if (formats::printable(name) != name)
        throw InputError(name + ": a manifest cannot hold this name, because it is not UTF-8");
    return name;
}

serial::Json checkpointsJson(const std::vector<Viewpoint>& viewpoints, bool overridesHour) {
    serial::Json list = serial::Json::array();
    std::map<std::string, int> uses;
    for (std::size_t i = 0; const Viewpoint& view : viewpoints) {
        const NamedHour& hour = kStartingHours[i++ % kStartingHours.size()];
        const TileKey tile = world::tileOf(view.eye);
        std::string name(kSubjectNames[std::size_t(view.kind)]);
        if (view.kind != SubjectKind::Room) name += fmt::format("-{}-{}", tile.x, tile.y);
        name += fmt::format("-{}", hour.name);
        if (const int use = ++uses[name]; use > 1) name += fmt::format("-{}", use);
        list.push_back({{"name", name},
                        {"position", serial::write(view.eye)},
                        {"pose", serial::write(view.pose)},
                        {"gameTime", {{"time", hour.time}}}});
        if (overridesHour) list.back()["timeOfDay"] = hour.time;
    }
    return list;
}

}  // namespace

serial::Json dataJson(const manifest::Data& data, const fs::path& manifestFile) {
    serial::Json list = serial::Json::array();
    for (const fs::path& root : data.roots) {
        const bool staysAsItIs = root.is_absolute() || root == manifest::kDemoWorld;
        list.push_back(checkedName(staysAsItIs ? root : fs::relative(root, fs::absolute(manifestFile).parent_path())));
    }
    return list;
}

serial::Json mapJson(const Map& map) {
    return map.id ? serial::write(*map.id) : serial::Json(checkedName(map.folder));
}

std::string startingManifest(const fs::path& file, const manifest::Data& data, const Map& map, Allowances allowances,
                             const std::vector<Viewpoint>& viewpoints) {
    serial::Json defaults{{"map", mapJson(map)}, {"size", {960, 540}}, {"look", "client"}};
    if (allowances.missing) defaults["missingAssets"] = "allow";
    if (allowances.damaged) defaults["damagedAssets"] = "allow";
    return serial::layOut({{"version", manifest::kVersion},
                           {"data", dataJson(data, file)},
                           {"defaults", defaults},
                           {"checkpoints", checkpointsJson(viewpoints, map.fixedHour.has_value())}});
}

}  // namespace skyproof::survey
