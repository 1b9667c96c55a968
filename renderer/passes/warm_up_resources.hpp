#pragma once

#include <array>

#include "gl/pools.hpp"

namespace skyproof::passes {

/// The shape of most of the game's textures.
inline constexpr store::TextureShape kCommonTextureShape{{256, 256}, 9};

/// Blank parts in the pools, for passes to warm up with while nothing else is there. Uploading them warms up the
/// shaders with which a driver copies. They are released with this object.
class WarmUpResources {
public:
    explicit WarmUpResources(gl::GpuPools& pools);
    WarmUpResources(const WarmUpResources&) = delete;
    WarmUpResources& operator=(const WarmUpResources&) = delete;
    ~WarmUpResources();

    streaming::Location zeros;                     ///< 2 MiB at the start of a buffer, to read as vertices or indices.
    streaming::Location texture;                   ///< Has every mip level, like a model's or the ground's.
    std::array<streaming::Location, 2> blendMaps;  ///< One of each format.

private:
    streaming::Location addZeros();
    streaming::Location addBlank(const store::TextureShape& shape);
    streaming::Location add(store::Part part);

    gl::GpuPools& pools_;
    std::vector<std::byte> bytes_;
    std::vector<std::pair<store::Part, streaming::Location>> parts_;
};

}  // namespace skyproof::passes
