// Reads the generated world back through the renderer's own readers.
#include <map>
#include <ranges>
#include <set>

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "assets/file_system.hpp"
#include "assets/fingerprint.hpp"
#include "demo/art/vale_land.hpp"
#include "demo/demo.hpp"
#include "formats/adt.hpp"
#include "formats/blp.hpp"
#include "formats/skin.hpp"
#include "formats/tables.hpp"
#include "formats/wdl.hpp"
#include "formats/wmo.hpp"
#include "support/files.hpp"

namespace skyproof::demo {
namespace {

namespace fs = std::filesystem;
using assets::AssetName;
using testing::ElementsAre;
using testing::IsSupersetOf;

const assets::FileSystem& worldFiles() {
    static const assets::FileSystem files({cachedWorld()});
    return files;
}

template <typename Parser>
auto parsed(const std::string& name, Parser parser) {
    // The reader has no log of repairs, so the least flaw is an error.
    return parser(formats::Reader(name, worldFiles().read(AssetName(name)).value().bytes));
}

/// In order.
std::set<std::string> namesEnding(std::string_view ending) {
    const fs::path root = cachedWorld();
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
        const std::string name = entry.path().lexically_relative(root).string();
        if (entry.is_regular_file() && name.ends_with(ending) && name != "inventory.txt") names.insert(name);
    }
    return names;
}

std::string mapFile(const std::string& map, const std::string& ending) {
    return "World/Maps/" + map + "/" + map + ending;
}

std::string tileFile(const std::string& map, TileKey key) {
    return mapFile(map, "_" + std::to_string(key.x) + "_" + std::to_string(key.y) + ".adt");
}

formats::Adt tileOf(const std::string& map, TileKey key) {
    const auto blend = parsed(mapFile(map, ".wdt"), formats::parseWdt).blend;
    return parsed(tileFile(map, key), [&](const formats::Reader& file) { return formats::parseAdt(file, blend); });
}

/// How much of each texture shows at a texel, out of 255.
std::array<double, 6> showing(const formats::TerrainChunk& chunk, std::size_t texel, bool weighted) {
    std::array<double, 6> shares{};
    double left = 255;
    for (const auto& layer : std::views::reverse(chunk.layers)) {
        const double share = layer.alpha.empty() ? left : layer.alpha[texel] * (weighted ? 1 : left / 255);
        shares.at(layer.texture) = share;
        left -= share;
    }
    return shares;
}

/// `next` lies to the east, or else to the south.
void expectSeamless(const formats::TerrainChunk& chunk, const formats::TerrainChunk& next, bool east, bool weighted) {
    for (int i = 0; i <= 8; ++i) {
        const std::size_t here = east ? formats::cornerVertex(i, 8) : formats::cornerVertex(8, i);
        const std::size_t there = east ? formats::cornerVertex(i, 0) : formats::cornerVertex(0, i);
        ASSERT_EQ(chunk.heights[here], next.heights[there]);
        ASSERT_EQ(chunk.normals[here], next.normals[there]);
        ASSERT_EQ(chunk.colours[here], next.colours[there]);
    }
    for (std::size_t i = 0; i < 64; ++i) {
        const auto here = showing(chunk, east ? i * 64 + 63 : 4032 + i, weighted);
        const auto there = showing(next, east ? i * 64 : i, weighted);
        for (std::size_t texture = 0; texture < here.size(); ++texture) ASSERT_NEAR(here[texture], there[texture], 1);
    }
}

TEST(DemoWorld, HasTheSameBytesOnEveryMachine) {
    Fingerprint hash{};
    for (const std::string& name : namesEnding("")) {
        hash = assets::fingerprint(std::as_bytes(std::span(name)), hash);
        hash = assets::fingerprint(worldFiles().read(AssetName(name)).value().bytes, hash);
    }
    // A deliberate change to the world changes this, and the goldens with it.
    EXPECT_EQ(std::uint64_t(hash), 0x9EE779E7454A6BABU);
}

TEST(DemoWorld, ListsFiveMapsWhoseHorizonsReachPastTheirTiles) {
    std::map<std::uint32_t, std::size_t> tiles;
    for (const formats::MapRow& map : parsed(std::string(formats::kMapTableFile), formats::parseMapTable)) {
        const formats::Wdt wdt = parsed(mapFile(map.folder, ".wdt"), formats::parseWdt);
        tiles[std::uint32_t(map.id)] = wdt.tiles().size();
        for (const TileKey key : wdt.tiles()) EXPECT_TRUE(worldFiles().contains(AssetName(tileFile(map.folder, key))));
        if (wdt.building) continue;
        EXPECT_GE(parsed(mapFile(map.folder, ".wdl"), formats::parseWdl).tiles.size(), 4 * wdt.tiles().size());
    }
    EXPECT_EQ(tiles, (std::map<std::uint32_t, std::size_t>{{0, 64}, {1, 16}, {530, 16}, {571, 16}, {900, 0}}));
}

TEST(DemoWorld, TilesMeetWithoutASeamInEveryAlphaEncoding) {
    for (const std::string map : {"Lanternvale", "Ambermesa", "Shardlands", "Rimefjord"}) {
        SCOPED_TRACE(map);
        const bool weighted = parsed(mapFile(map, ".wdt"), formats::parseWdt).blend == formats::TerrainBlend::Weighted;
        EXPECT_EQ(weighted, map == "Ambermesa" || map == "Rimefjord");
        const formats::Adt tile = tileOf(map, {31, 31}), east = tileOf(map, {32, 31}), south = tileOf(map, {31, 32});
        for (int i = 0; i < 16; ++i) {
            expectSeamless(tile.chunk(i, 15), east.chunk(i, 0), true, weighted);
            expectSeamless(tile.chunk(15, i), south.chunk(0, i), false, weighted);
            expectSeamless(tile.chunk(i, 13), tile.chunk(i, 14), true, weighted);
        }
    }
}

TEST(DemoWorld, StoresTheHeightsOfItsLand) {
    // The south-east corner of tile 31, 31 is the origin.
    const formats::Adt tile = tileOf("Lanternvale", {31, 31});
    EXPECT_NEAR(tile.chunk(15, 15).heights[formats::cornerVertex(8, 8)], vale::height({0, 0}), 0.01);
    EXPECT_NEAR(tile.chunk(12, 15).heights[formats::cornerVertex(8, 8)], vale::height({100, 0}), 0.01);
    EXPECT_TRUE(tile.chunk(13, 14).isHole(5, 5)) << "the cistern stands in a hole";
}

TEST(DemoWorld, HasEveryLiquid) {
    const auto liquidsOf = [](const std::string& map, TileKey key) {
        std::set<int> types;
        for (const auto& chunk : tileOf(map, key).chunks) {
            for (const auto& patch : chunk.liquids) types.insert(int(patch.type));
        }
        return types;
    };
    EXPECT_THAT(liquidsOf("Lanternvale", {31, 32}), ElementsAre(1, 2));
    EXPECT_THAT(liquidsOf("Ambermesa", {32, 32}), ElementsAre(1, 3));
    EXPECT_THAT(liquidsOf("Ambermesa", {33, 32}), ElementsAre(2));
    EXPECT_THAT(liquidsOf("Shardlands", {31, 31}), ElementsAre(4));
}

TEST(DemoWorld, HasAThousandDoodadsOnAForestTileAndOneBridgeOnFourTiles) {
    const formats::Adt forest = tileOf("Lanternvale", {32, 32});
    std::set<UniqueId> ids;
    for (const auto& doodad : forest.doodads) ids.insert(doodad.uniqueId);
    EXPECT_EQ(ids.size(), forest.doodads.size());
    EXPECT_GE(ids.size(), 1000U);

    std::vector<UniqueId> bridges;
    for (const TileKey key : squareOfTiles(2)) {
        for (const auto& building : tileOf("Lanternvale", key).buildings) {
            if (building.file.ends_with("Bridge.wmo")) bridges.push_back(building.uniqueId);
        }
    }
    ASSERT_EQ(bridges.size(), 4U);
    EXPECT_THAT(bridges, testing::Each(bridges[0]));
}

TEST(DemoWorld, UsesEveryTextureEncoding) {
    std::set<std::array<int, 3>> layouts;
    for (const std::string& name : namesEnding(".blp")) {
        parsed(name, [&](const formats::Reader& file) {
            const auto header = file.at<std::array<std::uint8_t, 3>>(8);
            layouts.insert({header[0], header[1], header[0] == 2 ? header[2] : 0});
            return formats::parseBlp(file);
        });
    }
    const std::set<std::array<int, 3>> all{{1, 0, 0}, {1, 1, 0}, {1, 4, 0}, {1, 8, 0}, {2, 0, 0},
                                           {2, 1, 0}, {2, 8, 1}, {2, 8, 7}, {3, 8, 0}};
    EXPECT_EQ(layouts, all);
}

TEST(DemoWorld, LeavesKeepTheirCoverageInTheDistance) {
    const auto coverage = [](const Raster<formats::Rgba8>& level) {
        return double(std::ranges::count_if(level.pixels, [](auto texel) { return texel.a >= 224; })) /
               double(level.size.area());
    };
    for (const char* name : {"Textures/Plants/OakLeaves.blp", "Textures/Plants/FirBoughs.blp"}) {
        const formats::Texture texture = parsed(name, formats::parseBlp);
        for (const auto& level : texture.levels) EXPECT_GE(coverage(level), 0.95 * coverage(texture.levels[0])) << name;
    }
}

TEST(DemoWorld, ModelsUseEveryBlendModeAndKeepTheirEffects) {
    std::set<int> blends;
    std::size_t emitters = 0, ribbons = 0;
    for (const std::string& name : namesEnding(".m2")) {
        const formats::M2 model = parsed(name, [](const formats::Reader& file) { return formats::parseM2(file); });
        const formats::Skin skin = parsed(AssetName(name).withEnding("00.skin").key(),
                                          [&](const formats::Reader& file) { return formats::parseSkin(file, model); });
        for (const auto& batch : skin.batches) blends.insert(model.materials[batch.material].blend);
        for (const auto& texture : model.textures)
            EXPECT_TRUE(texture.type != 0 || worldFiles().contains(AssetName(texture.name)));
        emitters += model.motion.emitters.size();
        ribbons += model.motion.ribbons.size();
    }
    EXPECT_THAT(blends, ElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_EQ(emitters, 6U);
    EXPECT_EQ(ribbons, 3U);
}

TEST(DemoWorld, TheDeerGrazesByKeysInAnotherFile) {
    const formats::Bytes anim = worldFiles().read(AssetName("Creature/Deer/Deer0061-00.anim")).value().bytes;
    const formats::M2 deer = parsed("Creature/Deer/Deer.m2", [&](const formats::Reader& file) {
        return formats::parseM2(file, 3, formats::Reader("anim", anim));
    });
    EXPECT_TRUE(deer.motion.sequence.external);
    // The neck is lowered by 0.27 of a turn.
    EXPECT_NEAR(deer.motion.bones.at(1).rotation.values.at(0).y, std::sin(0.27 * std::numbers::pi), 1e-3);
}

TEST(DemoWorld, BuildingsUseEveryShaderAndBlendMode) {
    std::set<std::uint32_t> shaders, blends, liquids;
    std::size_t portals = 0;
    const std::set<std::string> names = namesEnding(".wmo");
    for (const std::string& name : names) {
        if (name.find('_') != std::string::npos) continue;
        const formats::WmoRoot root = parsed(name, formats::parseWmoRoot);
        portals += root.portals.size();
        for (const std::string& groupName : names) {
            if (!groupName.starts_with(name.substr(0, name.size() - 4) + "_")) continue;
            const auto group =
                parsed(groupName, [&](const formats::Reader& file) { return formats::parseWmoGroup(file, root); });
            if (group.liquid) liquids.insert(group.liquid->type);
            for (const auto& batch : group.batches) {
                shaders.insert(root.materials[batch.material].shader);
                blends.insert(root.materials[batch.material].blend);
            }
        }
    }
    EXPECT_THAT(shaders, ElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_THAT(blends, ElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_THAT(liquids, IsSupersetOf({13, 19}));
    EXPECT_EQ(portals, 2U);
}

TEST(DemoWorld, RefusesASizeThatNoMapHas) {
    const test::ScratchFolder folder;
    for (const int tiles : {0, 65}) EXPECT_THROW(writeWorld(folder.path(), {tiles}), InputError);
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(DemoMaths, SineAgreesWithTheLibrary) {
    for (int step = -300; step <= 300; ++step) {
        const float turns = float(step) / 128;
        EXPECT_NEAR(sine(turns), std::sin(2 * std::numbers::pi * turns), 5e-6);
    }
}

}  // namespace
}  // namespace skyproof::demo
