#include <cmath>
#include <random>

#include <nlohmann/json.hpp>

#include <skyproof/camera.hpp>
#include <skyproof/error.hpp>

#include "skies.hpp"
#include "sky/colour.hpp"
#include "sky/profile_json.hpp"
#include "support/files.hpp"
#include "support/loading.hpp"

namespace skyproof::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

SkyFrame withProfile(double hour, const SkyProfile& profile) {
    Environment environment = at(15, hour);
    environment.sky = profile;
    return skyOf(environment);
}

SkyFrame physical(double day, double hour, const Weather& weather = {.cloud = 0}, const Gradients& gradients = {}) {
    return skyOf(
        {.gameTime = at(day, hour).gameTime, .lighting = {LightModel::Physical, gradients}, .weather = weather});
}

TEST(Bodies, TheArcSunRisesInTheEastAndIsSouthAtNoon) {
    EXPECT_THAT(skyOf(at(0, 6)).sun.direction, isNear(0, -1, 0));
    EXPECT_THAT(skyOf(at(0, 12)).sun.direction, isNear(-std::cos(radians({72})), 0, std::sin(radians({72}))));
    EXPECT_THAT(skyOf(at(0, 18)).sun.direction, isNear(0, 1, 0));
    EXPECT_NEAR(skyOf(at(0, 18)).sun.diameter.value, 3.58, 0.005);
    EXPECT_FLOAT_EQ(skyOf(at(0, 18.25)).sun.intensity, 0.75);
}

TEST(Bodies, TheLatitudeSunFollowsTheSeasons) {
    const auto sun = [](double latitude, double season, double hour) {
        return withProfile(hour, {SkyModel::Latitude, Degrees{latitude}, season}).sun.direction;
    };
    EXPECT_THAT(sun(50, 0.25, 12), isNear(-std::cos(radians({63.4})), 0, std::sin(radians({63.4}))));
    EXPECT_THAT(sun(50, 0, 9), isNear(-0.5417, -0.7071, 0.4545));
    EXPECT_GT(sun(-35, 0, 12).x, 0) << "in the south, noon is to the north";
    EXPECT_NEAR(sun(80, 0.25, 0).z, std::sin(radians({13.4})), 1e-4) << "a polar day";
    EXPECT_NEAR(sun(80, 0.75, 12).z, -std::sin(radians({13.4})), 1e-4) << "a polar night";
}

TEST(Bodies, TheClientShadesFromTheNorthWestAndKeepsItsOwnHours) {
    EXPECT_THAT(withProfile(12, {SkyModel::Client}).light.towardLight, isNear(0.5647, 0.5647, 0.6018));
    EXPECT_THAT(withProfile(6, {SkyModel::Client}).light.towardLight, isNear(0.6645, 0.6645, 0.3420));
    EXPECT_NEAR(withProfile(12, {SkyModel::Client}).sun.direction.z, std::cos(radians({5})), 1e-5);
    EXPECT_NEAR(withProfile(0, {SkyModel::Client}).moons.at(0).direction.z, std::cos(radians({35})), 1e-5);
    EXPECT_GT(withProfile(20, {SkyModel::Client}).sun.direction.z, 0);
    EXPECT_FLOAT_EQ(withProfile(23.25, {SkyModel::Client}).stars.intensity, 0.5);
}

TEST(Bodies, LightComesFromTheSunByDayAndTheWhiteLadyByNight) {
    const SkyFrame day = skyOf(at(0, 9)), night = skyOf(at(0, 21));
    EXPECT_THAT(day.light.towardLight, IsNear(day.sun.direction, 1e-5));
    EXPECT_THAT(night.light.towardLight, IsNear(night.moons.at(0).direction, 1e-5));
    EXPECT_THAT(night.moons.at(0).direction, IsNear(day.sun.direction, 1e-5));
}

TEST(Bodies, TheBlueChildKeepsRightOfAndBelowTheWhiteLady) {
    const SkyFrame sky = skyOf(at(700011, 4.5));
    const Moon &lady = sky.moons.at(0), &child = sky.moons.at(1);
    const Pose facing = Pose::facing(lady.direction, {});
    const glm::dvec3 place =
        glm::dvec3(child.direction) * 800.0 / glm::dot(facing.forward(), glm::dvec3(child.direction));
    EXPECT_NEAR(glm::dot(place, facing.right()), 80, 0.01);
    EXPECT_NEAR(glm::dot(place, facing.up()), -40, 0.01);
    EXPECT_NEAR(lady.phase, (700011 % 30 + 4.5 / 24) / 30, 1e-9);
    EXPECT_NEAR(child.phase, (700011 % 27 + 4.5 / 24) / 27, 1e-9);
    EXPECT_FLOAT_EQ(lady.intensity, 0.25);
    EXPECT_FLOAT_EQ(child.intensity, 0.7F * 0.25F);
}

