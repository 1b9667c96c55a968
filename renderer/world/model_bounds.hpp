// A model's bounds. Stored bounds are often wrong in edited files, so the model itself is measured.
#pragma once

#include "world/model.hpp"

namespace skyproof::world {

/// Computes `Model::bounds`. The model must have its mesh and its motion.
Box boundsOfModel(const Model& model, const formats::M2Bounds& stored);

/// Computes `Model::reachYards`. The model must have its bounds.
float reachOfModel(const Model& model);

}  // namespace skyproof::world
