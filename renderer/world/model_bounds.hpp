// How much room a model takes. Stored bounds are often wrong in edited files, so the model itself is measured.
#pragma once

#include "world/model.hpp"

namespace skyproof::world {

/// For `Model::bounds`, of a model that has its mesh and its motion.
Box boundsOfModel(const Model& model, const formats::M2Bounds& stored);

/// For `Model::reachYards`, of a model that has its bounds.
float reachOfModel(const Model& model);

}  // namespace skyproof::world
