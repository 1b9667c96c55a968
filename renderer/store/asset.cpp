#include "store/asset.hpp"

namespace skyproof::store {

std::size_t Asset::memoryBytes() const {
    std::size_t bytes = sizeof(Asset) + otherBytes + needs.size() * sizeof(AssetKey);
    for (const Part& part : parts) {
        for (int level = 0; level < levelCount(part); ++level) bytes += levelBytes(part, level);
    }
    return bytes;
}

const Problem* Asset::damage() const {
    const auto found = std::ranges::find(problems, Problem::Kind::Damaged, &Problem::kind);
    return found != problems.end() ? &*found : nullptr;
}

}  // namespace skyproof::store
