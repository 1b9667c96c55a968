#include "assets/source.hpp"

#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::assets {

void checkFileSize(const AssetName& name, const std::filesystem::path& place, std::uint64_t bytes) {
    if (bytes <= kMaxFileBytes) return;
    throw DataError(name.spelling(), fmt::format("its {} bytes in {} are more than the limit of {} MiB", bytes,
                                                 place.string(), kMaxFileBytes >> 20U));
}

Presence findInFirst(const Sources& sources, const AssetName& name, File* file) {
    for (const auto& source : sources) {
        if (const Presence presence = source->find(name, file); presence != Presence::Absent) return presence;
    }
    return Presence::Absent;
}

}  // namespace skyproof::assets
