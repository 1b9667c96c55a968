// Reads manifests. One InputError lists every problem, each with its file, line and JSON path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "manifest/manifest.hpp"

namespace skyproof::manifest {

/// Paths from the command line that replace the manifest's own, which are then not checked.
struct PathOverrides {
    std::vector<std::filesystem::path> data;
    std::vector<std::filesystem::path> overlays;  ///< Appended to the data roots.
    std::optional<std::filesystem::path> golden;
};

/// One field of a checkpoint, set from the command line.
struct FieldOverride {
    std::string field;   ///< Such as "pose.yaw".
    std::string json;    ///< The value. Text that does not look like JSON is taken as a string.
    std::string source;  ///< The flag, for messages.
};

/// Reads a manifest, and applies `settings` in order to every checkpoint.
Manifest load(const std::filesystem::path& file, const PathOverrides& paths = {},
              const std::vector<FieldOverride>& settings = {});

/// Reads a manifest's text. `file` is its name in messages, and where its relative paths start.
Manifest parse(std::string text, const std::filesystem::path& file);

/// A manifest of one checkpoint: the one named in `file`, with the settings applied in order, or the settings alone if
/// `file` is empty. The name may be empty if the file has only one.
Manifest loadView(const std::filesystem::path& file, const std::string& name,
                  const std::vector<FieldOverride>& settings, const PathOverrides& paths = {});

/// The default data roots, with the overrides applied.
Data dataFrom(const PathOverrides& paths);

/// A checkpoint's fields with the overrides applied in order. Nothing is validated.
nlohmann::json withOverrides(nlohmann::json fields, const std::vector<FieldOverride>& overrides);

/// Reads a list of {"world": [x, y, z], "pixel": [x, y]}.
std::vector<compare::Landmark> loadLandmarks(const std::filesystem::path& file);

}  // namespace skyproof::manifest
