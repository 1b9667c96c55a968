// Where ground clutter stands.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/adt.hpp"
#include "world/box.hpp"
#include "world/ground_effects.hpp"

namespace skyproof::world {

/// One tuft of grass, flower or pebble. It has no padding, so that its bytes can be hashed.
struct ClutterPiece {
    glm::vec3 position{0};  ///< Tile-relative.
    glm::vec3 groundNormal{0, 0, 1};
    float turnRadians = 0, scale = 1;
    Colour tint{1};
    std::uint16_t model = 0;  ///< An index into `GroundEffects::models`.
    bool leans = false, isShadowed = false;

    /// Takes the model's vertices to tile-relative space.
    glm::mat4 tileFromModel() const;
};

struct ClutterChunk {
    Box roots;  ///< Around the pieces' feet, in world space.
    std::vector<ClutterPiece> pieces;
};

/// The chunks of a tile on which something grows. The client's rules place the pieces, with random numbers that follow
/// from the chunk's place on the map. `density` is the number of cells picked in each chunk.
std::vector<ClutterChunk> scatterClutter(const formats::Adt& adt, TileKey tile, const GroundEffects& effects,
                                         int density);

}  // namespace skyproof::world
