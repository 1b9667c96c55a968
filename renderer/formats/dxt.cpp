#include "formats/dxt.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace skyproof::formats {
namespace {

/// Texels are handled as words, with red in the low byte and alpha in the high one.
constexpr std::uint32_t kOpaqueTexel = 0xFF000000;

constexpr bool hasAlphaHalf(DxtKind kind) {
    return kind == DxtKind::Dxt3 || kind == DxtKind::Dxt5;
}

std::uint64_t blockHalf(const std::byte* bytes) {
    std::uint64_t half = 0;
    std::memcpy(&half, bytes, sizeof half);
    return half;
}

struct EndColour {
    explicit EndColour(std::uint32_t rgb565) : r(rgb565 >> 11U), g(rgb565 >> 5U & 63U), b(rgb565 & 31U) {
        r = r << 3U | r >> 2U;
        g = g << 2U | g >> 4U;
        b = b << 3U | b >> 2U;
    }
    std::uint32_t r, g, b;
};

template <unsigned A, unsigned B>
std::uint32_t mixEnds(EndColour a, EndColour b) {
    return (A * a.r + B * b.r) / (A + B) | (A * a.g + B * b.g) / (A + B) << 8U | (A * a.b + B * b.b) / (A + B) << 16U;
}

template <DxtKind Kind>
std::array<std::uint32_t, 4> blockColours(std::uint64_t half) {
    const auto first = std::uint16_t(half), second = std::uint16_t(half >> 16U);
    const EndColour a(first), b(second);
    constexpr std::uint32_t kAlpha = hasAlphaHalf(Kind) ? 0 : kOpaqueTexel;
    const std::uint32_t from = mixEnds<1, 0>(a, b) | kAlpha, to = mixEnds<0, 1>(a, b) | kAlpha;
    if (!hasAlphaHalf(Kind) && first <= second) {
        return {from, to, mixEnds<1, 1>(a, b) | kAlpha, Kind == DxtKind::Dxt1 ? 0 : kAlpha};
    }
    return {from, to, mixEnds<2, 1>(a, b) | kAlpha, mixEnds<1, 2>(a, b) | kAlpha};
}

std::array<std::uint32_t, 8> blockAlphas(std::uint64_t half) {
    const auto a = std::uint32_t(half & 255U), b = std::uint32_t(half >> 8U & 255U);
    std::array<std::uint32_t, 8> alphas{a, b, 0, 0, 0, 0, 0, 255};
    if (a > b) {
        for (unsigned k = 2; k < 8; ++k) alphas[k] = ((8 - k) * a + (k - 1) * b) / 7;
    } else {
        for (unsigned k = 2; k < 6; ++k) alphas[k] = ((6 - k) * a + (k - 1) * b) / 5;
    }
    return alphas;
}

/// Writes four rows of four texels, `stride` apart.
template <DxtKind Kind>
void decodeBlock(const std::byte* block, Rgba8* texels, std::size_t stride) {
    const std::uint64_t alphaHalf = blockHalf(block), colourHalf = blockHalf(block + (hasAlphaHalf(Kind) ? 8 : 0));
    const std::array colours = blockColours<Kind>(colourHalf);
    std::array<std::uint32_t, 8> alphas{};
    if constexpr (Kind == DxtKind::Dxt5) alphas = blockAlphas(alphaHalf);

    const auto put = [&](unsigned i) {
        std::uint32_t texel = colours[colourHalf >> (32 + 2 * i) & 3U];
        if constexpr (Kind == DxtKind::Dxt3) texel |= std::uint32_t(alphaHalf >> (4 * i) & 15U) * 17U << 24U;
        if constexpr (Kind == DxtKind::Dxt5) texel |= alphas[alphaHalf >> (16 + 3 * i) & 7U] << 24U;
        std::memcpy(static_cast<void*>(texels + i / 4 * stride + i % 4), &texel, sizeof texel);
    };
#pragma GCC unroll 16
    for (unsigned i = 0; i < 16; ++i) put(i);
}

template <DxtKind Kind>
[[gnu::flatten]] void decodeBlocks(Size size, const std::byte* block, std::span<Rgba8> texels) {
    const auto at = [&](int x, int y) { return &texels[std::size_t(y) * std::size_t(size.width) + std::size_t(x)]; };
    for (int y = 0; y < size.height; y += 4) {
        for (int x = 0; x < size.width; x += 4, block += hasAlphaHalf(Kind) ? 16 : 8) {
            const int columns = std::min(4, size.width - x), rows = std::min(4, size.height - y);
            if (columns == 4 && rows == 4) {
                decodeBlock<Kind>(block, at(x, y), std::size_t(size.width));
                continue;
            }
            std::array<Rgba8, 16> whole;
            decodeBlock<Kind>(block, whole.data(), 4);
            for (int row = 0; row < rows; ++row) std::copy_n(whole.begin() + 4 * row, columns, at(x, y + row));
        }
    }
}

}  // namespace

std::size_t dxtBytes(DxtKind kind, Size size) {
    return Size{(size.width + 3) / 4, (size.height + 3) / 4}.area() * (hasAlphaHalf(kind) ? 16 : 8);
}

void decodeDxt(DxtKind kind, Size size, std::span<const std::byte> blocks, std::span<Rgba8> texels) {
    switch (kind) {
        case DxtKind::Dxt1Opaque: return decodeBlocks<DxtKind::Dxt1Opaque>(size, blocks.data(), texels);
        case DxtKind::Dxt1: return decodeBlocks<DxtKind::Dxt1>(size, blocks.data(), texels);
        case DxtKind::Dxt3: return decodeBlocks<DxtKind::Dxt3>(size, blocks.data(), texels);
        case DxtKind::Dxt5: break;
    }
    return decodeBlocks<DxtKind::Dxt5>(size, blocks.data(), texels);
}

}  // namespace skyproof::formats
