#include "manifest/manifest.hpp"

#include <algorithm>

#include "compare/picture_file.hpp"
#include "manifest/load.hpp"

namespace skyproof::manifest {

compare::Selection Area::load() const {
    return {region, mask.empty() ? std::nullopt : std::optional(compare::readMask(mask))};
}

compare::Reference Reference::load() const {
    return {.image = image.empty() ? std::nullopt : std::optional(compare::readPicture(image)),
            .selection = area.load(),
            .landmarks = landmarksFile.empty() ? landmarks : loadLandmarks(landmarksFile)};
}

bool isValidName(std::string_view name) {
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '_' ||
               c == '-';
    };
    return !name.empty() && name.size() <= kMaxNameLength && name.front() != '.' && std::ranges::all_of(name, allowed);
}

}  // namespace skyproof::manifest
