#pragma once

#include "formats/tables.hpp"
#include "store/asset.hpp"
#include "world/liquid_mesh.hpp"
#include "world/terrain_patterns.hpp"

namespace skyproof::store {

/// A row of LiquidType.dbc. Its needs are the frames of its animation, of which there is at least one.
struct LiquidAsset final : Asset {
    formats::LiquidType type;
};

/// One liquid's surface within a tile or a building.
struct LiquidSurface {
    /// A part of the surface that is culled as a unit.
    struct Patch {
        world::Box bounds;
        world::IndexRange indices;
    };

    world::LiquidMesh mesh;
    std::vector<Patch> patches;
    std::size_t liquidNeed = 0;  ///< Indices into the owner's needs and parts.
    std::size_t vertexPart = 0, indexPart = 0;

    /// Closes a patch over the triangles added to the mesh since the last one.
    void endPatch();
    /// Adds the liquid and the mesh to the owner's needs and parts. The mesh must not change afterwards.
    void addTo(Asset& owner);
};

}  // namespace skyproof::store
