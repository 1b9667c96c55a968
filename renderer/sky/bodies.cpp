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

/// Sizes and offsets are lengths on a plane this far away.
constexpr double kBodyDistance = 800;
constexpr double kSunSize = 50;

struct MoonFacts {
    double size, right, below;  // The last two are from the White Lady's place.
    Colour colour;
    float brightness;
    double cycleDays, cycleSecondsOnPath;
};
constexpr std::array<MoonFacts, kMoonNames.size()> kMoonFacts{{
    {40, 0, 0, {0.8F, 0.85F, 1}, 1, 30, 240},
    {30, 80, 40, {0.7F, 0.8F, 1}, 0.7F, 27, 210},
}};

/// When things show, from 0 to 1.
struct VisibilityCurves {
    Gradient<float> sun, glare, moons, stars, windows;
};

const VisibilityCurves& timetableOf(SkyModel model) {
    static const VisibilityCurves kEven{
        .sun = {{{5}, 0}, {{6}, 1}, {{18}, 1}, {{19}, 0}},
        .glare = {{{5}, 0}, {{6}, 1}, {{18}, 1}, {{19}, 0}},
        .moons = {{{3}, 1}, {{5}, 0}, {{19}, 0}, {{21}, 1}},
        .stars = {{{4}, 1}, {{6}, 0}, {{18}, 0}, {{20}, 1}},
        .windows = {{{5.75}, 1}, {{6.75}, 0}, {{17.25}, 0}, {{18}, 1}},
    };
    static const VisibilityCurves kClient{
        .sun = {{{4.5}, 0}, {{6}, 1}, {{21}, 1}, {{22}, 0}},
        .glare = {{{6.5}, 0}, {{7.5}, 1}, {{19.5}, 1}, {{21}, 0}},
        .moons = {{{3.5}, 1}, {{4}, 0}, {{22}, 0}, {{22.5}, 1}},
        .stars = {{{0}, 1}, {{3}, 1}, {{4.5}, 0}, {{22.5}, 0}},
        .windows = {{{6}, 1}, {{7}, 0}, {{20.5}, 0}, {{21.5}, 1}},
    };
    return model == SkyModel::Client ? kClient : kEven;
}

/// In radians. A heading grows from north towards west, as a camera's yaw does.
glm::dvec3 directionAt(double heading, double elevation) {
    return {std::cos(elevation) * std::cos(heading), std::cos(elevation) * std::sin(heading), std::sin(elevation)};
}

/// The client keeps its sun, its moon and its light all in the north-west.
glm::dvec3 northWestAt(const Gradient<double>& elevations, Hour hour) {
    return directionAt(kTurn / 8, radians({valueAt(elevations, hour)}));
}

/// The axis runs through the place where the sun rises, so that a tilt moves neither sunrise nor sunset.
glm::dquat leanOf(const Profile& profile) {
    const glm::dvec3 axis = profile.model == SkyModel::Client ? directionAt(kTurn / 8, 0) : kEast;
    return glm::angleAxis(radians(profile.tilt), axis);
}

/// The sun's path in the `arc` and `latitude` models.
glm::dvec3 placeOnPath(const Profile& profile, Hour hour) {
    const double sinceMidnight = kTurn * hour.value / 24;
    if (profile.model == SkyModel::Arc) {
        return leanOf(profile) * directionAt(-sinceMidnight, -radians({72}) * std::cos(sinceMidnight));
    }
    const double declination = radians({23.4}) * std::sin(kTurn * profile.season);
    const glm::dvec3 pole = directionAt(0, radians(profile.latitude));
    const glm::dvec3 equatorAtNoon = glm::cross(kEast, pole);
    const glm::dvec3 onEquator = std::sin(sinceMidnight) * kEast - std::cos(sinceMidnight) * equatorAtNoon;
    return leanOf(profile) * (std::sin(declination) * pole + std::cos(declination) * onEquator);
}

