// How a picture's inputs are stored. A member that is added to one of these structs stops the build until it is listed
// here, and from then on it is recorded and compared.
#pragma once

#include "report/inputs.hpp"
#include "report/report_shapes.hpp"

namespace skyproof {

SKYPROOF_MEMBERS(report::RenderInputs, scene, environment, focus, camera);
SKYPROOF_MEMBERS(Scene, map, quality, hidden, entities, allowsDamage, placeholders, look);
SKYPROOF_MEMBERS(Look, base, specular, clutterDensity, shadows, samples);
SKYPROOF_MEMBERS(Map, folder, id, fixedHour);
SKYPROOF_MEMBERS(Quality, viewDistance, terrainDetailDistance, doodadDistance);
SKYPROOF_MEMBERS(Entity, model, position, yaw, scale, animation, textures, activeHours, display, object, attachments);
SKYPROOF_MEMBERS(Attachment, point, model, textures, display, animation);
SKYPROOF_MEMBERS(HourWindow, from, to);
SKYPROOF_MEMBERS(Focus, position, velocity);
SKYPROOF_MEMBERS(Camera, eye, pose, size, orthographicYards);

SKYPROOF_MEMBERS(Environment, gameTime, secondsPerDay, timeOfDay, pathTime, lighting, weather, sky);
SKYPROOF_MEMBERS(Lighting, model, gradients);
SKYPROOF_MEMBERS(Gradients, sunLux, sunKelvin, moonLux, exposure, visibility, ambient, fog);
SKYPROOF_MEMBERS(GradientKey<double>, hour, value);
SKYPROOF_MEMBERS(GradientKey<Colour>, hour, value);
SKYPROOF_MEMBERS(Weather, cloud, fog, precipitation, kind);
SKYPROOF_MEMBERS(SkyProfile, model, latitude, season, tilt, yawOffset, driftRadiansPerSecond, moons, skybox,
                 horizonGlow, phases, debugStars, skyboxTiming, stars);
SKYPROOF_MEMBERS(PhaseStarts, dawn, day, dusk, night);

SKYPROOF_MEMBERS(SkyFrame, gameTime, day, hour, phase, calendar, light, sun, moons, stars, skyboxes, worldFromSky, haze,
                 precipitation, precipitationKind, nightGlow, underWater, photometry);
SKYPROOF_MEMBERS(Photometry, sunLux, sunKelvin, moonLux, moonKelvin, exposure, sunCastsShadows, moonCastsShadows);
SKYPROOF_MEMBERS(Calendar, secondsPerDay, phases);
SKYPROOF_MEMBERS(Light, direct, ambient, fog, towardLight, fogStart, fogEnd, fogExponent, fogStretch, sky, cloudDensity,
                 cloudLit, cloudShade, oceanShallow, oceanDeep, riverShallow, riverDeep, glow, highlight);
SKYPROOF_MEMBERS(Sun, direction, intensity, diameter, colour, glare, horizonGlow);
SKYPROOF_MEMBERS(Moon, name, direction, phase, intensity, diameter, colour);
SKYPROOF_MEMBERS(Stars, intensity);
SKYPROOF_MEMBERS(Skybox, model, weight, hasStars, timing, replacesSky);

namespace serial {

template <>
struct AsName<LightModel> {
    static constexpr auto kNames = kLightModelNames;
};

template <>
struct AsName<LookBase> {
    static constexpr auto kNames = kLookNames;
};

template <>
struct AsName<SkyModel> {
    static constexpr auto kNames = kSkyModelNames;
};

template <>
struct AsName<Precipitation> {
    static constexpr auto kNames = kPrecipitationNames;
};

template <>
struct AsName<SkyboxTiming> {
    static constexpr auto kNames = kSkyboxTimingNames;
};

template <>
struct AsName<MoonId> {
    static constexpr auto kNames = kMoonNames;
};

template <>
struct AsName<DayPhase> {
    static constexpr auto kNames = kDayPhaseNames;
};

}  // namespace serial
}  // namespace skyproof
