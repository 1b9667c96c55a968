#include "manifest/manifest.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "manifest/load.hpp"

namespace skyproof::manifest {

double Path::framesTo(const WorldPoint& eye) const {
    double yards = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        yards += glm::length((i + 1 < points.size() ? points[i + 1].position : eye) - points[i].position);
    }
    return std::ceil(yards * fps / yardsPerSecond);
}

compare::Selection Area::load() const {
    return {region, mask.empty() ? std::nullopt : std::optional(compare::readMask(mask))};
}

bool Reference::isAbsent() const {
    return !image.empty() && !files::isFile(image);
}

compare::Reference Reference::load() const {
    return {.image = image.empty() ? std::nullopt : std::optional(compare::readPicture(image)),
            .selection = area.load(),
            .landmarks = landmarksFile.empty() ? landmarks : loadLandmarks(landmarksFile)};
}

bool Checkpoint::isTimedUnder(const NamedBudget& budget) const {
    return budgets.empty() || std::ranges::count(budgets, budget.name) > 0;
}

std::string Checkpoint::keyframeName(int index) const {
    return name + ".key" + std::to_string(index + 1);
}

std::vector<std::string> Checkpoint::goldenNames() const {
    std::vector names{name};
    for (int index = 0; path && index < path->keyframes; ++index) names.push_back(keyframeName(index));
    return names;
}

bool isValidName(std::string_view name) {
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '_' ||
               c == '-';
    };
    return !name.empty() && name.size() <= kMaxNameLength && name.front() != '.' && std::ranges::all_of(name, allowed);
}

}  // namespace skyproof::manifest
