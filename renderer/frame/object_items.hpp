// Turns a material into what the object shaders are told.
#pragma once

#include "frame/object_calls.hpp"
#include "world/building_light.hpp"

namespace skyproof::frame {

bool isFading(const ObjectInstance& instance);

/// Whether this is the material of a glow, a particle or a ribbon whose texture the data lacks.
bool drawsSoftStandIn(const streaming::Resident& owner, const world::Material& material);

/// `instance` has its place, light and pose; the material fills in the rest.
ObjectItem itemOf(const streaming::Resident& owner, const world::Material& material, ObjectInstance instance);
/// As above, and the item also gets the batch's triangles.
ObjectItem itemOf(const streaming::Resident& owner, const world::Batch& batch, const ObjectInstance& instance);

void lightWall(ObjectInstance& instance, const world::BatchLight& light, float night);

}  // namespace skyproof::frame
