// GroundEffectTexture.dbc and GroundEffectDoodad.dbc, joined up.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <skyproof/capture.hpp>

#include "assets/loader.hpp"
#include "formats/adt.hpp"

namespace skyproof::world {

struct ClutterModel {
    assets::AssetName name;
    bool leans = false;  ///< Tilts with the ground's slope. Otherwise it stands upright.
    bool ignoresTint = false;
};

/// What grows where a layer of the ground is strongest.
struct GroundEffect {
    /// Indices into `GroundEffects::models`, each about as often as its weight says. An empty slot grows nothing.
    std::array<std::optional<std::uint16_t>, 16> slots;
    int piecesPerPick = 8;
};

/// The rows that one tile uses.
struct GroundEffects {
    std::map<std::uint32_t, GroundEffect> rows;
    std::vector<ClutterModel> models;
    std::vector<AssetVersion> tables;
};

/// Spreads four ids over sixteen slots by their weights, as the client does.
std::array<std::uint32_t, 16> spreadByWeight(const std::array<std::uint32_t, 4>& ids,
                                             const std::array<std::uint32_t, 4>& weights);

/// Data without GroundEffectTexture.dbc has no clutter. Throws DataError for a damaged table.
GroundEffects loadGroundEffects(assets::Loader& loader, const formats::Adt& adt);

}  // namespace skyproof::world
