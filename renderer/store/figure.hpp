#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/capture.hpp>

#include "store/key.hpp"

namespace skyproof::store {

/// An entity, or a thing that one carries, once its ids have been looked up.
struct Figure {
    AssetKey key;      ///< A ModelKey or a BuildingKey.
    std::string file;  ///< As the entity or the table spells it. Empty for a marker.
    double scale = 1;
    float opacity = 1;
    bool isCreature = false;  ///< False for a game object, a marker and a carried thing.
    std::uint32_t point = 0;  ///< For a carried thing, the attachment id on its carrier.
    std::vector<Figure> carried;
    std::vector<AssetVersion> tables;  ///< The tables that it was looked up in.
};

/// One for each of a scene's entities. None for an entity whose table is absent, or has not arrived.
using Figures = std::vector<std::optional<Figure>>;

}  // namespace skyproof::store
