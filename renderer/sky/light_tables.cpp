#include "sky/light_tables.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "formats/dbc.hpp"
#include "world/coordinates.hpp"

namespace skyproof::sky {
namespace {

using formats::DbcRow;

constexpr std::uint32_t kBandKeys = 16;
constexpr std::uint32_t kBandFields = 2 + 2 * kBandKeys;
constexpr std::uint32_t kHalfMinutesPerDay = 2880;

/// A table's file and its rows. An absent one has none, and is an error once a row is asked of it.
class Table {
public:
    Table(const assets::FileSystem& files, std::string_view name, std::uint32_t fieldCount)
        : file_(fmt::format("DBFilesClient\\{}.dbc", name)), bytes_(files.read(assets::AssetName(file_))) {
        if (bytes_) rows_ = formats::parseDbc({file_, *bytes_}, fieldCount);
        for (const DbcRow& row : rows_) byId_[row.id()] = &row;
    }
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;

    bool exists() const { return bytes_.has_value(); }
    const std::vector<DbcRow>& rows() const { return rows_; }

    const DbcRow* find(std::uint32_t id) const {
        if (!exists()) throw DataError(file_, "the file is absent, and the other light tables need it");
        const auto found = byId_.find(id);
        return found == byId_.end() ? nullptr : found->second;
    }

