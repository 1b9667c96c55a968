// The files that describe a whole map: its list of tiles (WDT) and its horizon (WDL).
#pragma once

#include <functional>
#include <span>

#include "demo/write/adt.hpp"

namespace skyproof::demo {

Bytes encodeWdt(std::span<const TileKey> tiles, TileFormat format);
/// For a map that is one building.
Bytes encodeWdt(const Placement& building);

Bytes encodeWdl(std::span<const TileKey> tiles, const std::function<float(vec2)>& heightAt);

}  // namespace skyproof::demo
