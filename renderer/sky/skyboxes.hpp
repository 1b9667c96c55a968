// Which skyboxes show, and how much of the procedural sky they leave.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/sky.hpp>

namespace skyproof::sky {

/// Whether a model brings its own stars, or none if it is absent.
using StarsOfModel = std::function<std::optional<bool>(const std::string& model)>;

/// The light tables' skyboxes, over the profile's own where they leave room for it.
std::vector<Skybox> chooseSkyboxes(std::vector<Skybox> fromTables, Skybox fromProfile, const StarsOfModel& hasStars);

/// The greatest weight of one that has stars.
float starryWeight(const std::vector<Skybox>& skyboxes);
/// How much of the sun, the moons and the clouds is drawn, from 0 to 1.
float proceduralShare(const std::vector<Skybox>& skyboxes);

}  // namespace skyproof::sky
