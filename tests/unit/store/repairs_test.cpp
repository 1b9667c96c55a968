// Files as converters and editors leave them: each flaw costs as little as it can, and is reported.
#include "demo/write/blp.hpp"
#include "store/decode.hpp"
#include "store/texture_asset.hpp"
#include "store/tile_asset.hpp"
#include "support/loading.hpp"
#include "support/objects.hpp"
#include "support/terrain.hpp"

namespace skyproof::store {
namespace {

using assets::AssetName;
using formats::Bytes;
using test::isProblem;
using test::patched;
using testing::ElementsAre;
using testing::IsEmpty;
using u16 = std::uint16_t;
using u32 = std::uint32_t;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

auto repaired(const std::string& file, const std::string& words) {
    return ElementsAre(isProblem(Problem::Kind::Repaired, file, words));
}

u32 wordAt(const Bytes& file, std::size_t offset) {
    return formats::Reader("", file).at<u32>(offset);
}

/// Where the payload of the first chunk with this tag starts.
std::size_t payloadOf(const Bytes& file, std::string tag) {
    std::ranges::reverse(tag);
    const std::size_t found = std::string_view(reinterpret_cast<const char*>(file.data()), file.size()).find(tag);
    EXPECT_NE(found, std::string_view::npos) << tag;
    return found + 8;
}

class Flawed : public testing::Test {
protected:
    Bytes file(const std::string& name) const { return test::bytesOf(whole_.path() / name); }

    /// Decodes with one file replaced. The result lasts until the next call.
    template <typename Kind>
    const Kind& decodeWith(const AssetKey& key, const std::string& name, const Bytes& content) {
        const test::ScratchFolder overlay;
        overlay.put(name, content);
        asset_ = decodeAsset(assets::FileSystem({whole_.path(), overlay.path()}), key);
        const Kind* ofKind = asset_->as<Kind>();
        if (ofKind == nullptr) throw std::runtime_error(testing::PrintToString(asset_->problems));
        return *ofKind;
    }

    test::ScratchFolder whole_;
    AssetPtr asset_;
};

class FlawedTile : public Flawed {
protected:
    FlawedTile() {
        demo::Tile tile = test::tileWithGround({32, 32}, [](double /*x*/, double /*y*/) { return 5; });
        tile.textures.emplace_back("Rock.blp");
        tile.chunks[0].layers.push_back({1});
        tile.pools[0] = {test::levelPool(demo::Liquid::Water, 7, 0x0301), test::levelPool(demo::Liquid::Magma, 9)};
        tile.doodads = {test::putCrate(whole_, {-10, -10, 5}), test::putCrate(whole_, {-20, -20, 5})};
        tile.doodads[1].id = UniqueId{72};
        bytes_ = demo::encodeAdt(tile, {});
        chunk_ = payloadOf(bytes_, "MCNK");
        liquid_ = payloadOf(bytes_, "MH2O") + wordAt(bytes_, payloadOf(bytes_, "MH2O"));
    }

    const formats::Adt& outlineOf(const Bytes& content, formats::AdtParts parts = formats::AdtParts::all()) {
        return decodeWith<TileAsset>(TileAssetKey{AssetName("t.adt"), {32, 32}, formats::TerrainBlend::Painted, parts},
                                     "t.adt", content)
            .outline;
    }

