// The distant ground as triangles.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/wdl.hpp"
#include "world/box.hpp"

namespace skyproof::world {

/// Four triangles for each chunk that is not a hole, counter-clockwise from above.
struct HorizonMesh {
    std::vector<glm::vec3> positions;  ///< Tile-relative: the 17 x 17 corners, then the 16 x 16 centres.
    std::vector<std::uint16_t> indices;
    Box bounds;
};

HorizonMesh horizonMesh(const formats::WdlTile& tile);

}  // namespace skyproof::world
