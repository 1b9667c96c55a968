#include "sky/bodies.hpp"

#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "sky/curve.hpp"

namespace skyproof::sky {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr glm::dvec3 kZenith{0, 0, 1}, kEast{0, -1, 0};

/// The sizes and offsets of the sun and the moons are lengths on a plane this far from the eye.
constexpr double kBodyDistance = 800;
constexpr double kSunSize = 50;  // 3.6 degrees, about seven times the real sun: an artistic choice.

struct MoonParams {
    double size, right, below;  // `right` and `below` are offsets from the White Lady.
    Colour colour;
    float brightness;
    double cycleDays, cycleSecondsOnPath;
};
/// Artistic choices. The Blue Child is smaller, bluer and dimmer, and far enough aside that the discs never overlap.
/// The cycles differ so that the two moons drift in and out of phase.
constexpr std::array<MoonParams, kMoonNames.size()> kMoonParams{{
    {40, 0, 0, {0.8F, 0.85F, 1}, 1, 30, 240},
    {30, 80, 40, {0.7F, 0.8F, 1}, 0.7F, 27, 210},
}};

/// The intensity, from 0 to 1, of each thing that fades in and out with the hour.
struct VisibilityCurves {
    Gradient<float> sun, glare, moons, stars, windows;
};

const VisibilityCurves& visibilityCurvesOf(SkyModel model) {
    // For `arc` and `latitude`: fades of an hour or two around a sunrise at 06:00 and a sunset at 18:00.
    static const VisibilityCurves kGeneric{
        .sun = {{{5}, 0}, {{6}, 1}, {{18}, 1}, {{19}, 0}},
        .glare = {{{5}, 0}, {{6}, 1}, {{18}, 1}, {{19}, 0}},
        .moons = {{{3}, 1}, {{5}, 0}, {{19}, 0}, {{21}, 1}},
        .stars = {{{4}, 1}, {{6}, 0}, {{18}, 0}, {{20}, 1}},
        .windows = {{{5.75}, 1}, {{6.75}, 0}, {{17.25}, 0}, {{18}, 1}},
    };
    // The glare and the stars use the client's keys. The rest are fitted to its rising and setting times.
    static const VisibilityCurves kClient{
        .sun = {{{4.5}, 0}, {{6}, 1}, {{21}, 1}, {{22}, 0}},
        .glare = {{{6.5}, 0}, {{7.5}, 1}, {{19.5}, 1}, {{21}, 0}},
        .moons = {{{3.5}, 1}, {{4}, 0}, {{22}, 0}, {{22.5}, 1}},
        .stars = {{{0}, 1}, {{3}, 1}, {{4.5}, 0}, {{22.5}, 0}},
        .windows = {{{6}, 1}, {{7}, 0}, {{20.5}, 0}, {{21.5}, 1}},
    };
    return model == SkyModel::Client ? kClient : kGeneric;
}

/// The unit vector at a heading and elevation in radians. Heading grows from north towards west, like a camera's yaw.
glm::dvec3 directionAt(double heading, double elevation) {
    return {std::cos(elevation) * std::cos(heading), std::cos(elevation) * std::sin(heading), std::sin(elevation)};
}

/// The client keeps its sun, its moon and its light all in the north-west.
glm::dvec3 northWestAt(const Gradient<double>& elevations, Hour hour) {
    return directionAt(kTurn / 8, radians({valueAt(elevations, hour)}));
}

/// The rotation by the profile's tilt. Its axis passes through the sunrise point, so sunrise and sunset do not move.
glm::dquat tiltOf(const Profile& profile) {
    const glm::dvec3 axis = profile.model == SkyModel::Client ? directionAt(kTurn / 8, 0) : kEast;
    return glm::angleAxis(radians(profile.tilt), axis);
}

/// The sun's path in the `arc` and `latitude` models.
glm::dvec3 directionOnPath(const Profile& profile, Hour hour) {
    const double sinceMidnight = kTurn * hour.value / 24;
    if (profile.model == SkyModel::Arc) {
        // The noon elevation of 72 degrees is an artistic choice: a high summer sun that is never quite overhead.
        return tiltOf(profile) * directionAt(-sinceMidnight, -radians({72}) * std::cos(sinceMidnight));
    }
    // 23.4 degrees is the Earth's axial tilt.
    const double declination = radians({23.4}) * std::sin(kTurn * profile.season);
    const glm::dvec3 pole = directionAt(0, radians(profile.latitude));
    const glm::dvec3 equatorAtNoon = glm::cross(kEast, pole);
    const glm::dvec3 onEquator = std::sin(sinceMidnight) * kEast - std::cos(sinceMidnight) * equatorAtNoon;
    return tiltOf(profile) * (std::sin(declination) * pole + std::cos(declination) * onEquator);
}

glm::dvec3 sunDirection(const Profile& profile, Hour hour) {
    // The client's keys for its sun, as elevations in degrees.
    static const Gradient<double> kElevations{
        {{5.5}, -10}, {{12 - 5 / 60.0}, 85}, {{12 + 5 / 60.0}, 85}, {{21.5}, -10}};
    return profile.model == SkyModel::Client ? tiltOf(profile) * northWestAt(kElevations, hour)
                                             : directionOnPath(profile, hour);
}

/// The client's keys for its moons, as elevations in degrees.
const Gradient<double>& moonElevations() {
    static const Gradient<double> kElevations{{{5 / 60.0}, 55}, {{4}, -10}, {{22}, -10}, {{24 - 5 / 60.0}, 55}};
    return kElevations;
}

glm::dvec3 whiteLadyDirection(const Profile& profile, Hour hour) {
    return profile.model == SkyModel::Client ? tiltOf(profile) * northWestAt(moonElevations(), hour)
                                             : directionOnPath(profile, hour + Hour{12});
}

Degrees diameterOf(double size) {
    return degreesFromRadians(2 * std::atan(size / 2 / kBodyDistance));
}

}  // namespace

