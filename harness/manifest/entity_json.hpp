#pragma once

#include <vector>

#include "manifest/manifest.hpp"
#include "manifest/values.hpp"

namespace skyproof::manifest {

std::vector<WrittenEntity> entitiesFrom(const Node& node);

}  // namespace skyproof::manifest
