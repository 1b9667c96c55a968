// Being inside a building, and seeing into it. Points are in the building's own space.
#pragma once

#include <glm/mat4x4.hpp>

#include "world/building.hpp"
#include "world/ray.hpp"

namespace skyproof::world {

/// The group whose floor is the first thing below a point, among those whose bounds hold it.
std::optional<std::size_t> groupHolding(const Building& building, const glm::vec3& point);

/// Shortens a ray to where it first meets the group's liquid.
void traceLiquid(Ray& ray, const BuildingGroup& group);

struct InteriorFog {
    Colour colour{0};
    Yards start, end;
};

struct Interior {
    std::optional<InteriorFog> fog, underWaterFog;  ///< None where the building gives none.
    assets::AssetName skybox;                       ///< Empty unless a skybox is visible from here.
};

/// The fog and skybox of the room that holds a point, or none if no room does.
std::optional<Interior> interiorAt(const Building& building, const glm::vec3& point);

/// For each group, false if portals prove that an eye cannot see into it. It errs towards true, so drawing only these
/// gives the same picture as drawing all. `clipFromBuilding` need only be right in x, y and w.
std::vector<bool> groupsInSight(const Building& building, const glm::vec3& eye, const glm::mat4& clipFromBuilding);

}  // namespace skyproof::world
