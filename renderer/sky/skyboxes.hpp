// Which skyboxes show, and how much of the procedural sky they leave.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/sky.hpp>

namespace skyproof::sky {

/// Says whether a skybox model has stars of its own, or returns none if the model is absent.
using StarsOfModel = std::function<std::optional<bool>(const std::string& model)>;

/// The skyboxes to draw, back to front. The profile's skybox takes whatever weight the tables' skyboxes leave.
std::vector<Skybox> chooseSkyboxes(std::vector<Skybox> fromTables, Skybox fromProfile, const StarsOfModel& hasStars);

/// The greatest weight among the skyboxes that have stars.
float starryWeight(const std::vector<Skybox>& skyboxes);
/// How much of the sun, the moons and the clouds is drawn, from 0 to 1.
float proceduralShare(const std::vector<Skybox>& skyboxes);

}  // namespace skyproof::sky
