#include "survey/audit.hpp"

#include "support/loading.hpp"
#include "support/objects.hpp"
#include "support/terrain.hpp"
#include "survey/known_problems.hpp"
#include "survey/maps_in_data.hpp"

namespace skyproof::survey {
namespace {

using test::isProblem;
using test::kTestMap;
using testing::ElementsAre;
using Kind = Problem::Kind;

/// A tile with a pond, a hut and two crates, and no textures.
class Audits : public testing::Test {
protected:
    Audits() {
        tile_.pools[0] = {test::levelPool(demo::Liquid::Water, 2)};
        tile_.buildings = {test::putHut(folder_, {-100, -100, 0})};
        tile_.doodads = {test::putCrate(folder_, {-10, -20, 3}), test::putCrate(folder_, {-30, -40, 5})};
        tile_.doodads[1].id = UniqueId{72};
        test::putMap(folder_, {tile_});
    }

    Audit audit() const { return auditMaps(World({folder_.path()}), {kTestMap}); }

    Finding findingOf(const std::string& file) const {
        for (const Finding& finding : audit().findings) {
            if (finding.problem.file.ends_with(file)) return finding;
        }
        throw std::runtime_error("nothing was found in " + file);
    }

    static auto isUse(const std::string& file, const WorldPoint& position) {
        const auto isThere = [=](const WorldPoint& point) { return glm::length(point - position) < 0.01; };
        return testing::FieldsAre(testing::EndsWith(file), testing::Optional(testing::Truly(isThere)));
    }

