// Which assets a map uses, and where. Needs no GL.
#pragma once

#include <functional>
#include <map>

#include <skyproof/world.hpp>

#include "survey/references.hpp"

namespace skyproof::survey {

/// What is kept of an asset once it has been read.
struct AssetReading {
    std::vector<assets::AssetName> files;
    std::vector<Problem> problems;
    std::vector<AssetReference> references;
};

/// `placement` is where the asset stands, if it is placed at all.
using ReadAsset = std::function<AssetReading(const store::AssetKey& key, const std::optional<Placement>& placement)>;
AssetReading readAsset(const World& world, const store::AssetKey& key, const std::optional<Placement>& placement);

struct AssetNode {
    struct Use {
        const store::AssetKey* user = nullptr;  ///< A key of the graph. It is null for what the game loads by itself.
        std::optional<Placement> placement;
    };

    std::optional<Placement> placement;  ///< That of the first use.
    std::vector<Use> uses;
    std::vector<assets::AssetName> files;
    std::vector<Problem> problems;
};

using AssetGraph = std::map<store::AssetKey, AssetNode>;

/// A map, and which of its tiles to read. With no list, all of them are.
struct MapExtent {
    Map map;
    std::optional<std::vector<TileKey>> tiles;
};

/// Reads all that the maps refer to, breadth first and on every core. No decoded asset is kept.
AssetGraph graphOf(const World& world, const std::vector<MapExtent>& maps, const ReadAsset& read);

}  // namespace skyproof::survey
