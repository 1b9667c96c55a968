#include "passes/warm_up_resources.hpp"

#include "store/tile_asset.hpp"

namespace skyproof::passes {

WarmUpResources::WarmUpResources(gl::GpuPools& pools) : pools_(pools), bytes_(std::size_t{16} << 10) {
    zeros = add(store::BufferPart{bytes_});
    pools.upload(parts_.back().first, zeros, {.size = bytes_.size()});
    texture = add(store::TexturePart{kCommonTextureShape});
    blendMap = add(store::TexturePart{store::kBlendMapShape});
}

WarmUpResources::~WarmUpResources() {
    for (const auto& [part, location] : parts_) pools_.release(part, location);
}

streaming::Location WarmUpResources::add(store::Part part) {
    const streaming::Location location = pools_.allocate(part);
    parts_.emplace_back(std::move(part), location);
    return location;
}

}  // namespace skyproof::passes