TEST(Stars, AreDimmedByWeatherAndCutOffWhenFaint) {
    EXPECT_FLOAT_EQ(skyOf(at(0, 19)).stars.intensity, 0.5);
    EXPECT_FLOAT_EQ(skyOf({.gameTime = {0}, .weather = {.cloud = 0.5F, .fog = 1}}).stars.intensity, 0.65F * 0.7F);
    EXPECT_FLOAT_EQ(physical(0, 0).stars.intensity, 1 - 0.3F * (1 - 240.0F / 300));
    EXPECT_EQ(skyOf(at(0, 18.015)).stars.intensity, 0);
}

TEST(Stars, TurnByTheProfileAndNeverWithLatitude) {
    EXPECT_EQ(withProfile(0, {SkyModel::Latitude, Degrees{70}}).worldFromSky, withProfile(0, {}).worldFromSky);
    EXPECT_THAT(skyOf({.gameTime = {1e9}}, onMap(571)).worldFromSky[0], isNear(std::cos(2e4), std::sin(2e4), 0, 1e-6));
    const SkyFrame outland = skyOf(at(0, 0), onMap(530));
    EXPECT_NEAR(outland.worldFromSky[2].z, std::cos(radians({15})), 1e-6);
    EXPECT_NEAR(outland.worldFromSky[0].y, std::sin(radians({45})), 1e-6);
    EXPECT_TRUE(outland.moons.empty());
    EXPECT_NEAR(skyOf(at(0, 12), onMap(530)).sun.direction.z, std::sin(radians({72 - 15})), 1e-6);
}

TEST(Profiles, LaterRootsWinAndTheCheckpointWinsOverAll) {
    const ScratchFolder base, patch;
    base.put("skyproof.json",
             R"({"sky": {"530": {"tilt": 1, "season": 0.5, "latitude": 3}, "1": {"debugStars": true}}})");
    patch.put("skyproof.json", R"({"sky": {"OUTLAND": {"tilt": 2, "latitude": 4}}})");
    Loading loading({base.path(), patch.path()});
    const auto fromData = sky::loadMapProfiles(loading.loader).value();
    const sky::Profile profile =
        sky::profileFor({"Outland", MapId{530}}, LightModel::Dbc, fromData, {.latitude = Degrees{5}});
    EXPECT_EQ(profile.yawOffset, Degrees{45});
    EXPECT_EQ(profile.season, 0.5);
    EXPECT_EQ(profile.tilt, Degrees{2});
    EXPECT_EQ(profile.latitude, Degrees{5});
    EXPECT_EQ(profile.model, SkyModel::Client);
    EXPECT_FALSE(profile.debugStars);
}

TEST(Profiles, AWrongSettingsFileIsNamedWithAllItsProblems) {
    const auto load = [](std::string_view text) {
        return [text] { sky::parseMapProfiles({"skyproof.json", std::as_bytes(std::span(text))}); };
    };
    EXPECT_THAT(load(R"({"sky": {"0": {"tlit": 1, "moons": ["Luna"], "phases": {"day": 3}}}})"),
                ThrowsMessage<DataError>(AllOf(HasSubstr("skyproof.json"), HasSubstr("\"tilt\""),
                                               HasSubstr("sky.0.moons[0]"), HasSubstr("sky.0.phases"))));
    EXPECT_THAT(load("{\n\"sky\": {"), ThrowsMessage<DataError>(HasSubstr("skyproof.json:2:")));
    for (const char* wrong : {"", "[]", R"({"sky": 1})", R"({"sky": {"0": {"tilt": 1e999}}})"}) {
        EXPECT_THROW(load(wrong)(), DataError) << wrong;
    }
}

TEST(Profiles, TheSettingsFileIsReadAsAManifestIs) {
    const std::u16string text = u"\uFEFF{\"sky\": {\"0\": {\"tilt\": 7,},}, // Saved by Notepad.\r\n}";
    EXPECT_EQ(sky::parseMapProfiles({"skyproof.json", std::as_bytes(std::span(text))}).at(0).overrides.tilt,
              Degrees{7});
}

TEST(Profiles, GradientsAreReadAndTheirKeysMustRise) {
    formats::JsonProblems problems;
    const Lighting lighting = sky::readLighting(
        R"({"model": "physical", "gradients": {"fog": [[6, [1, 0, 0]]], "sunLux": [[9, 5], [8, 1]]}})"_json, "lighting",
        problems);
    EXPECT_EQ(lighting.gradients.fog, (Gradient<Colour>{{{6}, {1, 0, 0}}}));
    ASSERT_EQ(problems.size(), 1);
    EXPECT_EQ(problems[0].path, "lighting.gradients.sunLux[1]");
}

TEST(ClassicLight, FollowsItsKeysMirroredAboutNoon) {
    EXPECT_THAT(skyOf(at(0, 5)).light.direct, isNear(0.55, 0.35, 0.07));
    const Light light = skyOf(at(0, 17)).light;
    EXPECT_THAT(light.direct, isNear(1, 0.8, 0.52));
    EXPECT_THAT(light.ambient, IsNear(light.direct / 3.0F, 1e-6));
    EXPECT_THAT(light.fog, IsNear(light.direct * 0.8F, 1e-6));
    EXPECT_EQ(light.fogWithin({777}).start, Yards{150});
    EXPECT_EQ(light.fogWithin({400}).start, Yards{100});
}

