// Turns a material into a draw item for the object shaders.
#pragma once

#include "frame/object_calls.hpp"
#include "world/building_light.hpp"

namespace skyproof::frame {

bool isFading(const ObjectInstance& instance);

/// Whether this is the material of a glow, a particle or a ribbon whose texture the data lacks.
bool drawsSoftStandIn(const streaming::Resident& owner, const world::Material& material);

/// Builds a draw item. `instance` supplies the placement, lighting and pose, and the material supplies the rest.
ObjectItem itemOf(const streaming::Resident& owner, const world::Material& material, ObjectInstance instance);
/// Builds a draw item from a batch's material and triangles.
ObjectItem itemOf(const streaming::Resident& owner, const world::Batch& batch, const ObjectInstance& instance);

void lightWall(ObjectInstance& instance, const world::BatchLight& light, float night);

/// The item as a shadow map draws it: from both sides, and with no texture unless that cuts holes in it.
ObjectItem casterOf(ObjectItem item);

}  // namespace skyproof::frame
