// A WMO with its groups, ready to draw. Positions are in the building's own space.
#pragma once

#include <skyproof/capture.hpp>

#include "assets/loader.hpp"
#include "formats/wmo.hpp"
#include "world/box.hpp"
#include "world/liquid_mesh.hpp"
#include "world/object_mesh.hpp"
#include "world/rules.hpp"

namespace skyproof::world {

/// How a batch's baked colour V is lit. Colours here are halved, as V is.
struct BatchLight {
    enum class Place : std::uint8_t { Indoors, Outdoors, ByVertexAlpha };
    enum class Sun : std::uint8_t { Ignored, Multiplies, Adds };

    Place place = Place::Outdoors;
    Sun sun = Sun::Multiplies;             ///< Outdoors: V, V x sun, or V + sun / 2.
    Colour indoorAmbient{0};               ///< Added to V indoors.
    Colour indoorGlow{0}, outdoorGlow{0};  ///< Added at night.
    bool isWindow = false;  ///< The outdoor light falls on it more evenly. Only the client's rules have windows.
};

struct BuildingBatch : Batch {
    BatchLight light;
    Box bounds;
};

/// A room, or a part of the outside. One whose file is absent is empty.
struct BuildingGroup {
    std::uint32_t flags = 0;  ///< The flags of formats::WmoGroup.
    Box bounds;
    /// All of the group's triangles, including those that are only for collision.
    std::uint32_t firstIndex = 0, indexCount = 0, baseVertex = 0;
    std::vector<BuildingBatch> batches;
    std::vector<formats::WmoPortalLink> links;
    std::vector<std::uint8_t> fogs;
    std::optional<LiquidMesh> liquid;
    Colour waterColour{0};  ///< What the client gives its water, if the group is indoors.

    bool isOutdoors() const {
        return (flags & (formats::WmoGroup::kExterior | formats::WmoGroup::kLitAsExterior)) != 0;
    }
};

struct BuildingDoodad : formats::WmoDoodad {
    std::vector<std::uint16_t> groups;  ///< The doodad is drawn when any of these groups is.
    bool outdoors = false;
};

struct Portal {
    std::vector<glm::vec3> corners;
    glm::vec3 normal{0};
    float offset = 0;

    float signedDistance(const glm::vec3& point) const { return glm::dot(normal, point) + offset; }
};

struct Building {
    assets::AssetName name;
    Fingerprint content{};     ///< The hash of the root and group files.
    bool lacksGroups = false;  ///< The file of some group is absent or damaged.

    ObjectMesh mesh;
    std::vector<BuildingGroup> groups;
    Box bounds;  ///< The bounds of the groups that loaded. Empty if none did.
    std::vector<Portal> portals;
    std::vector<formats::WmoFog> fogs;
    assets::AssetName skybox;

    std::vector<assets::AssetName> doodadModels;  ///< Each ends in .m2.
    std::vector<BuildingDoodad> doodads;
    std::vector<formats::WmoDoodadSet> doodadSets;

    /// The indices of the doodads that a placement shows: those of set 0, and of its own set if that exists.
    std::vector<std::uint32_t> doodadsShown(std::size_t set) const;
    /// Approximate memory use.
    std::size_t bytes() const;
};

/// Loads a root file and its groups. Returns none if the root is absent or damaged.
std::optional<Building> loadBuilding(assets::Loader& loader, const assets::AssetName& name,
                                     Rules rules = Rules::Standard);

/// Assembles a building from parsed files, with one entry of `groups` for each of the root's. Sets no name or hash.
Building makeBuilding(const formats::WmoRoot& root, std::vector<std::optional<formats::WmoGroup>> groups,
                      Rules rules = Rules::Standard);

/// Where one of a building's doodads stands in the world.
Placement placementOf(const BuildingDoodad& doodad, const Placement& building);

}  // namespace skyproof::world