glm::dvec3 sunPlace(const Profile& profile, Hour hour) {
    static const Gradient<double> kElevations{
        {{5.5}, -10}, {{12 - 5 / 60.0}, 85}, {{12 + 5 / 60.0}, 85}, {{21.5}, -10}};
    return profile.model == SkyModel::Client ? leanOf(profile) * northWestAt(kElevations, hour)
                                             : placeOnPath(profile, hour);
}

glm::dvec3 whiteLadyPlace(const Profile& profile, Hour hour) {
    static const Gradient<double> kElevations{{{5 / 60.0}, 55}, {{4}, -10}, {{22}, -10}, {{24 - 5 / 60.0}, 55}};
    return profile.model == SkyModel::Client ? leanOf(profile) * northWestAt(kElevations, hour)
                                             : placeOnPath(profile, hour + Hour{12});
}

Degrees diameterOf(double size) {
    return degreesFromRadians(2 * std::atan(size / 2 / kBodyDistance));
}

}  // namespace

Sun sunAt(const Profile& profile, Hour hour) {
    const VisibilityCurves& timetable = timetableOf(profile.model);
    return {.direction = sunPlace(profile, hour),
            .intensity = valueAt(timetable.sun, hour),
            .diameter = diameterOf(kSunSize),
            .glare = valueAt(timetable.glare, hour)};
}

MoonCycles moonCyclesAfterDays(double days) {
    return {days / kMoonFacts[0].cycleDays, days / kMoonFacts[1].cycleDays};
}

MoonCycles moonCyclesOnPath(GameTime pathTime) {
    return {pathTime.value / kMoonFacts[0].cycleSecondsOnPath, pathTime.value / kMoonFacts[1].cycleSecondsOnPath};
}

std::vector<Moon> moonsAt(const Profile& profile, Hour hour, const MoonCycles& cycles) {
    const glm::dvec3 lady = whiteLadyPlace(profile, hour);
    const glm::dvec3 right = directionAt(std::atan2(lady.y, lady.x) - kTurn / 4, 0);
    const glm::dvec3 below = glm::cross(lady, right);
    std::vector<Moon> moons;
    for (const MoonId id : profile.moons) {
        const auto index = std::size_t(id);
        const MoonFacts& facts = kMoonFacts.at(index);
        moons.push_back({.name = std::string(kMoonNames[index]),
                         .direction = glm::normalize(kBodyDistance * lady + facts.right * right + facts.below * below),
                         .phase = glm::fract(cycles[index]),
                         .intensity = facts.brightness * valueAt(timetableOf(profile.model).moons, hour),
                         .diameter = diameterOf(facts.size),
                         .colour = facts.colour});
    }
    return moons;
}

glm::vec3 towardLightAt(const Profile& profile, Hour hour) {
    static const Gradient<double> kClientElevations{{{0}, 37}, {{6}, 20}, {{12}, 37}, {{18}, 20}};
    if (profile.model == SkyModel::Client) return northWestAt(kClientElevations, hour);

    // The light goes round by the horizon. Going overhead would brighten the ground in the middle of twilight.
    const glm::dvec3 sun = sunPlace(profile, hour), moon = whiteLadyPlace(profile, hour);
    const double handover = glm::smoothstep(0.0, std::sin(radians({24})), -sun.z);
    const double sunHeading = std::atan2(sun.y, sun.x);
    const double turn = glm::mod(std::atan2(moon.y, moon.x) - sunHeading, kTurn);
    const auto elevationOf = [](const glm::dvec3& v) { return std::asin(glm::clamp(v.z, 0.0, 1.0)); };
    return directionAt(sunHeading + handover * turn, lerp(elevationOf(sun), elevationOf(moon), handover));
}

float starlightAt(SkyModel model, Hour hour) {
    return valueAt(timetableOf(model).stars, hour);
}

float nightGlowAt(SkyModel model, Hour hour) {
    return valueAt(timetableOf(model).windows, hour);
}

glm::mat3 worldFromSkyAt(const Profile& profile, GameTime time) {
    const double yaw = radians(profile.yawOffset) + profile.driftRadiansPerSecond * time.value;
    return glm::mat3_cast(leanOf(profile) * glm::angleAxis(yaw, kZenith));
}

}  // namespace skyproof::sky
