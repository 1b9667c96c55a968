// The light that is baked into a building, and how the outdoor light joins it.
#pragma once

#include "world/building.hpp"

namespace skyproof::world {

/// A group's colour at each vertex, halved, and faded towards the outdoor light near doors. `building` must have its
/// portals and its groups' flags.
std::vector<glm::u8vec4> bakedColours(const formats::WmoRoot& root, const formats::WmoGroup& group,
                                      const Building& building, const std::vector<formats::WmoPortalLink>& links,
                                      Rules rules = Rules::Standard);

BatchLight batchLight(const formats::WmoRoot& root, const formats::WmoGroup& group, std::size_t batch);

/// What lights a doodad or a creature in a room, in place of the outdoor light.
struct RoomLight {
    Colour ambient{0}, direct{0};
};

RoomLight roomLightOf(const BuildingDoodad& doodad);
/// The light that the client takes from the floor under a creature, or none if the point is in no room.
std::optional<RoomLight> floorLightAt(const Building& building, const glm::vec3& point);

}  // namespace skyproof::world
