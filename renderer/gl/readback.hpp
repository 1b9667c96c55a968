#pragma once

#include <algorithm>
#include <type_traits>

#include <skyproof/image.hpp>

#include "gl/objects.hpp"

namespace skyproof::gl {

/// An asynchronous readback of a texture with 4-byte texels. The CPU does not wait for the GPU until `take`.
class Readback {
public:
    /// Give the texture's own format and type, which drivers copy fastest.
    Readback(const Texture& texture, Size size, GLenum format, GLenum type);

    /// Converts each texel, and turns the picture the right way up.
    template <typename Texel, typename Convert>
    auto take(const Convert& convert) && {
        static_assert(sizeof(Texel) == kTexelBytes);
        Raster<std::invoke_result_t<Convert, Texel>> result(size_);
        const auto* from = static_cast<const Texel*>(map());
        for (int y = size_.height - 1; y >= 0; --y, from += size_.width) {
            std::transform(from, from + size_.width, &result.at(0, y), convert);
        }
        glUnmapNamedBuffer(buffer_.name());
        return result;
    }

private:
    static constexpr std::size_t kTexelBytes = 4;

    const void* map() const;

    Size size_;
    Buffer buffer_;
};

}  // namespace skyproof::gl
