// MCNK: one of a tile's 256 chunks of ground.
#pragma once

#include "formats/adt.hpp"

namespace skyproof::formats {

// Each function takes a reader that starts at the MCNK's tag. Sub-chunks are found by the header's offsets, as the
// game finds them, because their own sizes are wrong in stock files.

/// Reads the heights, the holes and the area id.
void readChunkHeights(const Reader& mcnk, TerrainChunk& chunk);
/// Reads the normals, the vertex colours, the layers and the shadow.
void readChunkPaint(const Reader& mcnk, std::optional<TerrainBlend> blend, std::size_t textureCount,
                    TerrainChunk& chunk);
/// The liquids that the chunk holds in the older form, MCLQ.
std::vector<LiquidPatch> readChunkLiquids(const Reader& mcnk);

}  // namespace skyproof::formats
