#pragma once

#include "formats/m2.hpp"
#include "world/model.hpp"

namespace skyproof::world {

/// Sets the bounds and the reach of a model that has its mesh and its motions. They hold for every variation.
void measure(Model& model, const formats::M2Bounds& stored);

}  // namespace skyproof::world
