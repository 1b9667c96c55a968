// What each kind of liquid looks like.
#pragma once

#include <vector>

#include "assets/loader.hpp"
#include "formats/tables.hpp"

namespace skyproof::world {

/// LiquidType.dbc, with an answer for every id.
class LiquidTypes {
public:
    explicit LiquidTypes(std::vector<formats::LiquidType> rows = {}) : rows_(std::move(rows)) {}

    /// The row with this id. If the table lacks it, a row with the kind and textures that the stock table would give.
    formats::LiquidType find(formats::LiquidTypeId id) const;

private:
    std::vector<formats::LiquidType> rows_;
};

/// Loads LiquidType.dbc, which may be absent.
LiquidTypes loadLiquidTypes(assets::Loader& loader);

/// The textures of a liquid's animation, in order: the first frame whether or not it exists, so that its absence can
/// be reported, and then those that follow it without a gap. None for a row that names no texture.
std::vector<assets::AssetName> liquidFrames(const assets::FileSystem& files, const formats::LiquidType& type);

/// The period of a liquid's texture animation.
inline constexpr GameTime kLiquidLoop{1.25};

}  // namespace skyproof::world
