// Models and buildings as assets, and the records that place them.
#pragma once

#include <skyproof/sky.hpp>

#include "formats/placements.hpp"
#include "store/liquid_asset.hpp"
#include "world/building.hpp"
#include "world/model.hpp"

namespace skyproof::store {

/// A model or building. Its first two parts are the vertices and indices, and its first needs the textures, by slot.
struct MeshAsset : Asset {
    static constexpr std::size_t kVertexPart = 0, kIndexPart = 1;

    Yards size;  ///< The longest side of its bounds.
    std::size_t textureCount = 0;
};

struct ModelAsset final : MeshAsset {
    world::Model model;
};

struct BuildingAsset final : MeshAsset {
    struct InteriorDoodad {
        std::uint32_t doodad = 0;  ///< An index into the building's doodads.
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
    std::string file;  ///< The file's name, as its record spells it.
    UniqueId uniqueId{};
    Placement placement;
    world::Box storedBounds;  ///< In world space. Empty for a doodad, whose record has none.
    std::size_t need = 0;     ///< An index into the needs of the asset that places it.
};

/// The doodads or the buildings of one tile, in order of id, and each id once.
class PlacedObjects {
public:
    /// Both overloads also add the records' files to the owner's needs.
    static PlacedObjects of(const std::vector<formats::DoodadRecord>& records, world::Rules rules, Asset& owner);
    static PlacedObjects of(const std::vector<formats::BuildingRecord>& records, Content parts, Asset& owner);

    const std::vector<PlacedObject>& all() const { return objects_; }
    bool lists(UniqueId id) const;

private:
    template <typename Record, typename KeyOf>
    static PlacedObjects place(const std::vector<Record>& records, Asset& owner, const KeyOf& keyOf);

    std::vector<PlacedObject> objects_;
};

}  // namespace skyproof::store
