#pragma once

#include "formats/blp.hpp"
#include "store/asset.hpp"

namespace skyproof::store {

/// A BLP is one part, which has every level down to 1x1 so that all textures of a size can share an array.
///
/// A file that is absent or damaged gets a stand-in of two parts: a flat colour for surfaces, and a faint, round patch
/// of that colour for particles and glows, which would pile up into white squares if they were flat.
struct TextureAsset final : Asset {
    static constexpr std::size_t kSoftPart = 1;

    std::vector<std::vector<formats::StoredLevel>> levelsOfParts;

    bool isStandIn() const { return parts.size() > kSoftPart; }
};

}  // namespace skyproof::store
