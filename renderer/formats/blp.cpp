#include "formats/blp.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "formats/dxt.hpp"
#include "formats/validation.hpp"

namespace skyproof::formats {
namespace {

enum class BlpEncoding : std::uint8_t { Palette = 1, Dxt = 2, Raw = 3 };

struct BlpColour {
    std::uint8_t b, g, r, a;
};

struct BlpHeader {
    std::array<char, 4> signature;
    std::uint32_t type;
    BlpEncoding encoding;
    std::uint8_t alphaBits;
    std::uint8_t dxtCode;
    std::uint8_t hasLevels;
    std::uint32_t width, height;
    std::array<std::uint32_t, 16> offsets, sizes;
};
static_assert(sizeof(BlpHeader) == 148);

BlpHeader readBlpHeader(const Reader& file) {
    const std::string signature = file.slice(0, 4, "signature").string(0);
    if (signature == "BLP0" || signature == "BLP1") file.fail("this is a " + signature + " texture; 3.3.5a uses BLP2");
    if (signature != "BLP2") file.fail("not a texture: it does not start with BLP2");
    const auto header = file.slice(0, sizeof(BlpHeader), "header").at<BlpHeader>(0);
    if (header.type != 1) file.from(4).fail(fmt::format("its type is {}, and 3.3.5a uses only 1", header.type));
    if (std::min(header.width, header.height) == 0 || std::max(header.width, header.height) > kMaxTextureSide) {
        file.from(12).fail(
            fmt::format("its size is {}x{}; a side must be 1 to {}", header.width, header.height, kMaxTextureSide));
    }
    return header;
}

DxtKind dxtKindOf(const Reader& file, const BlpHeader& header) {
    switch (header.dxtCode) {
        case 0: return header.alphaBits == 0 ? DxtKind::Dxt1Opaque : DxtKind::Dxt1;
        case 1: return DxtKind::Dxt3;
        case 7: return DxtKind::Dxt5;
        case 11: refuseLaterExpansion(file.from(10), "a BC5 texture");
        default: break;
    }
    file.from(10).repair(fmt::format("the kind of DXT is {}, not 0, 1 or 7", header.dxtCode),
                         "it is told from the depth of the alpha");
    return header.alphaBits == 0 ? DxtKind::Dxt1Opaque : header.alphaBits == 1 ? DxtKind::Dxt1 : DxtKind::Dxt3;
}

/// Copies a DXT level's blocks. Some tools size a level by its texels, which is too short when a side is thinner than a
/// block. The largest level cannot be rebuilt from a larger one, so its blocks are repeated.
StoredLevel dxtLevel(const Reader& stored, DxtKind kind, Size size, bool isLargest) {
    const std::size_t needed = dxtBytes(kind, size), blockBytes = dxtBytes(kind, {1, 1});
    const std::size_t whole = stored.size() / blockBytes * blockBytes;
    if (!isLargest || whole >= needed || whole == 0 || std::min(size.width, size.height) >= 4) {
        const std::span blocks = stored.slice(0, needed, "level").bytes();
        return {size, Bytes(blocks.begin(), blocks.end()), kind};
    }
    stored.repair("a narrow texture has too few blocks", "those that it has are repeated");
    Bytes repeated(needed);
    for (std::size_t i = 0; i < needed; ++i) repeated[i] = stored.bytes()[i % whole];
    return {size, std::move(repeated), kind};
}

template <unsigned Bits>
void applyAlphaPlane(Reader& stored, std::span<Rgba8> texels) {
    const std::span plane = stored.take((texels.size() * Bits + 7) / 8, "alpha plane").bytes();
    constexpr unsigned kTop = (1U << Bits) - 1;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i].a = std::uint8_t((unsigned(plane[i * Bits / 8]) >> (i * Bits % 8) & kTop) * (255 / kTop));
    }
}

Raster<Rgba8> paletteLevel(const Reader& file, Reader stored, const BlpHeader& header, Size size) {
    const std::span indices = stored.take(size.area(), "level").bytes();
    std::array<Rgba8, 256> palette;
    std::ranges::transform(file.array<BlpColour>(sizeof(BlpHeader), 256, "palette"), palette.begin(),
                           [](BlpColour c) { return Rgba8{c.r, c.g, c.b, 255}; });
    Raster<Rgba8> level(size);
    std::ranges::transform(indices, level.pixels.begin(), [&](std::byte index) { return palette[std::size_t(index)]; });
    switch (header.alphaBits) {
        case 0: break;
        case 1: applyAlphaPlane<1>(stored, level.pixels); break;
        case 4: applyAlphaPlane<4>(stored, level.pixels); break;
        case 8: applyAlphaPlane<8>(stored, level.pixels); break;
        default:
            file.from(9).repair(fmt::format("the alpha plane has {} bits, not 0, 1, 4 or 8", header.alphaBits),
                                "the level is opaque");
    }
    return level;
}

Raster<Rgba8> rawLevel(const Reader& stored, Size size) {
    Raster<Rgba8> level;
    level.size = size;
    level.pixels = stored.array<Rgba8>(0, std::uint32_t(size.area()), "level");
    for (Rgba8& texel : level.pixels) std::swap(texel.r, texel.b);
    return level;
}

StoredLevel blpLevel(const Reader& file, const BlpHeader& header, std::size_t index) {
    const Size size{std::max(1, int(header.width >> index)), std::max(1, int(header.height >> index))};
    // The game ignores the stated sizes. They are honoured here for all but the largest level, since reading past one
    // would take the next level's bytes.
    const Reader stored = index == 0 ? file.from(header.offsets[0], "level")
                                     : file.slice(header.offsets[index], header.sizes[index], "level");
    switch (header.encoding) {
        case BlpEncoding::Palette: return StoredLevel::of(paletteLevel(file, stored, header, size));
        case BlpEncoding::Dxt: return dxtLevel(stored, dxtKindOf(file, header), size, index == 0);
        case BlpEncoding::Raw: return StoredLevel::of(rawLevel(stored, size));
    }
    file.from(8).fail(fmt::format("unknown encoding {}", int(header.encoding)));
}

}  // namespace

StoredLevel StoredLevel::of(const Raster<Rgba8>& texels) {
    const std::span bytes = std::as_bytes(std::span(texels.pixels));
    return {texels.size, Bytes(bytes.begin(), bytes.end())};
}

Raster<Rgba8> StoredLevel::decoded() const {
    Raster<Rgba8> texels(size);
    if (dxt) {
        decodeDxt(*dxt, size, bytes, texels.pixels);
    } else {
        std::ranges::copy(bytes, std::as_writable_bytes(std::span(texels.pixels)).begin());
    }
    return texels;
}

std::vector<StoredLevel> readBlp(const Reader& file) {
    const BlpHeader header = readBlpHeader(file);
    const std::size_t chain = header.hasLevels != 0 ? std::bit_width(std::max(header.width, header.height)) : 1;
    if (header.offsets[0] == 0) file.from(20).fail("the texture has no levels");

    std::vector<StoredLevel> levels;
    levels.push_back(blpLevel(file, header, 0));
    for (std::size_t i = 1; i < chain && header.offsets[i] != 0 && header.sizes[i] != 0; ++i) {
        const auto readLevel = [&] { levels.push_back(blpLevel(file, header, i)); };
        if (!file.salvage("it and the smaller levels are rebuilt from the level above", readLevel)) break;
    }
    return levels;
}

Texture parseBlp(const Reader& file) {
    Texture texture;
    for (const StoredLevel& level : readBlp(file)) texture.levels.push_back(level.decoded());
    return texture;
}

}  // namespace skyproof::formats
