#include <cmath>
#include <map>
#include <random>

#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "demo/write/dbc.hpp"
#include "skies.hpp"
#include "sky/skyboxes.hpp"
#include "support/files.hpp"
#include "support/loading.hpp"

namespace skyproof::test {
namespace {

/// Tables in which the red of the direct light tells which params were used: it is their id, of 255.
class MadeTables : public testing::Test {
protected:
    MadeTables() {
        for (const std::uint32_t id : {10, 20, 30, 40, 110, 210}) addParams(id);
        table("Light").row(1).integer(7, 10).integer(8, 20).integer(9, 30).integer(10, 40);
    }

    demo::Table& table(const std::string& name) { return tables_.at(name); }

    void addParams(std::uint32_t id, const std::string& skybox = {}, std::uint32_t flags = 0) {
        table("LightParams").row(id).integer(2, skybox.empty() ? 0 : id);
        if (!skybox.empty()) table("LightSkybox").row(id).text(1, skybox).integer(2, flags);
        table("LightIntBand").row(18 * (id - 1) + 1).integer(1, 1).integer(18, 0xFF000000 | id << 16U);
        table("LightFloatBand").row(6 * (id - 1) + 1).integer(1, 1).real(18, 400 * 36);
    }

    void addLight(std::uint32_t params, std::uint32_t map, const WorldPoint& centre, float inner, float outer) {
        const glm::vec3 inches = outer > 0 ? world::lightFromWorld(centre) : glm::dvec3(0);
        table("Light").row(table("Light").rows() + 1).integer(1, map).integer(7, params);
        table("Light").real(2, inches.x).real(3, inches.y).real(4, inches.z).real(5, inner * 36).real(6, outer * 36);
    }

    SkyFrame resolve(const sky::Surroundings& around, const Environment& environment = at(0, 0)) {
        const ScratchFolder root;
        for (const auto& [name, rows] : tables_) {
            if (rows.rows() > 0) root.put("DBFilesClient/" + name + ".dbc", rows.encode());
        }
        Loading loading({root.path()});
        const auto tables = sky::loadLightTables(loading.loader);
        problems_ = loading.loader.problems();
        return skyOf(environment, around, tables ? &*tables : nullptr);
    }

    float paramsAt(const sky::Surroundings& around, const Environment& environment = at(0, 0)) {
        return 255 * resolve(around, environment).light.direct.r;
    }

    void expectRefused(const std::string& words) {
        EXPECT_THAT([&] { resolve(onMap(0)); }, testing::ThrowsMessage<DataError>(testing::HasSubstr(words)));
    }

