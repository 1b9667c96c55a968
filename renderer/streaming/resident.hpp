#pragma once

#include <vector>

#include "store/asset.hpp"
#include "streaming/uploader.hpp"

namespace skyproof::streaming {

/// An asset that is wholly on the GPU, as is all that it needs.
struct Resident {
    store::AssetPtr asset;
    std::vector<Location> parts;         ///< In the order of the asset's.
    std::vector<const Resident*> needs;  ///< Likewise. None is null.

    template <typename Kind>
    const Kind* as() const {
        return asset->as<Kind>();
    }
};

}  // namespace skyproof::streaming
