// The block compressor is our own because a library's output may change with its version, and ours must not.
#include "demo/write/blp.hpp"

#include <functional>
#include <span>

namespace skyproof::demo {
namespace {

constexpr float kAlphaKey = 224.0F / 255;

Canvas halved(const Canvas& canvas) {
    const auto [width, height] = canvas.size;
    Canvas half({std::max(1, width / 2), std::max(1, height / 2)});
    for (int y = 0; y < half.size.height; ++y) {
        for (int x = 0; x < half.size.width; ++x) {
            vec4 sum{};
            for (int corner = 0; corner < 4; ++corner) {
                sum += canvas.at((2 * x + corner % 2) % width, (2 * y + corner / 2) % height);
            }
            half.at(x, y) = sum / 4.0F;
        }
    }
    return half;
}

/// Scales alpha until `coverage` of the texels pass the key.
void keepCoverage(Canvas& level, float coverage) {
    std::vector<float> alphas;
    alphas.reserve(level.pixels.size());
    for (const vec4& texel : level.pixels) alphas.push_back(texel.a);
    const auto last = alphas.begin() + floorToInt(coverage * float(alphas.size() - 1));
    std::nth_element(alphas.begin(), last, alphas.end(), std::greater());
    // Filtering erodes a shape whose key is this near to 1, so the last texel must pass with room to spare.
    const float scale = 1.12F * kAlphaKey / std::clamp(*last, 0.05F, 0.5F);
    for (vec4& texel : level.pixels) texel.a = saturate(texel.a * scale);
}

std::vector<Canvas> mipLevels(const Canvas& canvas, Mips mips) {
    std::vector<Canvas> levels{canvas};
    while (mips != Mips::None && levels.back().size.area() > 1) levels.push_back(halved(levels.back()));
    if (mips == Mips::Keyed) {
        const float coverage = levels.back().pixels[0].a;
        for (Canvas& level : levels) keepCoverage(level, coverage);
    }
    return levels;
}

/// Appends values of `bits` bits each, the first in the lowest bits of a byte.
void putPacked(Writer& out, std::span<const u8> values, unsigned bits) {
    u32 pending = 0, filled = 0;
    for (const u8 value : values) {
        pending |= u32(value) << filled;
        for (filled += bits; filled >= 8; filled -= 8, pending >>= 8U) out.put(u8(pending));
    }
    if (filled > 0) out.put(u8(pending));
}

void putAlphaPlane(Writer& out, std::span<const vec4> texels, unsigned bits) {
    std::vector<u8> alphas;
    alphas.reserve(texels.size());
    for (const vec4& texel : texels) alphas.push_back(toByte(texel.a) >> (8 - bits));
    putPacked(out, alphas, bits);
}

u8 nearestOf(std::span<const Colour> choices, Colour colour) {
    std::size_t best = 0;
    float least = 1e9F;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const float distance = glm::dot(choices[i] - colour, choices[i] - colour);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return u8(best);
}

/// Builds a palette greedily: each new colour is the texel that is farthest from the colours so far.
std::vector<Colour> paletteOf(const Canvas& canvas) {
    std::vector<Colour> palette;
    std::vector<float> errors(canvas.pixels.size(), 1e9F);
    while (palette.size() < 256) {
        palette.emplace_back(canvas.pixels[std::max_element(errors.begin(), errors.end()) - errors.begin()]);
        for (std::size_t i = 0; i < errors.size(); ++i) {
            const vec3 error = vec3(canvas.pixels[i]) - palette.back();
            errors[i] = std::min(errors[i], glm::dot(error, error));
        }
    }
    return palette;
}

using Block = std::array<vec4, 16>;

u16 to565(Colour colour) {
    const auto steps = [](float value, float most) { return floorToInt(saturate(value) * most + 0.5F); };
    return u16(steps(colour.r, 31) << 11 | steps(colour.g, 63) << 5 | steps(colour.b, 31));
}

Colour from565(u16 packed) {
    return vec3(packed >> 11, packed >> 5 & 63, packed & 31) / vec3(31, 63, 31);
}

void putColourBlock(Writer& out, const Block& block, bool cutOut) {
    const auto brightness = [](const vec4& texel) { return texel.r + 2 * texel.g + texel.b; };
    const auto [dark, bright] = std::ranges::minmax_element(block, {}, brightness);
    u16 first = to565(blend(*bright, *dark, 0.08F)), second = to565(blend(*dark, *bright, 0.08F));
    if ((first > second) == cutOut) std::swap(first, second);  // Their order tells whether index 3 is transparent.
    const Colour a = from565(first), b = from565(second);
    const bool four = first > second;
    const std::array choices{a, b, blend(a, b, four ? 1.0F / 3 : 0.5F), blend(a, b, 2.0F / 3)};
    std::array<u8, 16> indices{};
    for (std::size_t i = 0; i < block.size(); ++i) {
        indices[i] = cutOut && block[i].a < 0.5F ? 3 : nearestOf(std::span(choices).first(four ? 4 : 3), block[i]);
    }
    out.put(first, second);
    putPacked(out, indices, 2);
}

void putInterpolatedAlpha(Writer& out, const Block& block) {
    const auto [low, high] = std::ranges::minmax(block, {}, [](const vec4& texel) { return texel.a; });
    const int first = toByte(high.a), second = toByte(low.a), range = std::max(1, first - second);
    std::array<u8, 16> indices{};
    for (std::size_t i = 0; i < block.size(); ++i) {
        const int step = ((first - toByte(block[i].a)) * 7 + range / 2) / range;
        indices[i] = step == 0 ? 0 : step == 7 ? 1 : step + 1;
    }
    out.put(u8(first), u8(second));
    putPacked(out, indices, 3);
}

void putBlocks(Writer& out, const Canvas& level, Encoding encoding) {
    const auto [width, height] = level.size;
    for (int top = 0; top < height; top += 4) {
        for (int left = 0; left < width; left += 4) {
            Block block;
            for (int i = 0; i < 16; ++i) block[i] = level.at((left + i % 4) % width, (top + i / 4) % height);
            if (encoding == Encoding::Dxt3) putAlphaPlane(out, block, 4);
            if (encoding == Encoding::Dxt5) putInterpolatedAlpha(out, block);
            putColourBlock(out, block, encoding == Encoding::Dxt1Alpha);
        }
    }
}

enum class Storage : u8 { Indices = 1, Blocks, Texels };

/// The three bytes of the header that identify an encoding.
struct Layout {
    Storage storage;
    u8 alphaBits, blockKind;
};

Layout layoutOf(Encoding encoding) {
    switch (encoding) {
        case Encoding::Palette: return {Storage::Indices, 0, 8};
        case Encoding::PaletteAlpha1: return {Storage::Indices, 1, 8};
        case Encoding::PaletteAlpha4: return {Storage::Indices, 4, 8};
        case Encoding::PaletteAlpha8: return {Storage::Indices, 8, 8};
        case Encoding::Dxt1: return {Storage::Blocks, 0, 0};
        case Encoding::Dxt1Alpha: return {Storage::Blocks, 1, 0};
        case Encoding::Dxt3: return {Storage::Blocks, 8, 1};
        case Encoding::Dxt5: return {Storage::Blocks, 8, 7};
        case Encoding::Raw: break;
    }
    return {Storage::Texels, 8, 2};
}

}  // namespace

Bytes encodeBlp(const Canvas& canvas, Encoding encoding, Mips mips) {
    constexpr u32 kOffsets = 20, kSizes = 84;
    const Layout layout = layoutOf(encoding);
    const auto palette = layout.storage == Storage::Indices ? paletteOf(canvas) : std::vector<Colour>(256);
    Writer out = Writer::of(std::string_view("BLP2"), 1, layout, u8(mips != Mips::None), canvas.size);
    out.zeros(128);
    for (const Colour& colour : palette) out.put(bgra({colour, 0}));

    u32 slot = 0;
    for (const Canvas& level : mipLevels(canvas, mips)) {
        const u32 start = out.size();
        if (layout.storage == Storage::Blocks) {
            putBlocks(out, level, encoding);
        } else if (layout.storage == Storage::Indices) {
            for (const vec4& texel : level.pixels) out.put(nearestOf(palette, texel));
            putAlphaPlane(out, level.pixels, layout.alphaBits);
        } else {
            for (const vec4& texel : level.pixels) out.put(bgra(texel));
        }
        out.patch(kOffsets + slot, start);
        out.patch(kSizes + slot, out.size() - start);
        slot += 4;
    }
    return out.bytes();
}

}  // namespace skyproof::demo
