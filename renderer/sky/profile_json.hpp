// Reads the sky's settings from JSON, for manifests and for a data root's skyproof.json alike.
#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include <skyproof/sky.hpp>

#include "formats/json_node.hpp"

namespace skyproof::sky {

using formats::JsonProblems;

/// Each function reads the checkpoint field at `path`, adds any errors to `problems`, and returns the valid settings.
SkyProfile readProfile(const nlohmann::json& value, const std::string& path, JsonProblems& problems);
Lighting readLighting(const nlohmann::json& value, const std::string& path, JsonProblems& problems);
Weather readWeather(const nlohmann::json& value, const std::string& path, JsonProblems& problems);

}  // namespace skyproof::sky