    Bytes bytes_;
    std::size_t chunk_ = 0, liquid_ = 0;
};

TEST_F(FlawedTile, ALaterClientsLiquidIsFlatAndKeepsItsMask) {
    const auto& liquids =
        outlineOf(patched(patched(bytes_, liquid_ + 2, u16{2857}), liquid_ + 20, u32{0xFFFFFF})).chunks[0].liquids;
    ASSERT_EQ(liquids.size(), 2);
    EXPECT_THAT(liquids[0].heights, testing::Each(7));
    EXPECT_THAT(liquids[0].wet, ElementsAre(true, false, true, true));
    EXPECT_THAT(asset_->problems,
                repaired("t.adt", "vertex format 2857, and 3.3.5a has 0 to 3; the liquid is drawn flat"));
}

TEST_F(FlawedTile, ALiquidOutsideItsChunkSparesTheNext) {
    const auto& liquids = outlineOf(patched(bytes_, liquid_ + 14, std::uint8_t{9})).chunks[0].liquids;
    ASSERT_EQ(liquids.size(), 1);
    EXPECT_EQ(liquids[0].type, formats::LiquidTypeId::Magma);
    EXPECT_THAT(asset_->problems, repaired("t.adt", "the liquid is left out"));
}

TEST_F(FlawedTile, AHiddenLayersFlawsAreNeverMet) {
    const Bytes flawed = patched(patched(bytes_, liquid_ + 2, u16{42}), payloadOf(bytes_, "MDDF"), u32{99});
    EXPECT_THAT(outlineOf(flawed, partsShownBy({.hidden = {Layer::Liquids, Layer::Doodads}})).doodads, IsEmpty());
    EXPECT_THAT(asset_->problems, IsEmpty());
    outlineOf(flawed);
    EXPECT_EQ(asset_->problems.size(), 2);
}

TEST_F(FlawedTile, AChunkWithoutHeightsBecomesAHole) {
    const formats::Adt& adt = outlineOf(patched(bytes_, chunk_ + 0x70, kNan));
    EXPECT_EQ(adt.chunks[0].holes, 0xFFFF);
    EXPECT_EQ(adt.chunks[1].holes, 0);
    EXPECT_EQ(adt.chunks[1].heights[0], 5);
    EXPECT_THAT(asset_->problems, repaired("t.adt", "becomes a hole"));
}

TEST_F(FlawedTile, OneWithNoChunkLeftIsDamaged) {
    for (std::size_t i = 0; i < formats::kChunksPerTile; ++i)
        bytes_ = patched(std::move(bytes_), payloadOf(bytes_, "MCIN") + 16 * i, u32{0});
    EXPECT_ANY_THROW(outlineOf(bytes_));
    EXPECT_THAT(asset_->problems, ElementsAre(isProblem(Problem::Kind::Damaged, "t.adt", "expected the chunk MCNK")));
}

TEST_F(FlawedTile, ALayerWithoutItsTextureSparesTheOthers) {
    outlineOf(patched(bytes_, payloadOf(bytes_, "MCLY") + 16, u32{2}));
    EXPECT_EQ(asset_->as<TileAsset>()->ground->mesh.chunks[0].layers.size(), 1);
    EXPECT_THAT(asset_->problems, repaired("t.adt", "the layer is left out"));
}

TEST_F(FlawedTile, AnObjectThatIsNowhereSparesTheNext) {
    const auto& doodads = outlineOf(patched(bytes_, payloadOf(bytes_, "MDDF") + 8, kNan)).doodads;
    ASSERT_EQ(doodads.size(), 1);
    EXPECT_EQ(doodads[0].uniqueId, UniqueId{72});
    EXPECT_THAT(asset_->problems, repaired("t.adt", "the object is left out"));
}

TEST_F(FlawedTile, AChunkIsFoundThoughTheHeadersOffsetIsStale) {
    constexpr std::size_t kOffsetOfMddf = 20 + 7 * 4;
    EXPECT_EQ(outlineOf(patched(bytes_, kOffsetOfMddf, wordAt(bytes_, kOffsetOfMddf) + 2)).doodads.size(), 2);
    EXPECT_THAT(asset_->problems, repaired("t.adt", "expected the chunk MDDF; it is read from where it is"));
}

TEST_F(FlawedTile, OneMistakeInManyRecordsIsSaidOnce) {
    const std::size_t records = payloadOf(bytes_, "MDDF");
    outlineOf(patched(patched(bytes_, records, u32{7}), records + 36, u32{8}));
    EXPECT_THAT(asset_->problems, repaired("t.adt", "uses name 7 of 1; the object is left out (2 times in this file)"));
}

class FlawedModel : public Flawed {
protected:
    FlawedModel() {
        const demo::Mesh box = demo::Mesh().box(glm::vec3(-1), glm::vec3(1), 1);
        const demo::Model lamp{.parts = {{box, {{"Iron.blp"}}}, {box, {{"Glow.blp"}}, demo::ModelBlend::Add}},
                               .emitters = {{.texture = "Spark.blp"}}};
        for (const auto& [ending, bytes] : demo::encodeModel(lamp, "Lamp")) whole_.put("Lamp" + ending, bytes);
    }

