// Reads manifests. One InputError lists all that is wrong, each with its file, line and JSON path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "manifest/manifest.hpp"

namespace skyproof::manifest {

/// What the command line says in place of the manifest's own paths, which are then not looked at.
struct PathOverrides {
    std::vector<std::filesystem::path> data;
    std::vector<std::filesystem::path> overlays;  ///< Added to the end of the data.
    std::optional<std::filesystem::path> golden;
};

/// One field of a checkpoint, set from the command line.
struct FieldOverride {
    std::string field;   ///< Such as "pose.yaw".
    std::string json;    ///< Text that is not JSON, and does not look as if it meant to be, is taken as a string.
    std::string source;  ///< The flag, for messages.
};

/// The settings are applied to every checkpoint, in order.
Manifest load(const std::filesystem::path& file, const PathOverrides& paths = {},
              const std::vector<FieldOverride>& settings = {});

/// A manifest of one checkpoint: the one named in `file`, with the settings applied in order, or the settings alone if
/// `file` is empty. The name may be empty if the file has only one.
Manifest loadView(const std::filesystem::path& file, const std::string& name,
                  const std::vector<FieldOverride>& settings, const PathOverrides& paths = {});

/// The data of a manifest that names none, with the overrides applied.
Data dataFrom(const PathOverrides& paths);

/// Reads a list of {"world": [x, y, z], "pixel": [x, y]}.
std::vector<compare::Landmark> loadLandmarks(const std::filesystem::path& file);

}  // namespace skyproof::manifest
