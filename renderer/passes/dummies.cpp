#include "passes/dummies.hpp"

#include "streaming/tile_asset.hpp"

namespace skyproof::passes {

Dummies::Dummies(gl::Pools& pools) : pools_(pools), bytes_(std::size_t{16} << 10) {
    zeros = add(streaming::BufferPart{bytes_});
    pools.upload(parts_.back().first, zeros, {.size = bytes_.size()});
    texture = add(streaming::TexturePart{kCommonTextureShape});
    blendMap = add(streaming::TexturePart{streaming::kBlendMapShape});
}

Dummies::~Dummies() {
    for (const auto& [part, location] : parts_) pools_.release(part, location);
}

streaming::Location Dummies::add(streaming::Part part) {
    const streaming::Location location = pools_.allocate(part);
    parts_.emplace_back(std::move(part), location);
    return location;
}

}  // namespace skyproof::passes
