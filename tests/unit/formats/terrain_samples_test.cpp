// Real files, against the values that other programs read from them.
#include <algorithm>
#include <cstdio>
#include <set>

#include <gmock/gmock.h>

#include "formats/blp.hpp"
#include "formats/dbc.hpp"
#include "formats/tables.hpp"
#include "formats/wdl.hpp"
#include "support/objects.hpp"
#include "world/ground.hpp"
#include "world/map_files.hpp"

namespace skyproof::formats {
namespace {

using nlohmann::json;

constexpr const char* kIndependent = "@wowserhq/format 0.28.0";
constexpr const char* kScript = "own reference script";

template <typename Value>
json sha256(const std::vector<Value>& values) {
    const test::ScratchFolder folder;
    const std::string command = "sha256sum < '" + folder.put("values", std::as_bytes(std::span(values))).string() + "'";
    std::string digest(64, ' ');
    FILE* const pipe = popen(command.c_str(), "r");
    digest.resize(std::fread(digest.data(), 1, digest.size(), pipe));
    pclose(pipe);
    return digest;
}

/// Calls `check` with each sample whose name ends so, and its expected values.
template <typename Check>
void forEachTerrainSample(std::string_view ending, Check check) {
    static const json files = json::parse(test::sampleBytes("expected-terrain.json"))["files"];
    int count = 0;
    for (const auto& [name, expected] : files.items()) {
        if (!name.ends_with(ending)) continue;
        SCOPED_TRACE(name);
        const Bytes bytes = test::sampleBytes(name);
        check(Reader(name, bytes), expected);
        ++count;
    }
    EXPECT_GT(count, 0);
}

template <typename Check>
void forEachSampleTile(Check check) {
    forEachTerrainSample(".adt", [&](const Reader& file, const json& expected) {
        const json& script = expected.at(kScript);
        const Adt tile = parseAdt(file, script.at("alpha_bits") == 8 ? TerrainBlend::Weighted : TerrainBlend::Painted);
        check(tile, TileKey{script.at("tile_xy")[0], script.at("tile_xy")[1]}, expected.at(kIndependent), script);
    });
}

json pairOf(TileKey tile) {
    return {tile.x, tile.y};
}

TEST(RealTextures, DecodeBitForBit) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachTerrainSample(".blp", [](const Reader& file, const json& entry) {
        const json& expected = entry.at(kIndependent);
        const Texture texture = parseBlp(file);
        ASSERT_EQ(texture.levels.size(), expected.at("mip_count"));
        EXPECT_EQ(texture.levels[0].size, (Size{expected.at("width"), expected.at("height")}));
        EXPECT_EQ(sha256(texture.levels[0].pixels), expected.at("mip0_rgba_sha256"));
        EXPECT_EQ(texture.levels.size() > 1 ? sha256(texture.levels[1].pixels) : json(),
                  expected.at("mip1_rgba_sha256"));
    });
}

TEST(RealTables, HaveTheirRows) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachTerrainSample(".dbc", [](const Reader& file, const json& expected) {
        const std::vector rows = parseDbc(file, expected.at(kScript).at("fields"));
        EXPECT_EQ(rows.size(), expected.at(kScript).at("records"));
        EXPECT_EQ(std::ranges::max(rows, {}, &DbcRow::id).id(), expected.at(kScript).at("max_id"));
    });
    forEachTerrainSample("/Map.dbc", [](const Reader& file, const json& expected) {
        const std::vector maps = parseMapTable(file);
        for (const json& row : expected.at(kScript).at("rows")) {
            const MapRow& map =
                maps.at(std::ranges::find(maps, MapId(row.at("id").get<int>()), &MapRow::id) - maps.begin());
            EXPECT_EQ(json(map.folder), row.at("directory"));
            EXPECT_EQ(json(map.name), row.at("name"));
            EXPECT_EQ(map.fixedHour ? map.fixedHour->value * 60 : -1, row.at("time_override"));
        }
    });
    forEachTerrainSample("/LiquidType.dbc", [](const Reader& file, const json& expected) {
        const std::vector types = parseLiquidTable(file);
        for (const json& row : expected.at(kScript).at("rows")) {
            const auto type = std::ranges::find(types, LiquidTypeId(row.at("id").get<int>()), &LiquidType::id);
            ASSERT_NE(type, types.end());
            EXPECT_EQ(
                json({type->name, int(type->kind), type->darkestDepth.value, type->lightParams, type->texturePattern}),
                json({row["name"], row["kind"], row["max_darken_depth"], row["light_params"], row["texture0"]}));
        }
    });
}

