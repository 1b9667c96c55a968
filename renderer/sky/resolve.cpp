#include "sky/resolve.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <glm/common.hpp>

#include <skyproof/error.hpp>

#include "sky/bodies.hpp"
#include "sky/colour.hpp"
#include "sky/curve.hpp"
#include "sky/light_models.hpp"

namespace skyproof::sky {
namespace {

/// Fog that ends nearer than this begins to hide the sky.
constexpr Yards kHazyFogEnd{300};
/// Stars at or below this intensity would barely show, and are not drawn.
constexpr float kFaintestStars = 0.01F;

void checkEnvironment(const Environment& environment) {
    const auto require = [](bool holds, const char* rule) {
        if (!holds) throw InputError(std::string("an environment's ") + rule);
    };
    const auto isShare = [](float value) { return 0 <= value && value <= 1; };
    const Weather& weather = environment.weather;
    require(std::isfinite((environment.gameTime + environment.pathTime).value), "gameTime and pathTime must be finite");
    require(std::isfinite(environment.secondsPerDay) && environment.secondsPerDay > 0, "secondsPerDay must be above 0");
    require(isShare(float(environment.timeOfDay.value_or(Hour{}) / Hour{24})), "timeOfDay must be from 0 to 24");
    require(isShare(weather.cloud.value_or(0)) && isShare(weather.fog) && isShare(weather.precipitation),
            "cloud, fog and precipitation must each be from 0 to 1");
    require(environment.sky.phases.value_or(PhaseStarts{}).valid(), "phases must begin in order, within a day");
}

/// Sets the frame's time, and places the sun, the moons and the stars by it.
SkyFrame skyFromClock(const Environment& environment, const Map& map, const Profile& profile) {
    const bool serverTime = environment.gameTime >= GameTime{0};
    SkyFrame sky{.gameTime = environment.pathTime + (serverTime ? environment.gameTime : GameTime{0}),
                 .calendar = {environment.secondsPerDay, profile.phases}};
    const ClockReading clock = serverTime ? sky.calendar.read(sky.gameTime) : ClockReading{.hour = {12}};
    sky.day = clock.day;
    sky.hour = {std::fmod(environment.timeOfDay.value_or(map.fixedHour.value_or(clock.hour)).value, 24)};
    sky.phase = profile.phases.phaseAt(sky.hour);

    sky.sun = sunAt(profile, sky.hour);
    sky.moons = moonsAt(profile, sky.hour,
                        serverTime ? moonCyclesAfterDays(sky.gameTime.value / environment.secondsPerDay)
                                   : moonCyclesOnPath(sky.gameTime));
    sky.worldFromSky = worldFromSkyAt(profile, sky.gameTime);
    sky.nightGlow = nightGlowAt(profile.model, sky.hour);
    return sky;
}

double fullnessOfWhiteLady(const std::vector<Moon>& moons) {
    const auto lady = std::ranges::find(moons, kMoonNames[std::size_t(MoonId::WhiteLady)], &Moon::name);
    return lady == moons.end() ? 0 : lady->fullness();
}

Photometry photometryOf(const SkyFrame& sky, const Environment& environment, SkyModel path, LightModel model) {
    // The physical curves have the sun up from 06:00 to 18:00, and the client's sun is up from about 06:10 to 20:30.
    static const Gradient<double> kCurveHours{{{0}, 0}, {{6.2}, 6}, {{12}, 12}, {{20.5}, 18}, {{22.5}, 20}, {{24}, 24}};
    // Below these a shadow would not show against the sky's own light: a sun in deep twilight, or a thin or clouded
    // moon.
    constexpr double kLeastSunLux = 50, kLeastMoonLux = 0.3;

    const bool stretchesDay = path == SkyModel::Client && model != LightModel::Physical;
    Photometry photometry =
        photometryAt(stretchesDay ? Hour{valueAt(kCurveHours, sky.hour)} : sky.hour, environment.weather,
                     environment.lighting.gradients, fullnessOfWhiteLady(sky.moons));
    photometry.sunCastsShadows = sky.sun.direction.z > 0 && photometry.sunLux >= kLeastSunLux;
    photometry.moonCastsShadows =
        photometry.sunLux < kLeastSunLux && photometry.moonLux >= kLeastMoonLux && sky.moons.front().direction.z > 0;
    return photometry;
}

TableQuery tableQueryOf(const Surroundings& around, Hour hour, const Weather& weather) {
    TableQuery query{around.map.id, around.eye, around.origin, hour, weather.precipitation, around.viewDistance};
    query.underWater = around.submersion.has_value();
    if (around.submersion && around.submersion->type.lightParams != 0) {
        query.liquidParams = LightParamsId{around.submersion->type.lightParams};
    }
    return query;
}

void setFog(Light& light, const Colour& colour, FogRange range) {
    light.fog = colour;
    light.fogStart = range.start;
    light.fogEnd = range.end;
    light.fogExponent = light.fogStretch = 1;
}

/// Under-water fog and tint for the light models that have no under-water tables. Colours and ranges are chosen by eye:
/// the sea is clearer than a river, and magma and slime are nearly opaque. A negative start tints even what is nearest.
void tintByLiquid(Light& light, formats::LiquidKind kind) {
    switch (kind) {
        case formats::LiquidKind::Water: setFog(light, light.riverDeep, {{-10}, {70}}); break;
        case formats::LiquidKind::Ocean:
            setFog(light, lerp(light.oceanShallow, light.oceanDeep, 0.5), {{-10}, {90}});
            break;
        case formats::LiquidKind::Magma: setFog(light, {0.8F, 0.25F, 0.02F}, {{-5}, {12}}); break;
        case formats::LiquidKind::Slime: setFog(light, {0.15F, 0.4F, 0.05F}, {{-5}, {20}}); break;
    }
    // The liquid filters the light part of the way to its own hue, so that surfaces keep some of their colour.
    const Colour filter = lerp(Colour(1), hueOf(light.fog), 0.6);
    light.direct *= filter;
    light.ambient *= filter;
    light.sky.fill(light.fog);
}

void darkenByDepth(Light& light, const Submersion& submersion) {
    const formats::LiquidType& liquid = submersion.type;
    if (liquid.darkestDepth <= Yards{0}) return;
    const auto share = float(std::clamp(submersion.depth / liquid.darkestDepth, 0.0, 1.0));
    const auto kept = [&](float darkening) { return std::clamp(1 - darkening * share, 0.0F, 1.0F); };
    light.fog *= kept(liquid.fogDarkening);
    light.ambient *= kept(liquid.ambientDarkening);
    light.direct *= kept(liquid.directDarkening);
}

/// The tables have storm rows, so precipitation shortens the view only in the physical model.
void thickenFog(Light& light, const Weather& weather, LightModel model, Yards viewDistance) {
    // Artistic factors: full fog about halves the range, and full precipitation takes a third off it.
    const double clarity =
        (1 - 0.52 * weather.fog) * (model == LightModel::Physical ? 1 - 0.35 * weather.precipitation : 1);
    // A range that the view distance cuts short must shrink from there, or thick fog would change nothing.
    light.fogStretch = std::min(light.fogStretch, float(viewDistance / light.fogEnd));
    light.fogStart = std::min(light.fogStart, light.fogStart * (1 - weather.fog)) * clarity;
    light.fogEnd = light.fogEnd * clarity;
    // Lower rings are seen through more fog: full fog hides 60% of the zenith's colour and all of the lowest ring's.
    for (std::size_t ring = 0; ring < light.sky.size(); ++ring) {
        light.sky[ring] = lerp(light.sky[ring], light.fog, weather.fog * (0.6 + 0.1 * double(ring)));
    }
}

/// The colour of the glow beneath a low sun, tuned by eye for an orange sunset that takes some of the sun's own colour.
Colour horizonGlowOf(const SkyFrame& sky) {
    constexpr Colour kSunsetOrange{1, 0.42F, 0.12F};
    // The glow ends with the sun 25 degrees up or 30 down. Overcast and haze weaken it, but never remove it.
    const float height = sky.sun.direction.z;
    const float lowness = 1 - glm::smoothstep(0.0F, height > 0 ? 0.42F : 0.5F, std::abs(height));
    const float overcast = std::max(glm::smoothstep(0.6F, 1.0F, sky.light.cloudDensity), sky.precipitation);
    return lerp(kSunsetOrange, sky.sun.colour * Colour(1, 0.8F, 0.5F), 0.35) * sky.sun.intensity * lowness *
           (1 - 0.85F * overcast) * (1 - 0.6F * sky.haze);
}

/// Supplies a glow and a highlight for the light models without tables. The glow is half the tables' commonest, since
/// these models' daylight is brighter.
void addGlowAndHighlight(Light& light) {
    light.glow = 0.25F;
    light.highlight = light.direct;
}

void followClientSky(SkyFrame& sky, const Profile& profile, const PaintedBodies& painted) {
    sky.sun.horizonGlow = Colour(0);
    if (painted.sun) sky.sun.diameter = paintedSunSide(sky.hour);
    const double days = sky.gameTime.value / sky.calendar.secondsPerDay;
    for (std::size_t i = 0; i < sky.moons.size(); ++i) {
        const MoonId id = profile.moons[i];
        if (painted.moons.at(std::size_t(id))) sky.moons[i] = paintedMoon(sky.moons[i], id, profile, sky.hour, days);
    }
}

float starIntensityOf(const SkyFrame& sky, const Profile& profile) {
    // Artistic factors: cloud dims the stars more than haze does. A skybox with stars of its own replaces them.
    const float intensity = starlightAt(profile.model, sky.hour) * (1 - 0.7F * sky.light.cloudDensity) *
                            (1 - 0.3F * sky.haze) * (profile.debugStars ? 1 : 1 - starryWeight(sky.skyboxes));
    return profile.stars && intensity > kFaintestStars ? intensity : 0;
}

}  // namespace

std::optional<std::vector<MapProfile>> loadMapProfiles(assets::Loader& loader) {
    return loader.attempt([&] {
        std::vector<MapProfile> all;
        for (const formats::Reader& file : loader.openAll(assets::AssetName(kSettingsFile))) {
            std::ranges::move(parseMapProfiles(file), std::back_inserter(all));
        }
        return std::optional(std::move(all));
    });
}

SkyFrame resolveSky(const Environment& environment, const Surroundings& around, const LightTables* tables,
                    const std::vector<MapProfile>& profiles) {
    checkEnvironment(environment);
    const Weather& weather = environment.weather;
    LightModel model = environment.lighting.model;
    if (model == LightModel::Dbc && tables == nullptr) model = LightModel::Classic;
    const Profile profile = profileFor(around.map, model, profiles, environment.sky);
    SkyFrame sky = skyFromClock(environment, around.map, profile);
    sky.photometry = photometryOf(sky, environment, profile.model, model);

    TableLight lit;
    switch (model) {
        case LightModel::Dbc: lit = tableLight(*tables, tableQueryOf(around, sky.hour, weather)); break;
        case LightModel::Classic: lit.light = classicLight(sky.hour, weather); break;
        case LightModel::Physical:
            lit.light = physicalLight(sky.hour, weather, environment.lighting.gradients, sky.photometry);
            break;
    }
    Light& light = sky.light = lit.light;
    if (model != LightModel::Dbc) addGlowAndHighlight(light);
    light.towardLight = towardLightAt(profile, sky.hour);
    light.cloudDensity = std::clamp(weather.cloud.value_or(light.cloudDensity), 0.0F, 1.0F);
    if (around.interior && !around.interior->skybox.empty()) {
        lit.skyboxes = {{.model = around.interior->skybox.spelling(), .replacesSky = true}};
    }
    sky.skyboxes = chooseSkyboxes(std::move(lit.skyboxes), {.model = profile.skybox, .timing = profile.skyboxTiming},
                                  around.hasStars);

    sky.underWater = around.submersion.has_value();
    if (sky.underWater && model != LightModel::Dbc) tintByLiquid(light, around.submersion->type.kind);
    sky.haze = std::max(weather.fog, float(1 - light.fogEnd / kHazyFogEnd));
    if (sky.underWater) {
        darkenByDepth(light, *around.submersion);
    } else {
        thickenFog(light, weather, model, around.viewDistance);
    }
    if (around.interior) {
        const auto& fog = sky.underWater ? around.interior->underWaterFog : around.interior->fog;
        if (fog) setFog(light, fog->colour, {fog->start, fog->end});
    }

    const bool outside = !sky.underWater && !around.interior;
    sky.precipitation = outside ? weather.precipitation : 0;
    sky.precipitationKind = weather.kind;
    sky.sun.colour = hueOf(light.direct);
    if (outside) sky.sun.horizonGlow = profile.horizonGlow * proceduralShare(sky.skyboxes) * horizonGlowOf(sky);
    sky.stars.intensity = starIntensityOf(sky, profile);
    if (around.clientSky) followClientSky(sky, profile, *around.clientSky);
    return sky;
}

}  // namespace skyproof::sky
