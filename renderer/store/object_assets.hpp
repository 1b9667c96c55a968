// Models and buildings as assets, and the records that place them.
#pragma once

#include <skyproof/sky.hpp>

#include "formats/placements.hpp"
#include "store/liquid_asset.hpp"
#include "world/building.hpp"
#include "world/model.hpp"

namespace skyproof::store {

/// Its first two parts are the mesh's vertices and indices, and its first needs are the mesh's textures, slot for slot.
struct MeshAsset : Asset {
    static constexpr std::size_t kVertexPart = 0, kIndexPart = 1;

    Yards size;  ///< Its longest side.
    std::size_t textureCount = 0;
};

struct ModelAsset final : MeshAsset {
    world::Model model;
};

struct BuildingAsset final : MeshAsset {
    struct InteriorDoodad {
        std::uint32_t doodad = 0;  ///< In the building's list.
        std::size_t modelNeed = 0;
    };
    struct GroupLiquid {
        std::size_t group = 0;
        LiquidSurface surface;
    };

    world::Building building;
    std::vector<InteriorDoodad> doodads;
    std::vector<GroupLiquid> liquids;
};

struct PlacedObject {
    std::string file;  ///< As its record spells it.
    UniqueId uniqueId{};
    Placement placement;
    world::Box storedBounds;  ///< In world space. Empty for a doodad, whose record has none.
    std::size_t need = 0;     ///< Of the asset that places it.
};

/// The doodads or the buildings of one tile, in order of id, and each id once.
class PlacedObjects {
public:
    /// Each also adds the records' files to the owner's needs.
    static PlacedObjects of(const std::vector<formats::DoodadRecord>& records, Asset& owner);
    static PlacedObjects of(const std::vector<formats::BuildingRecord>& records, formats::AdtParts parts, Asset& owner);

    const std::vector<PlacedObject>& all() const { return objects_; }
    bool lists(UniqueId id) const;

private:
    template <typename Record, typename KeyOf>
    static PlacedObjects place(const std::vector<Record>& records, Asset& owner, const KeyOf& keyOf);

    std::vector<PlacedObject> objects_;
};

}  // namespace skyproof::store
