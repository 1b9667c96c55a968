#pragma once

#include "demo/craft/canvas.hpp"
#include "demo/write/writer.hpp"

namespace skyproof::demo {

enum class Encoding { Palette, PaletteAlpha1, PaletteAlpha4, PaletteAlpha8, Dxt1, Dxt1Alpha, Dxt3, Dxt5, Raw };

enum class Mips {
    Averaged,
    Keyed,  ///< For alpha-tested pictures: each level covers as much as the first, so far trees keep their leaves.
    None,
};

Bytes encodeBlp(const Canvas& canvas, Encoding encoding, Mips mips = Mips::Averaged);

}  // namespace skyproof::demo