Sun sunAt(const Profile& profile, Hour hour) {
    const VisibilityCurves& curves = visibilityCurvesOf(profile.model);
    return {.direction = sunDirection(profile, hour),
            .intensity = valueAt(curves.sun, hour),
            .diameter = diameterOf(kSunSize),
            .glare = valueAt(curves.glare, hour)};
}

MoonCycles moonCyclesAfterDays(double days) {
    return {days / kMoonParams[0].cycleDays, days / kMoonParams[1].cycleDays};
}

MoonCycles moonCyclesOnPath(GameTime pathTime) {
    return {pathTime.value / kMoonParams[0].cycleSecondsOnPath, pathTime.value / kMoonParams[1].cycleSecondsOnPath};
}

std::vector<Moon> moonsAt(const Profile& profile, Hour hour, const MoonCycles& cycles) {
    const glm::dvec3 lady = whiteLadyDirection(profile, hour);
    const glm::dvec3 right = directionAt(std::atan2(lady.y, lady.x) - kTurn / 4, 0);
    const glm::dvec3 below = glm::cross(lady, right);
    std::vector<Moon> moons;
    for (const MoonId id : profile.moons) {
        const auto index = std::size_t(id);
        const MoonParams& params = kMoonParams.at(index);
        moons.push_back(
            {.name = std::string(kMoonNames[index]),
             .direction = glm::normalize(kBodyDistance * lady + params.right * right + params.below * below),
             .phase = glm::fract(cycles[index]),
             .intensity = params.brightness * valueAt(visibilityCurvesOf(profile.model).moons, hour),
             .diameter = diameterOf(params.size),
             .colour = params.colour});
    }
    return moons;
}

Degrees angleOfPaintedSquare(double side) {
    return degreesFromRadians(2 * std::atan(side / 2 / 12));
}

Degrees paintedSunSide(Hour hour) {
    static const Gradient<double> kSides{{{6}, 2}, {{6.75}, 1}, {{20.25}, 1}, {{21}, 2}};
    return angleOfPaintedSquare(valueAt(kSides, hour));
}

Moon paintedMoon(Moon moon, MoonId id, const Profile& profile, Hour hour, double days) {
    constexpr double kWhiteLadySide = 1.75, kBlueChildCycleDays = 1.7;
    static const Gradient<double> kSwelling{{{1}, 1}, {{4}, 1.5}, {{22}, 1.5}, {{24 - 1 / 60.0}, 1}};
    static const Gradient<double> kBlueChildHeadings{{{0}, 135}, {{4}, 150}, {{22}, 165}};
    if (id == MoonId::BlueChild && profile.model == SkyModel::Client) {
        hour = {24 * glm::fract(days / kBlueChildCycleDays)};
        moon.direction = tiltOf(profile) * directionAt(radians({valueAt(kBlueChildHeadings, hour)}),
                                                       radians({valueAt(moonElevations(), hour)}));
    }
    moon.phase = 0.5;
    moon.intensity = valueAt(visibilityCurvesOf(profile.model).moons, hour);
    moon.diameter = angleOfPaintedSquare(valueAt(kSwelling, hour) * (id == MoonId::WhiteLady ? kWhiteLadySide : 1));
    return moon;
}

glm::vec3 towardLightAt(const Profile& profile, Hour hour) {
    // The client's light stays 20 to 37 degrees up, day and night, wherever its sun is drawn.
    static const Gradient<double> kClientElevations{{{0}, 37}, {{6}, 20}, {{12}, 37}, {{18}, 20}};
    if (profile.model == SkyModel::Client) return northWestAt(kClientElevations, hour);

    // The light swings from the sun to the moon along the horizon, since passing overhead would brighten the ground in
    // mid-twilight. It arrives when the sun is 24 degrees down, late enough for the swing to look gradual.
    const glm::dvec3 sun = sunDirection(profile, hour), moon = whiteLadyDirection(profile, hour);
    const double handover = glm::smoothstep(0.0, std::sin(radians({24})), -sun.z);
    const double sunHeading = std::atan2(sun.y, sun.x);
    const double turn = glm::mod(std::atan2(moon.y, moon.x) - sunHeading, kTurn);
    const auto elevationOf = [](const glm::dvec3& v) { return std::asin(glm::clamp(v.z, 0.0, 1.0)); };
    return directionAt(sunHeading + handover * turn, lerp(elevationOf(sun), elevationOf(moon), handover));
}

float starlightAt(SkyModel model, Hour hour) {
    return valueAt(visibilityCurvesOf(model).stars, hour);
}

float nightGlowAt(SkyModel model, Hour hour) {
    return valueAt(visibilityCurvesOf(model).windows, hour);
}

glm::mat3 worldFromSkyAt(const Profile& profile, GameTime time) {
    const double yaw = radians(profile.yawOffset) + profile.driftRadiansPerSecond * time.value;
    return glm::mat3_cast(tiltOf(profile) * glm::angleAxis(yaw, kZenith));
}

}  // namespace skyproof::sky
