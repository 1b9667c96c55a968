// Where to stand to see something. Each place is tested with rays, as `probe` would test it. Needs no GL.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/world.hpp>

#include "survey/subjects.hpp"
#include "world/building.hpp"

namespace skyproof::survey {

/// A camera position and pose, rounded to tenths so that a manifest can hold exactly what was tested.
struct Viewpoint {
    SubjectKind kind = SubjectKind::Ground;
    WorldPoint eye;
    Pose pose;
    std::set<TileKey> tilesSeen;  ///< The tiles whose ground or liquid is certainly visible.
};

/// An eye above the ground and the water, outside every object, with a clear view of the subject and of `mustSee`.
/// The search starts from the side that `bearing` looks from.
std::optional<Viewpoint> viewpointOn(const World& world, const Map& map, const Subject& subject, Degrees bearing,
                                     std::optional<TileKey> mustSee = {});

/// Viewpoints above the floors within `bounds`, each facing along its longest clear line. Enclosed places with long
/// lines come first. The search tries a grid of `samples` by `samples` places.
std::vector<Viewpoint> viewpointsWithin(const World& world, const Map& map, const world::Box& bounds, int samples);

/// The best viewpoint in one of a building's largest rooms, dry and clear of furniture. None if it has no rooms.
std::optional<Viewpoint> viewpointIndoors(const World& world, const Map& map, const world::Building& building,
                                          const Placement& placement);

}  // namespace skyproof::survey
