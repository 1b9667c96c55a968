#include "store/asset.hpp"

namespace skyproof::store {

std::size_t Asset::memoryBytes() const {
    std::size_t bytes = sizeof(Asset) + otherBytes + needs.size() * sizeof(AssetKey);
    for (const Part& part : parts) {
        if (const auto* texture = std::get_if<TexturePart>(&part)) {
            for (const std::span level : texture->levels) bytes += level.size();
        } else {
            bytes += std::get<BufferPart>(part).bytes.size();
        }
    }
    return bytes;
}

const Problem* Asset::damage() const {
    const auto found = std::ranges::find(problems, Problem::Kind::Damaged, &Problem::kind);
    return found != problems.end() ? &*found : nullptr;
}

}  // namespace skyproof::store
