#include "streaming/asset.hpp"

namespace skyproof::streaming {

std::size_t Asset::memoryBytes() const {
    std::size_t bytes = sizeof(Asset) + otherBytes + needs.size() * sizeof(AssetKey);
    for (const Part& part : parts) {
        for (int level = 0; level < levelCount(part); ++level) bytes += levelBytes(part, level);
    }
    return bytes;
}

AssetPtr absent(const assets::AssetName& name) {
    auto asset = std::make_shared<Asset>();
    asset->version.name = name.spelling();
    asset->missing = {name.spelling()};
    return asset;
}

}  // namespace skyproof::streaming