TEST(RealMaps, ListTheirTiles) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachTerrainSample(".wdt", [](const Reader& file, const json& entry) {
        const json& expected = entry.at(kIndependent);
        const Wdt wdt = parseWdt(file);
        EXPECT_EQ(wdt.blend == TerrainBlend::Weighted ? 8 : 4, expected.at("alpha_bits"));
        EXPECT_EQ(pairOf(wdt.tiles().front()), expected.at("first_tiles_xy")[0]);
        EXPECT_EQ(pairOf(wdt.tiles().back()), expected.at("last_tile_xy"));
        std::vector<std::uint8_t> presence(kTilesPerMap);
        for (const TileKey tile : wdt.tiles()) presence[tile.y * 64 + tile.x] = 1;
        EXPECT_EQ(sha256(presence), expected.at("presence_sha256"));
    });
}

TEST(RealMaps, HaveTheirHorizons) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachTerrainSample(".wdl", [](const Reader& file, const json& expected) {
        const Wdl wdl = parseWdl(file);
        EXPECT_EQ(wdl.tiles.size(), expected.at(kScript).at("tile_count"));
        for (const json& values : expected.at(kScript).at("tiles")) {
            const auto tile =
                std::ranges::find(wdl.tiles, TileKey{values["tile_xy"][0], values["tile_xy"][1]}, &WdlTile::key);
            ASSERT_NE(tile, wdl.tiles.end());
            EXPECT_EQ(json({tile->corners[0], tile->corners[2 * 17 + 11], tile->centres[2 * 16 + 11]}),
                      json({values["outer_r0c0"], values["outer_r2c11"], values["inner_r2c11"]}));
        }
    });
}

TEST(RealTiles, HaveTheirVertices) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachSampleTile([](const Adt& tile, TileKey key, const json& expected, const json& script) {
        for (const json& sample : expected.at("vertices")) {
            const int index = sample["chunk"], vertex = sample["vertex"];
            const int row = index / 16 * 8 + vertex / 17, column = index % 16 * 8 + vertex % 17 % 9;
            const double inset = vertex % 17 < 9 ? 0 : 0.5;
            const glm::dvec3 offset =
                world::cellPosition(row + inset, column + inset, tile.chunks[index].heights[vertex]);
            test::expectNear(world::vectorOf(world::tileCorner(key) + offset), sample["world"], 0.01);
            EXPECT_EQ(json(tile.chunks[index].normals[vertex]), sample["normal_i8"]);
        }
        for (const json& sample : script.at("mccv_samples")) {
            const Rgb8 colour = tile.chunks.at(sample["chunk"]).colours.at(sample["vertex"]);
            EXPECT_EQ(json({colour.r, colour.g, colour.b}), sample["rgb"]);
        }

        json holes = json::array();
        std::set<std::uint32_t> areas;
        float lowest = 1e9F, highest = -1e9F;
        for (int index = 0; const TerrainChunk& chunk : tile.chunks) {
            if (chunk.holes != 0) holes.push_back({index, chunk.holes});
            areas.insert(chunk.areaId);
            lowest = std::min(lowest, std::ranges::min(chunk.heights));
            highest = std::max(highest, std::ranges::max(chunk.heights));
            ++index;
        }
        EXPECT_EQ(holes, expected.at("holes"));
        EXPECT_EQ(json(areas), expected.at("area_ids"));
        test::expectNear(glm::vec2(lowest, highest), {expected.at("min_height"), expected.at("max_height")}, 0.01);
    });
}

TEST(RealTiles, HaveTheirSurfaceHeights) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachSampleTile([](const Adt& tile, TileKey key, const json&, const json& script) {
        for (const json& sample : script.at("surface_heights")) {
            const world::CellPoint cell = world::cellsTouching({sample["x"], sample["y"]}).front();
            EXPECT_EQ(cell.tile, key);
            const std::optional height = world::groundHeight(tile, cell);
            ASSERT_EQ(!height, sample["z"].is_null());
            EXPECT_NEAR(height.value_or(Yards{}).value, height ? sample["z"].get<double>() : 0, 0.01);
        }
    });
}

