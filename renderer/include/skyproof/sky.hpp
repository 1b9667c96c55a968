// The sky and the light: what is asked for, and the plain value that it resolves to.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat3x3.hpp>

#include <skyproof/clock.hpp>
#include <skyproof/units.hpp>

namespace skyproof {

// What is asked for.

enum class LightModel : std::uint8_t { Dbc, Classic, Physical };
/// How the sun and the moons cross the sky.
enum class SkyModel : std::uint8_t { Arc, Latitude, Client };
enum class Precipitation : std::uint8_t { Rain, Snow };
/// What a skybox's own animation follows. Its global loops always follow game time.
enum class SkyboxTiming : std::uint8_t {
    Looping,    ///< It loops on game time.
    TimeOfDay,  ///< It spans one day.
};
enum class MoonId : std::uint8_t { WhiteLady, BlueChild };

/// The names that manifests and reports use, each in the order of its enumeration.
inline constexpr auto kLightModelNames = std::to_array<std::string_view>({"dbc", "classic", "physical"});
inline constexpr auto kSkyModelNames = std::to_array<std::string_view>({"arc", "latitude", "client"});
inline constexpr auto kPrecipitationNames = std::to_array<std::string_view>({"rain", "snow"});
inline constexpr auto kSkyboxTimingNames = std::to_array<std::string_view>({"looping", "timeOfDay"});
inline constexpr auto kMoonNames = std::to_array<std::string_view>({"White Lady", "Blue Child"});

template <typename Value>
struct GradientKey {
    Hour hour;
    Value value{};

    friend bool operator==(const GradientKey&, const GradientKey&) = default;
};

/// A value that is linear between keys of rising hours, and wraps at midnight.
template <typename Value>
using Gradient = std::vector<GradientKey<Value>>;

/// Replacements for the curves of the physical light model. An empty curve keeps the model's default.
struct Gradients {
    Gradient<double> sunLux, sunKelvin, moonLux;
    Gradient<double> exposure;    ///< EV100.
    Gradient<double> visibility;  ///< Yards.
    Gradient<Colour> ambient, fog;

    friend bool operator==(const Gradients&, const Gradients&) = default;
};

struct Lighting {
    LightModel model = LightModel::Dbc;
    Gradients gradients;

    friend bool operator==(const Lighting&, const Lighting&) = default;
};

/// Each amount is from 0 to 1.
struct Weather {
    std::optional<float> cloud;  ///< None leaves the light's own cloud density.
    float fog = 0;
    float precipitation = 0;
    Precipitation kind = Precipitation::Rain;

    friend bool operator==(const Weather&, const Weather&) = default;
};

/// Overrides of a map's artistic constants. What is not set here comes from the data's skyproof.json, or else is
/// the map's built-in value.
struct SkyProfile {
    std::optional<SkyModel> model;
    std::optional<Degrees> latitude;
    std::optional<double> season;  ///< 0 is the spring equinox, and 0.25 midsummer.
    std::optional<Degrees> tilt, yawOffset;
    std::optional<double> driftRadiansPerSecond;
    std::optional<std::vector<MoonId>> moons;
    std::optional<std::string> skybox;  ///< An M2's name, used where the light tables name none.
    std::optional<float> horizonGlow;   ///< 0 is none, and 1 the usual strength.
    std::optional<PhaseStarts> phases;
    std::optional<bool> debugStars;            ///< Keeps the procedural stars under a skybox that has its own.
    std::optional<SkyboxTiming> skyboxTiming;  ///< What the animation of `skybox` follows.
    std::optional<bool> stars;                 ///< False turns the procedural stars off.

    friend bool operator==(const SkyProfile&, const SkyProfile&) = default;
};

/// The time, the weather and the choice of light.
struct Environment {
    /// A negative time means that there is no server time: the hour is `timeOfDay` or noon, and only `pathTime` runs.
    GameTime gameTime{720};
    double secondsPerDay = 1440;
    std::optional<Hour> timeOfDay;
    /// A flight's fixed-step time, which is added to the clock. It rises to 0 as the flight reaches its end.
    GameTime pathTime;
    Lighting lighting;
    Weather weather;
    SkyProfile sky;

