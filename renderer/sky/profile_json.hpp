// Reads the sky's settings from JSON, for manifests and for a data root's skyproof.json alike.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <skyproof/sky.hpp>

namespace skyproof::sky {

struct JsonProblem {
    std::string path;  ///< Such as "checkpoints[2].sky.tilt".
    std::string message;
};
using JsonProblems = std::vector<JsonProblem>;

/// Each reads one field of a checkpoint, whose own place is `path`. It adds all that is wrong to `problems`, and
/// returns the rest.
SkyProfile readProfile(const nlohmann::json& value, const std::string& path, JsonProblems& problems);
Lighting readLighting(const nlohmann::json& value, const std::string& path, JsonProblems& problems);
Weather readWeather(const nlohmann::json& value, const std::string& path, JsonProblems& problems);

/// The one of `known`, which must not be empty, that takes the fewest edits to reach from a misspelt name.
std::string_view nearestName(std::string_view name, std::span<const std::string_view> known);

}  // namespace skyproof::sky