    /// The row that a field of another table's row names.
    const DbcRow& namedBy(const DbcRow& other, std::size_t field) const {
        const DbcRow* row = find(other.unsignedAt(field));
        if (row == nullptr) other.fail(field, fmt::format("{} has no row {}", file_, other.unsignedAt(field)));
        return *row;
    }

private:
    std::string file_;
    std::optional<formats::Bytes> bytes_;
    std::vector<DbcRow> rows_;
    std::unordered_map<std::uint32_t, const DbcRow*> byId_;
};

/// A band without a row is one without keys.
template <typename Value, typename ReadValue>
Gradient<Value> bandOf(const DbcRow* row, ReadValue readValue) {
    if (row == nullptr) return {};
    const std::uint32_t count = row->unsignedAt(1);
    if (count > kBandKeys) row->fail(1, fmt::format("a band has at most {} keys, not {}", kBandKeys, count));
    Gradient<Value> keys;
    keys.reserve(count);
    for (std::size_t field = 2; field < 2 + count; ++field) {
        const std::uint32_t time = row->unsignedAt(field);
        if (time > kHalfMinutesPerDay) row->fail(field, fmt::format("the time {} is past the end of the day", time));
        const Hour hour{24.0 * time / kHalfMinutesPerDay};
        // A few stock bands repeat a time or go backwards. Ordered, and with the first of each, they stay continuous.
        const auto place = std::ranges::lower_bound(keys, hour, {}, &GradientKey<Value>::hour);
        if (place == keys.end() || place->hour != hour) keys.insert(place, {hour, readValue(*row, field + kBandKeys)});
    }
    return keys;
}

Colour bandColourAt(const DbcRow& row, std::size_t field) {
    const std::uint32_t packed = row.unsignedAt(field);
    return Colour(packed >> 16U & 0xFFU, packed >> 8U & 0xFFU, packed & 0xFFU) / 255.0F;
}

float bandNumberAt(const DbcRow& row, std::size_t field) {
    // No real value comes near these limits, and within them no sum or difference overflows.
    return std::clamp(row.finiteAt(field), -1e9F, 1e9F);
}

Skybox skyboxOf(const DbcRow& row) {
    const std::uint32_t flags = row.unsignedAt(2);
    return {.model = row.stringAt(1),
            .timing = (flags & 1U) != 0 ? SkyboxTiming::TimeOfDay : SkyboxTiming::Looping,
            .replacesSky = (flags & 2U) == 0};
}

LightParams paramsOf(const DbcRow& row, const Table& colours, const Table& numbers, const Table& skyboxes) {
    const auto opacityAt = [&](std::size_t field) { return std::clamp(row.finiteAt(field), 0.0F, 1.0F); };
    LightParams params{.riverShallowOpacity = opacityAt(5),
                       .riverDeepOpacity = opacityAt(6),
                       .oceanShallowOpacity = opacityAt(7),
                       .oceanDeepOpacity = opacityAt(8)};
    for (std::uint32_t band = 0; band < kColourBands; ++band) {
        params.colours[band] = bandOf<Colour>(colours.find(kColourBands * (row.id() - 1) + band + 1), bandColourAt);
    }
    for (std::uint32_t band = 0; band < kNumberBands; ++band) {
        params.numbers[band] = bandOf<float>(numbers.find(kNumberBands * (row.id() - 1) + band + 1), bandNumberAt);
    }
    if (row.unsignedAt(2) != 0) params.skybox = skyboxOf(skyboxes.namedBy(row, 2));
    return params;
}

LightVolume volumeOf(const DbcRow& row, const Table& params) {
    const auto slot = [&](std::size_t field, LightParamsId standIn) {
        return row.unsignedAt(field) == 0 ? standIn : LightParamsId{params.namedBy(row, field).id()};
    };
    LightVolume light{.id = LightId{row.id()},
                      .centre = {row.finiteAt(2), row.finiteAt(3), row.finiteAt(4)},
                      .inner = {row.finiteAt(5) / world::kInchesPerYard},
                      .outer = {row.finiteAt(6) / world::kInchesPerYard}};
    light.clear.air = LightParamsId{params.namedBy(row, 7).id()};
    light.clear.water = slot(8, light.clear.air);
    light.storm = {slot(9, light.clear.air), slot(10, light.clear.water)};
    return light;
}

/// ZoneLight is id, name, map, light. ZoneLightPoint is id, zone, X, Y, place in the outline.
void addZones(LightTables& tables, const assets::FileSystem& files, const Table& lights) {
    const Table zones(files, "ZoneLight", 4), points(files, "ZoneLightPoint", 5);
    std::map<std::uint32_t, std::multimap<std::uint32_t, glm::dvec2>> outlines;
    for (const DbcRow& point : points.rows()) {
        outlines[zones.namedBy(point, 1).id()].emplace(point.unsignedAt(4),
                                                       glm::dvec2(point.finiteAt(2), point.finiteAt(3)));
    }
    for (const DbcRow& row : zones.rows()) {
        // A later client's table also lists zones whose lights this data does not have.
        if (lights.find(row.unsignedAt(3)) == nullptr) continue;
        LightZone zone{LightId{row.unsignedAt(3)}};
        for (const auto& [order, point] : outlines[row.id()]) zone.outline.push_back(point);
        if (zone.outline.size() < 3) row.fail(0, "ZoneLightPoint.dbc gives this zone fewer than three points");
        tables.maps[MapId{row.unsignedAt(2)}].zones.push_back(std::move(zone));
    }
}

}  // namespace

std::optional<LightTables> loadLightTables(const assets::FileSystem& files) {
    const Table lights(files, "Light", 15);
    if (!lights.exists()) return {};
    const Table params(files, "LightParams", 9), skyboxes(files, "LightSkybox", 3);
    const Table colours(files, "LightIntBand", kBandFields), numbers(files, "LightFloatBand", kBandFields);

    LightTables tables;
    for (const DbcRow& row : params.rows())
        tables.params[LightParamsId{row.id()}] = paramsOf(row, colours, numbers, skyboxes);
    for (const DbcRow& row : lights.rows()) {
        const LightVolume light = volumeOf(row, params);
        if (!tables.lights.emplace(light.id, light).second) row.fail(0, "an earlier light has the same id");
        MapLights& map = tables.maps[MapId{row.unsignedAt(1)}];
        if (light.centre != glm::dvec3(0)) {
            map.volumes.push_back(light.id);
        } else if (!map.fallback) {
            map.fallback = light.id;
        }
    }
    addZones(tables, files, lights);
    return tables;
}

}  // namespace skyproof::sky
