#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include <skyproof/error.hpp>
#include <skyproof/world.hpp>

#include "formats/tables.hpp"
#include "query/state.hpp"
#include "world/map_files.hpp"

namespace skyproof {
namespace {

using MapRows = std::vector<formats::MapRow>;

Map mapOfRow(const formats::MapRow& row) {
    return {row.folder, row.id, row.fixedHour};
}

std::optional<MapId> asMapId(std::string_view text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(MapId{number}) : std::nullopt;
}

std::optional<Map> listedMap(const MapRows& rows, std::string_view idOrFolder) {
    const std::optional id = asMapId(idOrFolder);
    const assets::AssetName folder(idOrFolder);
    auto row = std::ranges::find_if(rows, [&](const formats::MapRow& r) { return r.id == id; });
    if (row == rows.end()) {
        row =
            std::ranges::find_if(rows, [&](const formats::MapRow& r) { return assets::AssetName(r.folder) == folder; });
    }
    return row != rows.end() ? std::optional(mapOfRow(*row)) : std::nullopt;
}

/// A hint for an unknown map: the map whose title was given instead of its folder, or else some maps that the data has.
std::string mapAdvice(const assets::FileSystem& files, const MapRows& rows, std::string_view wanted) {
    constexpr int kMaxSuggestions = 8;
    const auto describe = [](const formats::MapRow& row) {
        return fmt::format("{} ({})", unsigned(row.id), row.folder);
    };
    for (const formats::MapRow& row : rows) {
        if (assets::AssetName(row.name) == assets::AssetName(wanted))
            return "; that is the title of map " + describe(row);
    }
    std::string advice;
    for (int count = 0; const formats::MapRow& row : rows) {
        if (!files.contains(world::wdtName(mapOfRow(row)))) continue;
        if (++count > kMaxSuggestions) return advice + " and more";
        advice += (count == 1 ? "; the data has maps " : ", ") + describe(row);
    }
    return advice;
}

std::string listOfRoots(const std::vector<std::filesystem::path>& roots) {
    std::string list;
    for (const std::filesystem::path& root : roots) list += (list.empty() ? "" : ", ") + root.string();
    return list;
}

}  // namespace

Map World::findMap(std::string_view idOrFolder) const {
    query::Lookup lookup = state_->lookup();
    const auto* rows = lookup.value<MapRows>(store::Table::Maps);
    if (const std::optional listed = rows ? listedMap(*rows, idOrFolder) : std::nullopt) return *listed;
    Map custom{std::string(idOrFolder)};
    const assets::AssetName wdt = world::wdtName(custom);
    if (files().contains(wdt)) return custom;

    std::string problem = fmt::format("there is no map \"{}\" in {}: ", idOrFolder, listOfRoots(state_->roots));
    problem += rows ? "Map.dbc does not list it" : fmt::format("{} is absent", formats::kMapTableFile);
    if (!asMapId(idOrFolder)) {
        problem += fmt::format(", and there is no {}", wdt.spelling());
    } else if (!rows) {
        problem += ", so give the name of the map's folder in place of its id";
    }
    throw InputError(rows ? problem + mapAdvice(files(), *rows, idOrFolder) : problem);
}

}  // namespace skyproof