    const world::Model& modelWith(const std::string& name, const Bytes& content) {
        return decodeWith<ModelAsset>(ModelKey{AssetName("Lamp.m2")}, name, content).model;
    }

    /// With a value at an offset into the array whose place is in the header's field.
    template <typename Value>
    const world::Model& modelWith(const std::string& name, std::size_t field, std::size_t offset, Value value) {
        return modelWith(name, patched(file(name), wordAt(file(name), field + 4) + offset, value));
    }
};

TEST_F(FlawedModel, WithoutItsTextureASolidBatchIsPlainAndAGlowIsLeftOut) {
    const world::Model& plain = modelWith("Lamp.m2", 0x80, 0, u16{0xFFFF});
    ASSERT_EQ(plain.batches.size(), 2);
    EXPECT_THAT(plain.batches[0].material.stages, IsEmpty());
    EXPECT_THAT(asset_->problems, repaired("Lamp00.skin", "drawn without that texture"));

    EXPECT_EQ(modelWith("Lamp.m2", 0x80, 2, u16{0xFFFF}).batches.size(), 1);
    EXPECT_THAT(asset_->problems, repaired("Lamp00.skin", "the batch is left out"));
}

TEST_F(FlawedModel, ATriangleWithoutItsCornerHasNoArea) {
    const std::vector whole = modelWith("Lamp.m2", file("Lamp.m2")).mesh.indices;
    const std::vector got = modelWith("Lamp00.skin", 0x0C, 8, u16{9999}).mesh.indices;
    EXPECT_THAT(std::span(got).subspan(3, 3), testing::Each(0));
    EXPECT_TRUE(std::ranges::equal(std::span(got).subspan(6), std::span(whole).subspan(6)));
    EXPECT_THAT(asset_->problems, repaired("Lamp00.skin", "its triangle is left out"));
}

TEST_F(FlawedModel, AnEmitterWithALaterClientsTexturesIsLeftOut) {
    const world::Model& model = modelWith("Lamp.m2", 0x128, 0x16, u16{0x0C41});
    EXPECT_THAT(model.motion.emitters, IsEmpty());
    EXPECT_EQ(model.batches.size(), 2);
    EXPECT_THAT(asset_->problems, repaired("Lamp.m2", "the emitter is left out"));
}

TEST_F(FlawedModel, ABoneThatIsItsOwnParentHasNone) {
    EXPECT_FALSE(modelWith("Lamp.m2", 0x2C, 8, u16{0}).motion.bones.at(0).parent);
    EXPECT_THAT(asset_->problems, repaired("Lamp.m2", "without a parent"));
}

TEST_F(FlawedModel, ADamagedSkinIsNamedAndLeavesTheEffects) {
    const world::Model& model = modelWith("Lamp00.skin", Bytes(5));
    EXPECT_TRUE(model.lacksSkin);
    EXPECT_EQ(model.motion.emitters.size(), 1);
    EXPECT_THAT(asset_->problems, ElementsAre(isProblem(Problem::Kind::Damaged, "Lamp00.skin")));
}

class FlawedBuilding : public Flawed {
protected:
    FlawedBuilding() { test::putHut(whole_, {}); }

    const world::Building& buildingWith(const std::string& name, const Bytes& content) {
        return decodeWith<BuildingAsset>(BuildingKey{AssetName("Hut.wmo")}, name, content).building;
    }

