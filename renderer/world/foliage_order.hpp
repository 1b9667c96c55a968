// Foliage has heavy overdraw, which drawing front to back lets the depth test reject. So an alpha-keyed batch keeps its
// triangles in several orders, one for each side that it may be seen from.
#pragma once

#include "world/model.hpp"

namespace skyproof::world {

/// Appends the other orders to the model's indices, and notes them in its batches.
void addFoliageOrders(Model& model);

/// The first index of the batch's order that is most nearly front to back, for an eye in that model-space direction.
std::uint32_t firstIndexSeenFrom(const ModelBatch& batch, const glm::vec3& towardEye);

}  // namespace skyproof::world