TEST(Weather, FogShortensEvenARangeThatTheViewDistanceCuts) {
    sky::Surroundings around = onMap(0);
    around.viewDistance = {200};
    const Light light = skyOf({.weather = {.fog = 1}}, around).light;
    EXPECT_NEAR(light.fogEnd.value, 600 * 0.48, 1e-3);
    EXPECT_NEAR(light.fogWithin(around.viewDistance).end.value, 200 * 0.48, 1e-3);
}

TEST(PhysicalLight, KelvinGivesABlackBodysColour) {
    EXPECT_THAT(sky::colourFromKelvin(2200), isNear(1, 0.574, 0.154));
    EXPECT_THAT(sky::colourFromKelvin(4200), isNear(1, 0.826, 0.686));
    EXPECT_THAT(sky::colourFromKelvin(5800), isNear(1, 0.952, 0.907));
}

TEST(PhysicalLight, WeatherAndPhaseScaleTheBeam) {
    const auto beam = [](const SkyFrame& sky) {
        return (sky::linearFromColour(sky.light.ambient + sky.light.direct) - sky::linearFromColour(sky.light.ambient))
            .r;
    };
    const SkyFrame storm = physical(0, 12, {.cloud = 0.5F, .fog = 0.5F, .precipitation = 0.5F});
    EXPECT_NEAR(beam(storm) / beam(physical(0, 12)), (1 - 0.36) * (1 - 0.29), 1e-4);
    EXPECT_NEAR(storm.light.fogEnd.value, 650 * (1 - 0.26) * (1 - 0.175), 1e-3);
    EXPECT_NEAR(beam(physical(15, 0, {.cloud = 1})) / beam(physical(15, 0)), 0.45, 1e-4);
    EXPECT_NEAR(beam(physical(0, 0)), 0, 1e-6) << "a new moon";
}

TEST(PhysicalLight, ReplacedGradientsMixInLinearLightAcrossMidnight) {
    const Gradients gradients{.fog = {{{2}, Colour(1)}, {{22}, Colour(0)}}};
    EXPECT_NEAR(physical(0, 0, {}, gradients).light.fog.r, 0.7354, 1e-3);
}

TEST(Surroundings, ARoomBringsItsFogAndKeepsTheRainOut) {
    sky::Surroundings inn = onMap(0);
    inn.interior = world::Interior{.fog = world::InteriorFog{{1, 0.5F, 0}, {20}, {80}}};
    const SkyFrame sky = skyOf({.weather = {.precipitation = 1}}, inn);
    EXPECT_EQ(sky.light.fog, Colour(1, 0.5F, 0));
    EXPECT_EQ(sky.light.fogEnd, Yards{80});
    EXPECT_EQ(sky.precipitation, 0);
}

TEST(Surroundings, DeepWaterIsDarkerByItsLiquidType) {
    const auto under = [](Yards depth) {
        sky::Surroundings around = onMap(0);
        around.submersion = {{.darkestDepth = {30}, .fogDarkening = 0.5F, .directDarkening = 1}, depth};
        return skyOf(at(0, 12), around).light;
    };
    EXPECT_LT(under({0}).fogEnd, Yards{100});
    EXPECT_THAT(under({15}).fog, IsNear(0.75F * under({0}).fog, 1e-6));
    EXPECT_EQ(under({90}).direct, Colour(0));
}

TEST(Continuity, NothingPopsThroughAnyMinuteOfADayOrAcrossMidnight) {
    std::mt19937 random(3);
    const auto share = [&] { return float(random() % 1001) / 1000; };
    for (int trial = 0; trial < 18; ++trial) {
        Environment environment{
            .gameTime = {1440.0 * double(random() % 700000) + 1400},
            .lighting = {trial % 2 == 0 ? LightModel::Classic : LightModel::Physical},
            .weather = {share(), share(), share()},
            .sky = {SkyModel(trial % 3), Degrees{30 + 60 * share()}, share(), Degrees{5 * share()}}};
        SkyFrame last = skyOf(environment);
        for (int minute = 0; minute < 1500; ++minute) {
            environment.gameTime.value += 1;
            const SkyFrame next = skyOf(environment);
            SCOPED_TRACE(testing::Message() << "trial " << trial << " at hour " << next.hour.value);
            ASSERT_LT(lightChange(last, next), 0.07);
            ASSERT_LT(glm::distance(last.sun.direction, next.sun.direction), 0.012);
            ASSERT_LT(glm::distance(last.moons.at(1).direction, next.moons.at(1).direction), 0.015);
            ASSERT_LT(glm::distance(last.light.towardLight, next.light.towardLight), 0.08);
            ASSERT_GE(next.light.towardLight.z, 0);
            last = next;
        }
    }
}

}  // namespace
}  // namespace skyproof::test