    friend bool operator==(const Environment&, const Environment&) = default;
};

// What it resolves to. Directions are unit vectors in world space, from the eye towards the thing.

struct FogRange {
    Yards start, end;
};

/// The outdoor light, fog and sky colours. The colours are gamma-encoded, ready to multiply with stored texels.
struct Light {
    Colour direct{0}, ambient{0}, fog{0};
    glm::vec3 towardLight{0, 0, 1};
    Yards fogStart, fogEnd;  ///< The fog's range, before it is clamped to the view distance.
    float fogExponent = 1;
    float fogStretch = 1;  ///< Scales the range for drawing: from Outland on, fog always reaches the view distance.
    std::array<Colour, 5> sky{};  ///< Zenith first.
    float cloudDensity = 0;
    Colour cloudLit{0}, cloudShade{0};  ///< The colours of a cloud's lit and shaded sides.
    glm::vec4 oceanShallow{0}, oceanDeep{0}, riverShallow{0}, riverDeep{0};  ///< Colour and opacity.
    float glow = 0;       ///< The strength of the full-screen glow, from 0 to 1.
    Colour highlight{1};  ///< The colour of specular highlights, and of the client's sun and moons.

    /// The fog range to draw with: it ends within the view distance, and starts before it ends.
    FogRange fogWithin(Yards viewDistance) const {
        const Yards end = std::min(fogEnd * fogStretch, viewDistance);
        const Yards start = fogEnd > Yards{0} ? fogStart * (end / fogEnd) : fogStart;
        return {std::min(start, end - Yards{0.01}), end};
    }
};

struct Sun {
    glm::vec3 direction{0, 0, 1};
    float intensity = 0;  ///< Before weather.
    Degrees diameter;
    Colour colour{1};
    float glare = 0;        ///< The lens flare's strength, before anything hides the disc.
    Colour horizonGlow{0};  ///< What a low sun adds to the sky beneath it.
};

struct Moon {
    std::string name;
    glm::vec3 direction{0, 0, 1};
    double phase = 0;     ///< 0 is new, 0.25 has the right half lit, and 0.5 is full.
    float intensity = 0;  ///< Before weather.
    Degrees diameter;
    Colour colour{1};

    /// The share of its disc that is lit.
    double fullness() const { return (1 - std::cos(2 * std::numbers::pi * phase)) / 2; }
};

struct Stars {
    float intensity = 0;  ///< The final intensity of the procedural stars.
};

struct Skybox {
    std::string model;  ///< An M2's name, ending in .m2.
    float weight = 1;   ///< Its opacity.
    bool hasStars = false;
    SkyboxTiming timing = SkyboxTiming::Looping;
    bool replacesSky = false;  ///< The sun, the moons and the clouds fade out as it fades in.
};

/// The outdoor light in physical units, after weather, for a host that lights its own objects so. The `physical` light
/// model draws with these values. Under the other models they are what it would give with the sun at the same stage of
/// its day.
struct Photometry {
    double sunLux = 0, sunKelvin = 0;
    double moonLux = 0, moonKelvin = 0;
    double exposure = 0;                                     ///< EV100.
    bool sunCastsShadows = false, moonCastsShadows = false;  ///< At most one is true.
};

/// Everything that a frame needs to know of the sky.
struct SkyFrame {
    GameTime gameTime;  ///< What animation runs on, with a flight's time added. It may be negative.
    std::int64_t day = 0;
    Hour hour;
    DayPhase phase = DayPhase::Day;
    Calendar calendar;

    Light light;
    Sun sun;
    std::vector<Moon> moons;
    Stars stars;
    std::vector<Skybox> skyboxes;  ///< Back to front; three at most.
    glm::mat3 worldFromSky{1};     ///< Turns the skyboxes and the stars.

    float haze = 0;  ///< How thick the fog is, from 0 to 1. It dims the discs and the stars.
    float precipitation = 0;
    Precipitation precipitationKind = Precipitation::Rain;
    float nightGlow = 0;  ///< How brightly buildings' windows are lit, from 0 to 1.
    bool underWater = false;
    Photometry photometry;
};

/// How a renderer eases its frames' sky. Captures are never eased.
struct SkySmoothing {
    Milliseconds frameTime{1000.0 / 60};  ///< The time step of each frame. It may change every frame.
    float writeThreshold = 1.0F / 512;    ///< A smaller change of the light is not written to the GPU.
};

/// Eases a sky towards each new one, so that a change of zone or weather is gradual. Switches, the clock and
/// the places of the sun and the moons are never eased.
class SkySmoother {
public:
    /// Moves each value by `1 - exp(-elapsed / 0.18 s)` of the way. It snaps on the first step, when the hour jumps,
    /// and when the eye passes through the surface of a liquid.
    const SkyFrame& step(const SkyFrame& target, Milliseconds elapsed);
    /// Makes the next step snap, as after a teleport.
    void snap() { current_.reset(); }

private:
    std::optional<SkyFrame> current_;
};

}  // namespace skyproof
