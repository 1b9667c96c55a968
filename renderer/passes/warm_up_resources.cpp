#include "passes/warm_up_resources.hpp"

#include "store/tile_asset.hpp"

namespace skyproof::passes {

WarmUpResources::WarmUpResources(gl::GpuPools& pools) : pools_(pools), bytes_(std::size_t{2} << 20) {
    zeros = addZeros();
    texture = addBlank(kCommonTextureShape);
    blendMaps = {addBlank(store::blendMapShape(formats::TerrainBlend::Painted)),
                 addBlank(store::blendMapShape(formats::TerrainBlend::Weighted))};
    addBlank({{2, 2}, 2});  // radeonsi does not tile a texture so small, and copies to it in another way.
}

WarmUpResources::~WarmUpResources() {
    for (const auto& [part, location] : parts_) pools_.release(part, location);
}

/// radeonsi chooses the shader that copies to a buffer by the write's length, and by whether it starts on a multiple of
/// 256 bytes.
streaming::Location WarmUpResources::addZeros() {
    const store::BufferPart part{bytes_};
    const streaming::Location location = add(part);
    for (std::size_t size = gl::Buffer::kBlockBytes; size <= bytes_.size(); size *= 2) {
        pools_.upload(part, location, {.size = size});
        pools_.upload(part, location, {.offset = gl::Buffer::kBlockBytes, .size = size - gl::Buffer::kBlockBytes});
    }
    return location;
}

/// Uploads one layer and then two, because a driver copies one layer and several with different shaders.
streaming::Location WarmUpResources::addBlank(const store::TextureShape& shape) {
    const store::TexturePart part{shape, std::vector(shape.levels, std::span<const std::byte>(bytes_))};
    const streaming::Location location = add(part);
    for (int level = 0; level < shape.levels; ++level) {
        const std::size_t layerBytes = shape.rowBytes(level) * shape.sizeAt(level).height;
        for (int layers = 1; layers <= std::min(shape.layers, 2); ++layers) {
            pools_.upload(part, location, {.level = level, .size = layers * layerBytes});
        }
    }
    return location;
}

streaming::Location WarmUpResources::add(store::Part part) {
    const streaming::Location location = pools_.allocate(part);
    parts_.emplace_back(std::move(part), location);
    return location;
}

}  // namespace skyproof::passes
