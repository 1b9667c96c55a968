#pragma once

#include <vector>

#include "store/asset.hpp"
#include "streaming/uploader.hpp"

namespace skyproof::streaming {

/// An asset that is wholly on the GPU, as is all that it needs.
struct Resident {
    store::AssetPtr asset;
    std::vector<Location> parts;         ///< Parallel to `Asset::parts`.
    std::vector<const Resident*> needs;  ///< Parallel to `Asset::needs`. Never null.

    template <typename Kind>
    const Kind* as() const {
        return asset->as<Kind>();
    }
};

}  // namespace skyproof::streaming
