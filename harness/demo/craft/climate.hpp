// Outdoor light, described by a few presets a day and written out as the game's five light tables.
#pragma once

#include <string>

#include "demo/craft/catalogue.hpp"
#include "demo/write/dbc.hpp"

namespace skyproof::demo {

/// The light at one moment.
struct LightPreset {
    Colour direct, ambient;
    std::array<Colour, 5> sky;  ///< From the zenith down.
    Colour fog, disc, cloudLit, cloudShade, shallows, deeps;
    float fogEndYards, fogStartShare, cloudDensity;
};

/// A day under the `arc` sun, which rises at 06:00 and sets at 18:00.
struct Climate {
    LightPreset night, twilight, dawn, noon, dusk;
    u32 skybox = 0;

    Climate changed(const std::function<void(LightPreset&)>& change) const;
};

/// Where a climate holds, fading out between the radii. With no radii it is the map's default.
struct Zone {
    vec3 centre{};
    float innerYards = 0, outerYards = 0;
};

class LightTables {
public:
    static constexpr u32 kSkyboxFollowsDay = 0x1, kSkyboxJoinsSky = 0x2;

    /// Adds a skybox, and returns its id for `Climate::skybox`.
    u32 addSkybox(const std::string& model, u32 flags);
    /// Adds a light for a climate, with storm and under-water variants derived from it.
    void addLight(MapId map, const Climate& climate, const Zone& zone = {});

    void listIn(Catalogue& catalogue) const;

private:
    u32 addParams(const Climate& climate);

    Table lights_{15}, params_{9}, colours_{34}, numbers_{34}, skyboxes_{3};
};

}  // namespace skyproof::demo