    const std::string group_ = "Hut_000.wmo";
};

TEST_F(FlawedBuilding, AGroupIsReadToItsEndWhateverSizeItStates) {
    for (const int error : {-16, 44}) {
        const world::Building& hut = buildingWith(group_, patched(file(group_), 16, wordAt(file(group_), 16) + error));
        EXPECT_TRUE(hut.groups.at(0).liquid) << "the last chunk";
        EXPECT_THAT(asset_->problems, repaired(group_, "read to the end of the file"));
    }
}

TEST_F(FlawedBuilding, AGroupThatIsCutShortIsDamagedOrRepairedButNeverWhole) {
    const Bytes whole = file(group_);
    const std::size_t endOfBatches = payloadOf(whole, "MOBA") + wordAt(whole, payloadOf(whole, "MOBA") - 4);
    for (std::size_t size = 0; size < whole.size(); size += 4) {
        const bool lacksGroups = buildingWith(group_, Bytes(whole.begin(), whole.begin() + size)).lacksGroups;
        EXPECT_THAT(asset_->problems, testing::Not(IsEmpty())) << size;
        EXPECT_TRUE(lacksGroups || size >= endOfBatches) << size;
    }
}

TEST_F(FlawedBuilding, ABrokenLiquidSparesTheWalls) {
    const world::Building& hut = buildingWith(group_, patched(file(group_), payloadOf(file(group_), "MLIQ"), u32{77}));
    EXPECT_FALSE(hut.groups.at(0).liquid);
    EXPECT_EQ(hut.groups.at(0).batches.size(), 1);
    EXPECT_THAT(asset_->problems, repaired(group_, "the liquid is left out"));
}

TEST_F(FlawedBuilding, ABatchWithoutItsMaterialIsLeftOut) {
    EXPECT_THAT(buildingWith(group_, patched(file(group_), payloadOf(file(group_), "MOBA") + 23, std::uint8_t{9}))
                    .groups.at(0)
                    .batches,
                IsEmpty());
    EXPECT_THAT(asset_->problems, repaired(group_, "the batch is left out"));
}

TEST_F(Flawed, ARealCavesPortalToNoGroupIsPassedOver) {
    SKYPROOF_NEEDS_SAMPLES();
    const std::string cave = "mods/world/wmo/draenor/ashrand/6ar_palemicro02";
    for (const char* ending : {".wmo", "_000.wmo", "_001.wmo"})
        whole_.put(std::string("Cave") + ending, test::sampleBytes(cave + ending));
    const auto linksWith = [&](const Bytes& root) {
        const auto& groups =
            decodeWith<BuildingAsset>(BuildingKey{AssetName("Cave.wmo")}, "Cave.wmo", root).building.groups;
        return groups.at(0).links.size() + groups.at(1).links.size();
    };
    const Bytes root = file("Cave.wmo");
    const std::size_t whole = linksWith(root);
    EXPECT_EQ(linksWith(patched(root, payloadOf(root, "MOPR") + 2, u16{0xFFFF})), whole - 1);
    EXPECT_THAT(asset_->problems, testing::Contains(isProblem(Problem::Kind::Repaired, "Cave.wmo", "is number 65535")));
}

TEST_F(Flawed, ALiquidOfNoKindSparesTheOtherRows) {
    const std::string name(formats::kLiquidTableFile);
    const Bytes table = demo::Table(45).row(1).integer(3, 9).row(2).text(1, "Brine").integer(3, 1).encode();
    EXPECT_EQ(decodeWith<LiquidAsset>(LiquidKey{formats::LiquidTypeId::Ocean}, name, table).type.name, "Brine");
    EXPECT_THAT(asset_->problems, repaired("LiquidType.dbc", "row 1, field 3"));
}

TEST_F(Flawed, AWdtsLaterBlendFlagIsIgnoredAsTheGameIgnoresIt) {
    const Bytes wdt = patched(demo::encodeWdt(std::array{TileKey{1, 2}}, {}), 20, u32{0x80});
    EXPECT_EQ(decodeWith<ValueAsset<formats::Wdt>>(WdtKey{AssetName("a.wdt")}, "a.wdt", wdt).value.blend,
              formats::TerrainBlend::Painted);
    EXPECT_THAT(asset_->problems, repaired("a.wdt", "the flag is ignored"));
}

TEST_F(Flawed, ATexturesShortLevelsAreRebuiltInItsOwnColour) {
    constexpr formats::Rgba8 kRed{255, 0, 0, 255};
    const Bytes whole = demo::encodeBlp(demo::Canvas({16, 128}, {1, 0, 0, 1}), demo::Encoding::Dxt1);
    // The level of 2 x 16 takes four blocks, and states one.
    const auto& texture =
        decodeWith<TextureAsset>(TextureKey{AssetName("a.blp")}, "a.blp", patched(whole, 84 + 3 * 4, u32{8}));
    ASSERT_EQ(texture.levelsOfParts.at(0).size(), 8);
    for (const auto& level : texture.levelsOfParts[0]) EXPECT_THAT(level.decoded().pixels, testing::Each(kRed));
    EXPECT_THAT(asset_->problems, repaired("a.blp", "rebuilt from the level above"));
}

}  // namespace
}  // namespace skyproof::store
