// The pieces of an asset that go to the GPU, described without GL.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include <skyproof/units.hpp>

namespace skyproof::streaming {

/// Vertices or indices.
struct BufferPart {
    std::span<const std::byte> bytes;
    std::size_t stride = 1;

    template <typename Element>
    static BufferPart of(const std::vector<Element>& elements) {
        return {std::as_bytes(std::span(elements)), sizeof(Element)};
    }
};

/// The room that some RGBA8 pictures take in an array texture.
struct TextureShape {
    static constexpr std::size_t kTexelBytes = 4;

    Size size;
    int levels = 1;
    int layers = 1;

    Size sizeAt(int level) const { return {std::max(1, size.width >> level), std::max(1, size.height >> level)}; }
    std::size_t rowBytes(int level) const { return std::size_t(sizeAt(level).width) * kTexelBytes; }

    friend auto operator<=>(const TextureShape&, const TextureShape&) = default;
};

struct TexturePart {
    TextureShape shape;
    /// Each level's rows, running on from one layer to the next. The last layers may be left out.
    std::vector<std::span<const std::byte>> levels;
};

using Part = std::variant<BufferPart, TexturePart>;

/// A buffer counts as one level.
inline int levelCount(const Part& part) {
    const auto* texture = std::get_if<TexturePart>(&part);
    return texture != nullptr ? int(texture->levels.size()) : 1;
}

inline std::size_t levelBytes(const Part& part, int level) {
    const auto* texture = std::get_if<TexturePart>(&part);
    return (texture != nullptr ? texture->levels[level] : std::get<BufferPart>(part).bytes).size();
}

/// One of the buffers or array textures that the pools are made of.
enum class PageId : std::uint32_t { None };

/// Where a part lies on the GPU. It depends on what was loaded before, so it must never decide an order.
struct Location {
    PageId page = PageId::None;  ///< None for an empty part.
    std::uint32_t first = 0;     ///< The part's first vertex, index or layer in that page.
};

/// A run of a part's bytes. In a texture it is whole rows of one level.
struct Slice {
    int level = 0;
    std::size_t offset = 0, size = 0;
};

/// The GPU's memory, as the scheduler sees it.
class Uploader {
public:
    virtual ~Uploader() = default;

    virtual Location allocate(const Part& part) = 0;
    virtual void upload(const Part& part, Location location, Slice slice) = 0;
    virtual void release(const Part& part, Location location) = 0;
};

}  // namespace skyproof::streaming
