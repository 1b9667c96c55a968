#pragma once

#include <vector>

#include "store/asset.hpp"
#include "streaming/uploader.hpp"

namespace skyproof::streaming {

/// An asset that is wholly on the GPU, as is all that it needs, unless its upload was put off until it is drawn.
struct Resident {
    store::AssetPtr asset;
    std::vector<Location> parts;         ///< Parallel to `Asset::parts`. A frame reads them through `part`.
    std::vector<const Resident*> needs;  ///< Parallel to `Asset::needs`. Never null.
    mutable std::vector<bool> isDrawn;   ///< Parallel to `parts` if their upload was put off, and otherwise empty.

    /// Where a part lies. Asking tells the scheduler that it is drawn.
    const Location& part(std::size_t index = 0) const {
        if (!isDrawn.empty()) isDrawn[index] = true;
        return parts[index];
    }

    template <typename Kind>
    const Kind* as() const {
        return asset->as<Kind>();
    }
};

}  // namespace skyproof::streaming
