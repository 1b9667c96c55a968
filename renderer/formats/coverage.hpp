// The encodings of a chunk's alpha and shadow maps. Each function reads from the start of its window.
#pragma once

#include "formats/adt.hpp"

namespace skyproof::formats {

Coverage decodeFourBitAlpha(const Reader& stored);
Coverage decodeEightBitAlpha(const Reader& stored);
Coverage decodeRunLengthAlpha(const Reader& stored);
Coverage decodeShadow(const Reader& stored);

/// The edge rule of older maps, in which only 63 x 63 values count: the last column and row repeat those before.
void repeatEdges(Coverage& coverage);

}  // namespace skyproof::formats
