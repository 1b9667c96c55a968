// The pieces of an asset that go to the GPU, described without GL.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include <skyproof/units.hpp>

#include "formats/dxt.hpp"

namespace skyproof::store {

/// Vertices or indices.
struct BufferPart {
    std::span<const std::byte> bytes;
    std::size_t stride = 1;

    template <typename Element>
    static BufferPart of(const std::vector<Element>& elements) {
        return {std::as_bytes(std::span(elements)), sizeof(Element)};
    }
};

/// Channels are named from a texel's lowest bits up.
enum class TexelFormat : std::uint8_t { Rgba8, Bgra4 };

/// The dimensions of a run of layers in an array texture.
struct TextureShape {
    Size size;
    int levels = 1;
    int layers = 1;
    TexelFormat format = TexelFormat::Rgba8;

    Size sizeAt(int level) const { return {std::max(1, size.width >> level), std::max(1, size.height >> level)}; }
    std::size_t texelBytes() const { return format == TexelFormat::Rgba8 ? 4 : 2; }
    std::size_t rowBytes(int level) const { return std::size_t(sizeAt(level).width) * texelBytes(); }

    friend auto operator<=>(const TextureShape&, const TextureShape&) = default;
};

struct TexturePart {
    TextureShape shape;
    /// Each level's rows, running on from one layer to the next. The last layers may be left out.
    std::vector<std::span<const std::byte>> levels;
    /// How many leading levels hold one layer of `dxt` blocks instead of texels. They are decoded as they are uploaded.
    int dxtLevels = 0;
    formats::DxtKind dxt{};
};

using Part = std::variant<BufferPart, TexturePart>;

/// A buffer counts as one level.
inline int levelCount(const Part& part) {
    const auto* texture = std::get_if<TexturePart>(&part);
    return texture != nullptr ? int(texture->levels.size()) : 1;
}

/// A level's size on the GPU, where DXT blocks have been decoded.
inline std::size_t levelBytes(const Part& part, int level) {
    const auto* texture = std::get_if<TexturePart>(&part);
    if (texture == nullptr) return std::get<BufferPart>(part).bytes.size();
    return level < texture->dxtLevels ? texture->shape.sizeAt(level).area() * texture->shape.texelBytes()
                                      : texture->levels[level].size();
}

}  // namespace skyproof::store
