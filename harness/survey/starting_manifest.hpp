#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "manifest/manifest.hpp"
#include "survey/vantage.hpp"

namespace skyproof::survey {

/// The text of a manifest to be saved as `file`: a checkpoint for each viewpoint, at hours spread over the day.
std::string startingManifest(const std::filesystem::path& file, const manifest::Data& data, const Map& map,
                             bool allowsMissing, const std::vector<Viewpoint>& viewpoints);

}  // namespace skyproof::survey