    std::vector<Problem> problems_;  ///< Of the last `resolve`.

private:
    std::map<std::string, demo::Table> tables_{{"Light", demo::Table(15)},        {"LightParams", demo::Table(9)},
                                               {"LightIntBand", demo::Table(34)}, {"LightFloatBand", demo::Table(34)},
                                               {"LightSkybox", demo::Table(3)},   {"ZoneLight", demo::Table(4)},
                                               {"ZoneLightPoint", demo::Table(5)}};
};

TEST_F(MadeTables, StormAndWaterChooseTheirOwnParams) {
    EXPECT_NEAR(paramsAt(onMap(77)), 10, 1e-3) << "light 1 stands in for a map's default";
    EXPECT_NEAR(paramsAt(onMap(0), {.weather = {.precipitation = 0.125F}}), 20, 1e-3);
    sky::Surroundings diving = onMap(0);
    diving.submersion = sky::Submersion{};
    EXPECT_NEAR(paramsAt(diving), 20, 1e-3);
    EXPECT_NEAR(paramsAt(diving, {.weather = {.precipitation = 0.25F}}), 40, 1e-3);
    diving.submersion->type.lightParams = 210;
    EXPECT_NEAR(paramsAt(diving), 210, 1e-3);
}

TEST_F(MadeTables, VolumesFadeInThreeDimensionsAndTheNearestHasTheLastWord) {
    addLight(210, 0, {100, 0, 0}, 20, 20);
    addLight(110, 0, {0, 0, 0}, 200, 300);
    EXPECT_NEAR(paramsAt(onMap(0, {0, 0, 275})), 35, 0.01);
    EXPECT_NEAR(paramsAt(onMap(0, {90, 0, 0})), 210, 0.01);
    addLight(40, 0, {0.2, 0, 0}, 50, 60);
    EXPECT_NEAR(paramsAt(onMap(0, {-30, 0, 0})), 40, 0.01) << "of two with one centre, the narrower";
}

TEST_F(MadeTables, LightDoesNotJumpWhereTwoVolumesChangeOrder) {
    addLight(110, 0, {-200, 0, 0}, 500, 600);
    addLight(210, 0, {200, 0, 0}, 500, 600);
    for (const auto& [x, expected] : {std::pair{-8.0, 110}, {-0.001, 160}, {0.001, 160}, {8, 210}}) {
        EXPECT_NEAR(paramsAt(onMap(0, {x, 0, 0})), expected, 0.05) << x;
    }
}

TEST_F(MadeTables, AZonesOutlineFadesOverAHundredYards) {
    addLight(110, 571, {5000, 0, 0}, 3, 3);
    table("ZoneLight").row(7).integer(2, 571).integer(3, 2);
    for (const auto& [order, x, y] : {std::array{0, 0, 0}, {2, 1000, 1000}, {1, 1000, 0}, {3, 0, 1000}}) {
        table("ZoneLightPoint").row(order + 1).integer(1, 7).real(2, float(x)).real(3, float(y)).integer(4, order);
    }
    for (const auto& [x, expected] : {std::pair{-60.0, 10}, {-25, 35}, {0, 60}, {25, 85}, {500, 110}}) {
        EXPECT_NEAR(paramsAt(onMap(571, {x, 500, 900})), expected, 0.01) << x;
    }
}

TEST_F(MadeTables, FogFromOutlandOnReachesTheViewDistanceOnACurve) {
    const Light light = resolve(onMap(530)).light;
    EXPECT_EQ(light.fogEnd, Yards{400});
    EXPECT_NEAR(light.fogWithin({777}).end.value, 777, 1e-3);
    EXPECT_FLOAT_EQ(light.fogExponent, 1.5F + 5.5F * (1 - 400.0F / 500));
    EXPECT_EQ(resolve(onMap(1)).light.fogWithin({777}).end, Yards{400});
}

TEST_F(MadeTables, ASkyboxCrossfadesAndItsStarsTakeOverFromOurs) {
    addParams(50, "Plain\\Aurora.mdx", 0x2);
    addParams(60, "Starry\\Nether.MDX", 0x1);
    addLight(50, 1, {}, 0, 0);
    addLight(60, 1, {0, 0, 0}, 100, 200);
    const SkyFrame edge = resolve(onMap(1, {175, 0, 0}));
    ASSERT_EQ(edge.skyboxes.size(), 2);
    EXPECT_EQ(edge.skyboxes[0].model, "Plain/Aurora.m2");
    EXPECT_EQ(edge.skyboxes[0].weight, 1);
    EXPECT_NEAR(edge.skyboxes[1].weight, 0.25, 1e-4);
    EXPECT_EQ(edge.skyboxes[1].timing, SkyboxTiming::TimeOfDay);
    EXPECT_NEAR(edge.stars.intensity, 0.75, 1e-4);
    EXPECT_NEAR(sky::proceduralShare(edge.skyboxes), 0.75, 1e-4);

    const SkyFrame inside = resolve(onMap(1));
    EXPECT_EQ(inside.skyboxes.size(), 1) << "it replaces the one behind it";
    EXPECT_EQ(inside.stars.intensity, 0);
    EXPECT_EQ(resolve(onMap(1), {.gameTime = {0}, .sky = {.debugStars = true}}).stars.intensity, 1);
}

TEST_F(MadeTables, AProfilesSkyboxGivesWayToTheTablesAndAnAbsentOneHidesNothing) {
    addParams(50, "Absent.mdx");
    addLight(50, 0, {0, 0, 0}, 100, 200);
    const SkyFrame sky = resolve(onMap(0, {125, 0, 0}), {.sky = {.skybox = "Own.m2"}});
    ASSERT_EQ(sky.skyboxes.size(), 2);
    EXPECT_NEAR(sky.skyboxes[0].weight, 0.25, 1e-4);
    EXPECT_EQ(sky::proceduralShare(sky.skyboxes), 1);
}

TEST_F(MadeTables, AHeapOfLightsInOnePlaceIsRefused) {
    for (int i = 0; i < 65; ++i) addLight(110, 0, {double(i), 0, 0}, 1e5, 1e5);
    expectRefused("65 lights overlap");
}

TEST(MapProfiles, NestedWithoutEndAreRefused) {
    const std::string text = R"({"sky": )" + std::string(200'000, '[') + std::string(200'000, ']') + "}";
    const auto parse = [&] { sky::parseMapProfiles({"skyproof.json", std::as_bytes(std::span(text))}); };
    EXPECT_THAT(parse, testing::ThrowsMessage<DataError>(testing::HasSubstr("skyproof.json")));
}

TEST_F(MadeTables, ALightWithoutItsParamsIsLeftOutAndSparesTheOthers) {
    addLight(99, 0, {1, 0, 0}, 50, 60);
    addLight(110, 0, {500, 0, 0}, 50, 60);
    table("Light").integer(9, 98);
    EXPECT_NEAR(paramsAt(onMap(0)), 10, 1e-3);
    EXPECT_NEAR(paramsAt(onMap(0, {500, 0, 0}), {.weather = {.precipitation = 1}}), 110, 1e-3);
    EXPECT_THAT(problems_, testing::ElementsAre(
                               isProblem(Problem::Kind::Repaired, "Light.dbc", "has no row 99; the row is left out"),
                               isProblem(Problem::Kind::Repaired, "Light.dbc", "has no row 98")));
}

TEST_F(MadeTables, OfTwoLightsWithOneIdTheLaterCounts) {
    table("Light").row(1).integer(7, 110);
    EXPECT_NEAR(paramsAt(onMap(0)), 110, 1e-3);
    EXPECT_THAT(problems_, testing::ElementsAre(isProblem(Problem::Kind::Repaired, "Light.dbc", "same id")));
}

TEST_F(MadeTables, AnAbsentTableThatIsNeededIsMissing) {
    table("LightParams").integer(2, 5);
    EXPECT_NEAR(paramsAt(onMap(0)), 10, 1e-3);
    EXPECT_THAT(problems_, testing::ElementsAre(isProblem(Problem::Kind::Missing, "LightSkybox.dbc")));
}

TEST_F(MadeTables, ABandKeepsTheKeysThatCanBeUnderstood) {
    addLight(210, 5, {}, 0, 0);
    table("LightFloatBand").integer(1, 2).integer(3, 1440).real(19, NAN);
    table("LightIntBand").integer(1, 17).integer(3, 5000);
    const SkyFrame noon = resolve(onMap(5), at(0, 12));
    EXPECT_NEAR(255 * noon.light.direct.r, 210, 1e-3);
    EXPECT_NEAR(noon.light.fogEnd.value, 400, 1e-3);
    EXPECT_THAT(problems_,
                testing::ElementsAre(isProblem(Problem::Kind::Repaired, "LightIntBand.dbc", "17 keys"),
                                     isProblem(Problem::Kind::Repaired, "LightIntBand.dbc", "past the end of the day"),
                                     isProblem(Problem::Kind::Repaired, "LightFloatBand.dbc", "not a finite number")));
}

TEST_F(MadeTables, AProfilesSkyboxMayFollowTheHour) {
    const SkyProfile profile{.skybox = "Own.m2", .skyboxTiming = SkyboxTiming::TimeOfDay};
    EXPECT_EQ(resolve(onMap(0), {.sky = profile}).skyboxes.at(0).timing, SkyboxTiming::TimeOfDay);
    EXPECT_EQ(resolve(onMap(0), {.sky = {.skybox = "Own.m2"}}).skyboxes.at(0).timing, SkyboxTiming::Looping);
}

const sky::LightTables& stockTables() {
    static const auto kTables = [] {
        Loading loading({samplesFolder() / "client"});
        sky::LightTables tables = sky::loadLightTables(loading.loader).value();
        EXPECT_THAT(loading.loader.problems(), testing::IsEmpty());
        return tables;
    }();
    return kTables;
}

TEST(StockTables, GiveTheLightThatAnotherReaderFound) {
    SKYPROOF_NEEDS_SAMPLES();
    const auto samples = nlohmann::json::parse(bytesOf(samplesFolder() / "expected-terrain.json")).at("light_samples");
    ASSERT_FALSE(samples.empty());
    for (const auto& sample : samples) {
        SCOPED_TRACE(sample["position"].dump());
        const auto eye = sample["position"].get<std::array<double, 3>>();
        const Light light = skyOf({.gameTime = {sample["time_half_minutes"].get<double>() / 2}},
                                  onMap(sample["map"], {eye[0], eye[1], eye[2]}), &stockTables())
                                .light;
        const auto& expected = sample["own reference script"];
        const auto& [zenith, first, second, third, fourth] = light.sky;
        std::size_t band = 0;
        for (const Colour& colour : {light.direct, light.ambient, zenith, first, second, third, fourth, light.fog}) {
            const auto& bytes = expected["colour_bands_rgb"][band++];
            EXPECT_THAT(255.0F * colour, isNear(bytes[0], bytes[1], bytes[2], 0.01));
        }
        EXPECT_NEAR(light.fogEnd.value, expected["fog_end"], 0.01);
        EXPECT_NEAR(light.fogStart / light.fogEnd, expected["fog_start_factor"], 1e-3);
    }
}

TEST(StockTables, NoRowGivesANaNAtAnyHour) {
    SKYPROOF_NEEDS_SAMPLES();
    ASSERT_EQ(stockTables().params.size(), 850);
    std::mt19937 random(5);
    for (const auto& [id, params] : stockTables().params) {
        // A liquid can name any params, including those that no light does.
        sky::Surroundings around = onMap(random() % 2 == 0 ? 0 : 530);
        around.submersion = {{.lightParams = std::uint32_t(id)}, {}};
        for (int hour = 0; hour < 24; ++hour) {
            const SkyFrame sky = skyOf({.gameTime = {60.0 * hour + double(random() % 60)}}, around, &stockTables());
            const FogRange fog = sky.light.fogWithin({777});
            ASSERT_EQ(lightChange(sky, sky), 0) << "params " << std::uint32_t(id);
            ASSERT_TRUE(fog.start < fog.end && fog.end > Yards{0} && sky.light.fogExponent >= 1) << std::uint32_t(id);
        }
    }
}

TEST(StockTables, LightIsContinuousThroughADayAndAcrossAZonesEdge) {
    SKYPROOF_NEEDS_SAMPLES();
    std::mt19937 random(7);
    const auto expectContinuous = [](int steps, const auto& skyAtStep) {
        SkyFrame last = skyAtStep(0);
        for (int step = 1; step <= steps; ++step) {
            const SkyFrame next = skyAtStep(step);
            ASSERT_LT(lightChange(std::exchange(last, next), next), 0.05)
                << "at step " << step << ", hour " << next.hour.value;
        }
    };
    constexpr WorldPoint kDuskwood{-10666.67, 64, 0};
    for (int trial = 0; trial < 8; ++trial) {
        const double heading = double(random() % 628) / 100, minute = double(random() % 1440);
        SCOPED_TRACE(testing::Message() << "heading " << heading << ", minute " << minute);
        const auto outward = [&](double yards) {
            return onMap(0, kDuskwood + yards * glm::dvec3(std::cos(heading), std::sin(heading), 0));
        };
        expectContinuous(
            1500, [&](int step) { return skyOf({.gameTime = {minute + step}}, outward(100 * trial), &stockTables()); });
        expectContinuous(
            1000, [&](int step) { return skyOf({.gameTime = {minute}}, outward(500 + step / 4.0), &stockTables()); });
    }
}

}  // namespace
}  // namespace skyproof::test
