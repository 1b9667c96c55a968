#include "sky/skyboxes.hpp"

#include <algorithm>
#include <ranges>

#include <glm/common.hpp>

#include "world/model.hpp"

namespace skyproof::sky {
namespace {

constexpr std::size_t kMostSkyboxes = 3;  // The client's limit.

/// The client drops all that is behind a replacing skybox as its weight passes 0.99. A fade from 0.75 avoids the pop.
void fadeCovered(std::vector<Skybox>& skyboxes) {
    float uncovered = 1;
    for (Skybox& skybox : std::views::reverse(skyboxes)) {
        const float cover = skybox.replacesSky ? glm::smoothstep(0.75F, 0.99F, skybox.weight) : 0;
        skybox.weight *= uncovered;
        uncovered *= 1 - cover;
    }
}

}  // namespace

std::vector<Skybox> chooseSkyboxes(std::vector<Skybox> fromTables, Skybox fromProfile, const StarsOfModel& hasStars) {
    if (!hasStars) return {};
    std::vector<Skybox> skyboxes = std::move(fromTables);
    for (const Skybox& skybox : skyboxes) fromProfile.weight -= skybox.weight;
    if (fromProfile.weight > 0) skyboxes.insert(skyboxes.begin(), std::move(fromProfile));
    std::erase_if(skyboxes, [](const Skybox& skybox) { return skybox.model.empty(); });

    for (Skybox& skybox : skyboxes) {
        skybox.model = world::modelName(skybox.model).spelling();
        std::ranges::replace(skybox.model, '\\', '/');
        const std::optional<bool> starry = hasStars(skybox.model);
        skybox.hasStars = starry.value_or(false);
        skybox.replacesSky = skybox.replacesSky && starry.has_value();
    }
    fadeCovered(skyboxes);
    std::erase_if(skyboxes, [](const Skybox& skybox) { return skybox.weight <= 0; });
    while (skyboxes.size() > kMostSkyboxes) skyboxes.erase(std::ranges::min_element(skyboxes, {}, &Skybox::weight));
    return skyboxes;
}

float starryWeight(const std::vector<Skybox>& skyboxes) {
    float weight = 0;
    for (const Skybox& skybox : skyboxes) weight = std::max(weight, skybox.hasStars ? skybox.weight : 0);
    return weight;
}

float proceduralShare(const std::vector<Skybox>& skyboxes) {
    float share = 1;
    for (const Skybox& skybox : skyboxes) share *= skybox.replacesSky ? 1 - skybox.weight : 1;
    return share;
}

}  // namespace skyproof::sky
