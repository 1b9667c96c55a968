// What an asset refers to, and from where in the world.
#pragma once

#include "store/asset.hpp"

namespace skyproof::survey {

struct AssetReference {
    store::AssetKey key;
    std::optional<Placement> placement;  ///< Where the asset is used. None if it applies to a whole map.
};

/// Each use that an asset makes of another: one for every placement of a model, and one for each texture and each model
/// of clutter. `placement` is where the asset itself stands, if it is a model or a building.
std::vector<AssetReference> referencesOf(const store::Asset& asset, const std::optional<Placement>& placement);

/// The skyboxes that `asset`, which is the light tables or the settings, names for a map.
std::vector<AssetReference> skyboxesOf(const store::Asset& asset, const Map& map, const formats::Wdt* wdt);

}  // namespace skyproof::survey
