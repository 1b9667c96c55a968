#include "sky/light_models.hpp"

#include <cmath>

#include <glm/common.hpp>

#include "sky/colour.hpp"
#include "sky/curve.hpp"

namespace skyproof::sky {
namespace {

/// Sky colours (zenith first) and cloud colours for the `classic` and `physical` models, which have no tables.
struct Palette {
    std::array<Colour, 5> sky;
    Colour cloudLit, cloudShade;
};
/// Chosen by eye: a deep blue zenith that pales towards the horizon, and white clouds with blue-grey shade.
constexpr Palette kDayPalette{{{{0.14F, 0.33F, 0.74F},
                                {0.36F, 0.58F, 0.90F},
                                {0.52F, 0.71F, 0.94F},
                                {0.72F, 0.83F, 0.95F},
                                {0.80F, 0.86F, 0.94F}}},
                              {1, 0.99F, 0.97F},
                              {0.58F, 0.65F, 0.78F}};
/// Chosen by eye: indigo through mauve to an orange horizon, and orange clouds with purple shade.
constexpr Palette kTwilightPalette{
    {{{0.10F, 0.16F, 0.38F}, {0.42F, 0.38F, 0.56F}, {0.76F, 0.48F, 0.46F}, {0.98F, 0.60F, 0.30F}, {1, 0.66F, 0.26F}}},
    {1, 0.66F, 0.40F},
    {0.38F, 0.27F, 0.40F}};
/// How far each sky ring is mixed towards the fog's colour, so that the horizon is no hard line.
constexpr std::array kFogShares{0.0F, 0.05F, 0.1F, 0.3F, 0.7F};

/// Fills in the sky, the clouds and the water of a light whose other colours are set.
void deriveSkyAndWater(Light& light, const Colour& brightness, float twilight, float precipitation) {
    const auto paint = [&](const Colour& day, const Colour& dusk) {
        const Colour clear = brightness * lerp(day, dusk, twilight);
        // Full precipitation takes the colour most of the way to a slightly darker grey, for an overcast look.
        return lerp(clear, Colour(0.8F * lumaOf(clear)), 0.8 * precipitation);
    };
    for (std::size_t ring = 0; ring < light.sky.size(); ++ring) {
        light.sky[ring] = lerp(paint(kDayPalette.sky[ring], kTwilightPalette.sky[ring]), light.fog, kFogShares[ring]);
    }
    light.cloudLit = paint(kDayPalette.cloudLit, kTwilightPalette.cloudLit);
    light.cloudShade = paint(kDayPalette.cloudShade, kTwilightPalette.cloudShade);

    // Water is lit roughly as level ground under a slanting sun. Its tints are chosen by eye: the sea blue, rivers
    // greener, and both translucent where shallow.
    const Colour daylight = glm::min(light.ambient + 0.6F * light.direct, 1.0F);
    light.oceanShallow = {daylight * Colour(0.10F, 0.38F, 0.44F), 0.65F};
    light.oceanDeep = {daylight * Colour(0.02F, 0.14F, 0.26F), 1};
    light.riverShallow = {daylight * Colour(0.22F, 0.40F, 0.34F), 0.5F};
    light.riverDeep = {daylight * Colour(0.10F, 0.26F, 0.32F), 1};
}

/// Unless the weather gives a density: scattered cloud when dry, and nearly overcast in full precipitation.
float cloudDensityIn(const Weather& weather) {
    return weather.cloud.value_or(lerp(0.35F, 0.95F, weather.precipitation));
}

/// The `physical` model's curves. Noon's lux and kelvin are about those of real sunlight; the moon is about ten times
/// as bright as the real one. The exposure follows the logarithm of the sun's lux, and was tuned by eye to keep every
/// hour readable. Colours are held through night and midday, because a mix in linear light takes on the brighter key's
/// colour almost at once.
const Gradients& physicalDefaults() {
    constexpr Colour kNightAmbient{0.18F, 0.22F, 0.34F}, kDayAmbient{0.70F, 0.77F, 0.92F};
    constexpr Colour kNightFog{0.12F, 0.16F, 0.28F}, kDayFog{0.70F, 0.82F, 0.96F};
    // clang-format off
    static const Gradients kDefaults{
        .sunLux = {{{5.5}, 0}, {{6.5}, 900}, {{9}, 26000}, {{12}, 92000}, {{15}, 42000}, {{18}, 1100}, {{19.5}, 0}},
        .sunKelvin = {{{0}, 2200}, {{6}, 2100}, {{9}, 4600}, {{12}, 5800}, {{18}, 2200}},
        .moonLux = {{{0}, 2.4}, {{5}, 1.8}, {{7}, 0.22}, {{18}, 0.18}, {{20}, 2.4}},
        .exposure = {{{3.5}, 4.2}, {{5.5}, 8.2}, {{6}, 8.5}, {{6.5}, 8.9}, {{6.6}, 9.9}, {{6.75}, 10.65}, {{7}, 11.4},
                     {{7.5}, 12.2}, {{8}, 12.7}, {{9}, 13.35}, {{10.5}, 14.5}, {{12}, 15.1}, {{15}, 14.05},
                     {{16.5}, 13.15}, {{17.25}, 12.3}, {{17.75}, 11.1}, {{17.9}, 10.3}, {{18}, 9.3}, {{18.75}, 10},
                     {{19.5}, 9}, {{21}, 4.2}},
        .visibility = {{{0}, 240}, {{6}, 300}, {{12}, 650}, {{18}, 340}},
        .ambient = {{{4.75}, kNightAmbient}, {{6}, {0.66F, 0.48F, 0.34F}}, {{8.5}, kDayAmbient}, {{15.5}, kDayAmbient},
                    {{18}, {0.62F, 0.42F, 0.32F}}, {{19.5}, kNightAmbient}},
        .fog = {{{4.75}, kNightFog}, {{6}, {0.74F, 0.56F, 0.42F}}, {{8.5}, kDayFog}, {{15.5}, kDayFog},
                {{18}, {0.72F, 0.48F, 0.34F}}, {{19.5}, kNightFog}},
    };
    // clang-format on
    return kDefaults;
}

template <typename Value>
const Gradient<Value>& gradientOf(const Gradients& replacements, Gradient<Value> Gradients::* channel) {
    return (replacements.*channel).empty() ? physicalDefaults().*channel : replacements.*channel;
}

glm::vec3 linearAt(const Gradient<Colour>& keys, Hour hour) {
    const auto [from, to, share] = spanAt(keys, hour);
    return lerp(linearFromColour(from), linearFromColour(to), share);
}

}  // namespace

Light mixLights(const Light& from, const Light& to, float share) {
    Light mixed = to;
    const auto mixMembers = [&](auto... members) { ((mixed.*members = lerp(from.*members, to.*members, share)), ...); };
    mixMembers(&Light::direct, &Light::ambient, &Light::fog, &Light::fogStart, &Light::fogEnd, &Light::fogExponent,
               &Light::fogStretch, &Light::cloudDensity, &Light::cloudLit, &Light::cloudShade, &Light::oceanShallow,
               &Light::oceanDeep, &Light::riverShallow, &Light::riverDeep, &Light::glow, &Light::highlight);
    for (std::size_t ring = 0; ring < mixed.sky.size(); ++ring)
        mixed.sky[ring] = lerp(from.sky[ring], to.sky[ring], share);
    return mixed;
}

Light classicLight(Hour hour, const Weather& weather) {
    // Dim grey at night, orange at sunrise and white by day. The evening mirrors the morning.
    static const Gradient<Colour> kMorning{
        {{0}, Colour(0.1F)}, {{4}, Colour(0.1F)}, {{6}, {1, 0.6F, 0.04F}}, {{8}, Colour(1)}, {{12}, Colour(1)}};
    const Colour direct = valueAt(kMorning, std::min(hour, Hour{24} - hour));
    Light light{.direct = direct,
                .ambient = direct / 3.0F,
                .fog = 0.8F * direct,
                .fogStart = {150},
                .fogEnd = {600},
                .cloudDensity = cloudDensityIn(weather)};
    // Red gives the brightness, and the lack of blue says how far into twilight the hour is.
    deriveSkyAndWater(light, Colour(direct.r), 1 - direct.b / direct.r, weather.precipitation);
    return light;
}

Photometry photometryAt(Hour hour, const Weather& weather, const Gradients& replacements, double moonFullness) {
    constexpr double kMoonKelvin = 4200;  // Real moonlight is a little warmer than sunlight.
    const auto number = [&](auto channel) { return valueAt(gradientOf(replacements, channel), hour); };
    const float cloud = cloudDensityIn(weather);
    // Artistic factors: full cloud leaves 28% of the sun and 45% of the moon, and a storm dims the sun further.
    return {.sunLux = number(&Gradients::sunLux) * (1 - 0.72 * cloud) * (1 - 0.58 * weather.precipitation),
            .sunKelvin = number(&Gradients::sunKelvin),
            .moonLux = number(&Gradients::moonLux) * moonFullness * (1 - 0.55 * cloud),
            .moonKelvin = kMoonKelvin,
            .exposure = number(&Gradients::exposure)};
}

Light physicalLight(Hour hour, const Weather& weather, const Gradients& replacements, const Photometry& photometry) {
    constexpr double kLuxAtExposureZero = 2.5;  // The calibration of an incident-light meter at ISO 100.
    // The weight of the twilight palette: full just before sunrise and just after sunset.
    static const Gradient<float> kTwilight{{{4.5}, 0},   {{5.5}, 1}, {{6}, 1},     {{7.75}, 0},
                                           {{16.25}, 0}, {{18}, 1},  {{18.75}, 1}, {{19.75}, 0}};

    const double exposure = photometry.exposure;
    const glm::vec3 beam = (float(photometry.sunLux) * linearFromColour(colourFromKelvin(photometry.sunKelvin)) +
                            float(photometry.moonLux) * linearFromColour(colourFromKelvin(photometry.moonKelvin))) /
                           float(kLuxAtExposureZero * std::exp2(exposure));

    // Ambient and fog colours are given as they look at the default exposure, so only a departure from it scales them.
    // Precipitation darkens them by about a stop at most.
    const auto gain =
        float(std::exp2(valueAt(physicalDefaults().exposure, hour) - exposure) * (1 - 0.55 * weather.precipitation));
    const auto exposed = [&](auto channel) {
        return colourFromLinear(glm::min(gain * linearAt(gradientOf(replacements, channel), hour), 1.0F));
    };
    const Colour skylight = exposed(&Gradients::ambient);
    Light light{.ambient = skylight / (1 + 0.8F * lumaOf(skylight)),  // Leaves room for the sun on top of it.
                .fog = exposed(&Gradients::fog),
                .fogEnd = {valueAt(gradientOf(replacements, &Gradients::visibility), hour)},
                .cloudDensity = cloudDensityIn(weather)};
    light.fogStart = light.fogEnd / 4;
    // Shaders add gamma-encoded colours, so `direct` is what raises a surface that faces the light to the linear sum.
    light.direct = glm::clamp(colourFromLinear(linearFromColour(light.ambient) + beam) - light.ambient, 0.0F, 1.0F);
    // The sky is as bright as the fog, with a gain chosen by eye. At twilight the palette alone supplies the hue.
    const Colour brightness =
        glm::min(1.5F * lerp(light.fog, Colour(lumaOf(light.fog)), valueAt(kTwilight, hour)), 1.0F);
    deriveSkyAndWater(light, brightness, valueAt(kTwilight, hour), weather.precipitation);
    return light;
}

}  // namespace skyproof::sky
