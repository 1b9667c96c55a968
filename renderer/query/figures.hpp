#pragma once

#include <skyproof/scene.hpp>

#include "query/lookup.hpp"
#include "store/figure.hpp"

namespace skyproof::query {

/// Looks up what each entity is made of. Empty if the scene hides entities. Throws DataError for an id that its table
/// lacks.
store::Figures figuresOf(Lookup& lookup, const Scene& scene);

}  // namespace skyproof::query
