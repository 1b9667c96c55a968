// What the world resolves to at one view. Needs no GL.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/view.hpp"
#include "world/coordinates.hpp"

namespace skyproof::survey {

/// The first surface on the ray through a pixel's centre.
struct PixelProbe {
    glm::dvec2 centre{};
    std::optional<Hit> hit;  ///< None for sky.
    WorldPoint position;
};

struct Probe {
    Map map;
    Camera camera;
    glm::dvec3 placement{0};  ///< The eye in placement space.
    std::optional<Yards> groundHeight;
    SkyFrame sky;
    std::vector<Hit> inside, occluders;
    std::optional<PixelProbe> pixel;
};

Probe probe(const World& world, const run::RenderInputs& view, std::optional<glm::ivec2> pixel = {});

/// Where a map's placement space is measured from.
world::Origin originOf(const World& world, const Map& map);

/// Formats a probe as JSON or as plain text. Both end in a line break.
std::string probeJson(const Probe& probe);
std::string probeText(const Probe& probe);

}  // namespace skyproof::survey