    test::ScratchFolder folder_;
    demo::Tile tile_ = test::tileWithGround({32, 32}, [](double /*x*/, double /*y*/) { return 0; });
};

TEST_F(Audits, FollowEveryKindOfReference) {
    const Audit found = audit();
    std::vector<std::string> missing;
    missing.reserve(found.findings.size());
    for (const Finding& finding : found.findings) missing.push_back(finding.problem.file);
    EXPECT_THAT(missing, ElementsAre("Grass.blp", "Wall.blp", "Wood.blp", R"(World\Maps\Test Isle\Test Isle.wdl)",
                                     R"(XTextures\lava\lava.1.blp)", R"(XTextures\river\lake_a.1.blp)"));
    EXPECT_THAT(found.files, testing::IsSupersetOf({"Crate.m2", "Crate00.skin", "Hut.wmo", "Hut_000.wmo", "Wood.blp"}));
}

TEST_F(Audits, SayWhoRefersToAFileAndWhere) {
    EXPECT_THAT(findingOf("Wall.blp").usedBy, ElementsAre(isUse("Hut.wmo", {-100, -100, 0})));
    EXPECT_THAT(findingOf("Grass.blp").usedBy, ElementsAre(isUse("_32_32.adt", {-50 / 3.0, -50 / 3.0, 0})));

    folder_.put("Crate00.skin", "SKIN");
    EXPECT_THAT(findingOf("Crate00.skin").problem, isProblem(Kind::Damaged, "Crate00.skin"));
    EXPECT_THAT(findingOf("Crate00.skin").usedBy, ElementsAre(isUse("Crate.m2", {-10, -20, 3})));

    std::filesystem::remove(folder_.path() / "Crate.m2");
    EXPECT_THAT(findingOf("Crate.m2").usedBy,
                ElementsAre(isUse("_32_32.adt", {-30, -40, 5}), isUse("_32_32.adt", {-10, -20, 3})));
}

TEST_F(Audits, NoticeATileThatOnlyTheWdtHasAndOneThatOnlyTheDataHas) {
    test::putMap(folder_, {}, {{33, 32}});
    EXPECT_EQ(findingOf("_33_32.adt").problem.kind, Kind::Missing);
    EXPECT_THAT(findingOf("_32_32.adt").problem, isProblem(Kind::Repaired, "_32_32.adt", "does not list this tile"));
}

TEST_F(Audits, ReadAPatchsTilesThoughItsWdtIsAbsentOrDamaged) {
    folder_.put(world::wdtName(kTestMap).spelling(), "REVM");
    EXPECT_EQ(findingOf(".wdt").problem.kind, Kind::Damaged);
    EXPECT_EQ(findingOf("Wood.blp").problem.kind, Kind::Missing);

    std::filesystem::remove(folder_.path() / "World/Maps/Test Isle/Test Isle.wdt");
    EXPECT_EQ(findingOf("Wood.blp").problem.kind, Kind::Missing);
    EXPECT_THAT(mapsInData(World({folder_.path()})), ElementsAre(kTestMap));
    EXPECT_EQ(findMapInData(World({folder_.path()}), "Test Isle"), kTestMap);
}

TEST_F(Audits, FollowTheSettingsToASkybox) {
    folder_.put("skyproof.json", R"({"sky": {"Test Isle": {"skybox": "Sky.mdx"}, "Other": {"skybox": "Other.m2"}}})");
    EXPECT_EQ(findingOf("Sky.m2").usedBy.at(0).file, "skyproof.json");
    EXPECT_ANY_THROW(findingOf("Other.m2"));
}

TEST_F(Audits, FollowTheLightTablesToTheMapsOwnSkyboxes) {
    SKYPROOF_NEEDS_SAMPLES();
    const World world({test::samplesFolder() / "client"});
    const auto usesNagrand = [&](const char* map) {
        return std::ranges::any_of(auditTiles(world, world.findMap(map), {}).files, [](const std::string& file) {
            return assets::AssetName(file).key().ends_with("nagrandskybox.m2");
        });
    };
    EXPECT_TRUE(usesNagrand("530"));
    EXPECT_FALSE(usesNagrand("30"));
}

TEST_F(Audits, FollowAModelToTheKeysThatItMayPlayAndItsCoarserSkins) {
    const demo::Model crate{.parts = {{demo::Mesh().box(glm::vec3(-1), glm::vec3(1), 1), {{"Wood.blp"}}}},
                            .sequences = {{}, {.external = true}, {.id = 4, .external = true}}};
    for (const auto& [ending, bytes] : demo::encodeModel(crate, "Crate")) {
        if (ending == ".m2") folder_.put("Crate.m2", test::patched(bytes, 0x44, 3U));
    }
    folder_.put("Crate02.skin", "SKIN");
    EXPECT_EQ(findingOf(".anim").problem.file, "Crate0000-00.anim");
    EXPECT_ANY_THROW(findingOf("0004-00.anim")) << "a doodad never walks";
    EXPECT_ANY_THROW(findingOf("Crate01.skin"));
    EXPECT_EQ(findingOf("Crate02.skin").problem.kind, Kind::Damaged);
}

TEST(KnownProblems, TakeNamesAndGlobsAsPeopleWriteThem) {
    const KnownProblems known("# Stock.\r\n  world/TREES/Oak.mdx \r\n\r\nTileset\\*.blp\r\n#Crate.m2");
    EXPECT_TRUE(known.covers(R"(World\Trees\Oak.m2)"));
    EXPECT_TRUE(known.covers("tileset/elwynn/grass.blp"));
    EXPECT_FALSE(known.covers("#Crate.m2"));
    EXPECT_FALSE(known.covers("Oak.m2"));
}

TEST(KnownProblems, ThatAreWrittenCoverEvenTheOddestNamesAndNoOthers) {
    const std::vector<std::string> names{"#1.blp", " a.blp ", "caf\xE9.blp", "two\nlines.blp", "*", "ünï.blp"};
    Audit audit{{{{Kind::Repaired, "mended.adt"}}}};
    for (const std::string& name : names) audit.findings.push_back({{Kind::Missing, name}});
    const KnownProblems known(knownProblemsText(audit));
    for (const std::string& name : names) EXPECT_TRUE(known.covers(name)) << name;
    EXPECT_FALSE(known.covers("mended.adt"));
}

}  // namespace
}  // namespace skyproof::survey