TEST(RealTiles, HaveTheirAlphaAndShadowMaps) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachSampleTile([](const Adt& tile, TileKey, const json& expected, const json& script) {
        Coverage whole, cropped, shadows;
        std::size_t layers = 0;
        for (const TerrainChunk& chunk : tile.chunks) {
            layers += chunk.layers.size();
            for (const TerrainLayer& layer : chunk.layers) {
                whole.insert(whole.end(), layer.alpha.begin(), layer.alpha.end());
                for (std::size_t row = 0; row < 63 && !layer.alpha.empty(); ++row) {
                    cropped.insert(cropped.end(), &layer.alpha[row * 64], &layer.alpha[row * 64 + 63]);
                }
            }
            shadows.insert(shadows.end(), chunk.shadow.begin(), chunk.shadow.end());
        }
        for (std::uint8_t& shadow : shadows) shadow /= 255;
        EXPECT_EQ(tile.textures.size(), script.at("mtex_names"));
        EXPECT_EQ(layers, expected.at("layer_total"));
        EXPECT_EQ(sha256(cropped), expected.at("alpha_63x63_sha256"));
        EXPECT_EQ(sha256(whole), script.at("alpha_64x64_sha256"));
        EXPECT_EQ(sha256(shadows), script.at("shadow_sha256"));
    });
}

void expectPatch(const LiquidPatch& patch, const json& sample) {
    EXPECT_EQ(json({patch.firstColumn, patch.firstRow, patch.columns, patch.rows}), sample["x_y_w_h"]);
    std::string mask, expectedMask;
    for (const bool wet : patch.wet) mask += wet ? '1' : '0';
    for (const std::string row : sample["mask_rows"]) expectedMask += row;
    EXPECT_EQ(mask, expectedMask);
    EXPECT_NEAR(patch.heights.back(), sample.value("last_height", sample["min"].get<double>()), 0.01);
    EXPECT_EQ(patch.depths.back(), sample.value("last_depth", 255));
    ASSERT_EQ(!patch.texCoords.empty(), sample.contains("last_uv"));
    if (!patch.texCoords.empty()) test::expectNear(patch.texCoords.back() * 255.0F, sample["last_uv"], 0.01);
}

TEST(RealTiles, HaveTheirLiquids) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachSampleTile([](const Adt& tile, TileKey, const json&, const json& script) {
        std::size_t patches = 0, cells = 0;
        for (const TerrainChunk& chunk : tile.chunks) {
            patches += chunk.liquids.size();
            for (const LiquidPatch& patch : chunk.liquids)
                cells += std::count(patch.wet.begin(), patch.wet.end(), true);
        }
        EXPECT_EQ(patches, script.at("mh2o_instances").get<int>() + script.at("mclq_chunks").get<int>());
        EXPECT_EQ(cells, script.at("mh2o_cells").get<int>() + script.at("mclq_cells").get<int>());
        for (const json& sample : script.at("mh2o_samples")) {
            const std::vector<LiquidPatch>& liquids = tile.chunks.at(sample["chunk"]).liquids;
            const auto patch =
                std::ranges::find(liquids, LiquidTypeId(sample["liquid_type"].get<int>()), &LiquidPatch::type);
            ASSERT_NE(patch, liquids.end());
            expectPatch(*patch, sample);
        }
    });
}

template <typename Record>
void expectPlacements(const std::vector<Record>& records, const json& samples) {
    for (const json& sample : samples) {
        const auto record = std::ranges::find(records, UniqueId(sample["id"].get<int>()), &Record::uniqueId);
        ASSERT_NE(record, records.end());
        const auto stem = [](const std::string& name) {
            return assets::AssetName(name.substr(0, name.rfind('.'))).key();
        };
        EXPECT_EQ(stem(record->file), stem(sample["name"]));
        const Placement placement = world::placementOf(*record);
        test::expectNear(world::vectorOf(placement.position), sample["world"], 0.01);
        const json& turn = sample["quat_xyzw"];
        const bool isNegated = glm::dot(placement.rotation, {turn[0], turn[1], turn[2], turn[3]}) < 0;
        test::expectNear(isNegated ? -placement.rotation : placement.rotation, turn, 0.001);
        EXPECT_EQ(placement.scale * 1024, sample.value("scale_raw", 1024));
    }
}

TEST(RealTiles, PlaceTheirObjects) {
    SKYPROOF_NEEDS_SAMPLES();
    forEachSampleTile([](const Adt& tile, TileKey, const json& expected, const json&) {
        EXPECT_EQ(tile.doodads.size(), expected.at("doodad_count"));
        EXPECT_EQ(tile.buildings.size(), expected.at("wmo_count"));
        expectPlacements(tile.doodads, expected.at("doodads"));
        expectPlacements(tile.buildings, expected.at("wmos"));
    });
}

}  // namespace
}  // namespace skyproof::formats
