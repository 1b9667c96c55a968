#include "frame/sky_draws.hpp"

#include <algorithm>

#include "sky/bodies.hpp"
#include "sky/skyboxes.hpp"

namespace skyproof::frame {
namespace {

const streaming::Resident* textureOf(const Moon& moon, const StockArt& art) {
    const bool isFirst = moon.name == kMoonNames.front();
    return art[std::size_t(isFirst ? store::StockArt::WhiteLady : store::StockArt::BlueChild)];
}

PaintedDisc paint(PaintedDisc disc, const streaming::Resident& texture, Layer layer, std::string_view name,
                  ObjectTable& objects) {
    disc.texture = texture.part();
    disc.id = objects.add([&] {
        return DrawnObject{.layer = layer,
                           .asset = {std::string(name)},
                           .textures = {texture.asset->version},
                           .program = "painted sky"};
    });
    return disc;
}

/// The client's glare grows and brightens as the view turns towards the sun.
PaintedDisc glareOf(const FrameInputs& inputs, float visibility) {
    const float facing =
        std::clamp((glm::dot(inputs.forward, glm::vec3(inputs.sky.sun.direction)) - 0.7F) / 0.3F, 0.F, 1.F);
    return {inputs.sky.sun.direction,
            sky::angleOfPaintedSquare(glm::mix(3.F, 20.F, facing)),
            {inputs.sky.light.highlight, glm::mix(0.5F, 1.F, facing) * visibility}};
}

}  // namespace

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

SkyDraws skyDraws(const FrameInputs& inputs, const View& view, ObjectTable& objects, const StockArt& art) {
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
    const bool hasStarModel = art[std::size_t(store::StockArt::Stars)] != nullptr;
    draws.stars = idIf(sky.stars.intensity > 0 && !sky.underWater && !hasStarModel, Layer::Stars, "stars");

    // Skyboxes are drawn over a painted disc, so they need not dim it.
    const auto addDisc = [&](const auto& body, const streaming::Resident& texture, Layer layer, std::string_view name) {
        if (!(body.intensity > 0) || sky.underWater || !inputs.shows(layer)) return;
        draws.discs.push_back(paint({body.direction, body.diameter, {sky.light.highlight, body.intensity}}, texture,
                                    layer, name, objects));
    };
    if (const streaming::Resident* texture = art[std::size_t(store::StockArt::Sun)]) {
        addDisc(sky.sun, *texture, Layer::Sun, "sun");
    } else {
        draws.sun = idIf(sky.sun.intensity * draws.discVisibility > 0, Layer::Sun, "sun");
    }
    for (const Moon& moon : sky.moons) {
        const float intensity = moon.intensity * draws.discVisibility;
        if (const streaming::Resident* texture = textureOf(moon, art)) {
            addDisc(moon, *texture, Layer::Moons, moon.name);
        } else if (const auto id = idIf(intensity > 0, Layer::Moons, moon.name)) {
            draws.moons.push_back({&moon, intensity, *id});
        }
    }
    draws.clouds = idIf(draws.cloudOpacity > 0, Layer::Clouds, "clouds");
    draws.weather =
        idIf(sky.precipitation > 0, Layer::Weather, kPrecipitationNames.at(std::size_t(sky.precipitationKind)));
    const bool seesSun = view.sees(EyeSphere{sky.sun.direction, float(radians(sky.sun.diameter) / 2)});
    const float glare = seesSun && inputs.shows(Layer::Flare) ? sky.sun.glare * draws.discVisibility : 0;
    if (const streaming::Resident* texture = art[std::size_t(store::StockArt::Glare)];
        texture != nullptr && glare > 0) {
        draws.glare = paint(glareOf(inputs, glare), *texture, Layer::Flare, "lens flare", objects);
    } else {
        draws.flare = idIf(glare > 0, Layer::Flare, "lens flare");
    }
    return draws;
}

}  // namespace skyproof::frame
