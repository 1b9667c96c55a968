#include "frame/sky_draws.hpp"

#include "sky/skyboxes.hpp"

namespace skyproof::frame {
namespace {

Glitter glitterOf(const FrameInputs& inputs) {
    const SkyFrame& sky = inputs.sky;
    Glitter brightest;
    const auto consider = [&](const glm::vec3& toward, Colour colour) {
        // Glitter needs gaps in the clouds, and fades while the disc, about 3 degrees wide, crosses the horizon.
        const float overcast = glm::smoothstep(0.5F, 0.95F, sky.light.cloudDensity);
        colour *= glm::smoothstep(-0.02F, 0.03F, toward.z) * (1 - overcast) * (1 - sky.haze);
        if (colour.g > brightest.colour.g) brightest = {toward, colour};
    };
    if (inputs.shows(Layer::Sun)) consider(sky.sun.direction, sky.sun.colour * sky.light.direct * sky.sun.intensity);
    if (inputs.shows(Layer::Moons) && !sky.moons.empty()) {
        const Moon& moon = sky.moons.front();
        consider(moon.direction, moon.colour * (0.5F * moon.intensity * float(moon.fullness())));
    }
    return brightest;
}

}  // namespace

SkyDraws skyDraws(const FrameInputs& inputs, const View& view, ObjectTable& objects) {
    constexpr float kMostHazeDimming = 0.7F;     // Even the thickest fog leaves a pale disc.
    constexpr float kSolidCloudDensity = 0.15F;  // Below it the last wisps fade out, so that they do not pop.
    const SkyFrame& sky = inputs.sky;
    const float procedural = sky.underWater ? 0 : sky::proceduralShare(sky.skyboxes);
    SkyDraws draws{.discVisibility = (1 - kMostHazeDimming * sky.haze) * procedural, .glitter = glitterOf(inputs)};
    if (inputs.shows(Layer::Clouds))
        draws.cloudOpacity = glm::smoothstep(0.0F, kSolidCloudDensity, sky.light.cloudDensity) * procedural;

    const auto idIf = [&](bool shows, Layer layer, std::string_view name) {
        return shows && inputs.shows(layer) ? std::optional(objects.add(layer, name)) : std::nullopt;
    };
    draws.dome = idIf(true, Layer::Dome, "dome");
    draws.stars = idIf(sky.stars.intensity > 0 && !sky.underWater, Layer::Stars, "stars");
    draws.sun = idIf(sky.sun.intensity * draws.discVisibility > 0, Layer::Sun, "sun");
    for (const Moon& moon : sky.moons) {
        const float intensity = moon.intensity * draws.discVisibility;
        if (const auto id = idIf(intensity > 0, Layer::Moons, moon.name))
            draws.moons.push_back({&moon, intensity, *id});
    }
    draws.clouds = idIf(draws.cloudOpacity > 0, Layer::Clouds, "clouds");
    draws.weather =
        idIf(sky.precipitation > 0, Layer::Weather, kPrecipitationNames.at(std::size_t(sky.precipitationKind)));
    const bool seesSun = view.sees(EyeSphere{sky.sun.direction, float(radians(sky.sun.diameter) / 2)});
    draws.flare = idIf(seesSun && sky.sun.glare * draws.discVisibility > 0, Layer::Flare, "lens flare");
    return draws;
}

}  // namespace skyproof::frame
