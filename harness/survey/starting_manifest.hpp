#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "manifest/manifest.hpp"
#include "serial/write.hpp"
#include "survey/viewpoint_search.hpp"

namespace skyproof::survey {

/// Whether the checkpoints tolerate missing files and damaged files.
struct Allowances {
    bool missing = false, damaged = false;
};

/// A manifest's "data" field. A relative root is rewritten to start from the manifest's folder.
serial::Json dataJson(const manifest::Data& data, const std::filesystem::path& manifestFile);
/// A checkpoint's "map" field.
serial::Json mapJson(const Map& map);

/// The text of a manifest to be saved as `file`: a checkpoint for each viewpoint, at hours spread over the day. On a
/// map whose hour Map.dbc fixes, they set `timeOfDay` too.
std::string startingManifest(const std::filesystem::path& file, const manifest::Data& data, const Map& map,
                             Allowances allowances, const std::vector<Viewpoint>& viewpoints);

}  // namespace skyproof::survey
