// Gathers what the world knows of the eye's place, and resolves the sky there.
#include "query/state.hpp"
#include "sky/resolve.hpp"
#include "world/map_files.hpp"

namespace skyproof {

std::shared_ptr<const sky::LightTables> World::State::lightTables() {
    return lights.get({}, [&] { return sky::loadLightTables(files); });
}

bool World::hasLightTables() const {
    return state_->files.contains(assets::AssetName(sky::kLightTableFile));
}

SkyFrame World::sky(const Scene& scene, const Environment& environment, const WorldPoint& eye) const {
    State& state = *state_;
    sky::Surroundings around{.map = scene.map, .eye = eye, .viewDistance = scene.quality.viewDistance};
    if (const std::shared_ptr layout = state.wdt(scene.map)) around.origin = world::originOf(*layout);

    query::Shelter shelter = state.shelterAt(scene, eye);
    if (!scene.hidden.contains(Layer::Liquids)) {
        // A room below a lake's surface is dry unless it has water of its own.
        if (!shelter.liquid && !shelter.interior) shelter.liquid = state.liquidAt(scene.map, eye);
        around.submersion = std::move(shelter.liquid);
    }
    around.interior = std::move(shelter.interior);

    if (!scene.hidden.contains(Layer::Skybox)) {
        around.hasStars = [&](const std::string& name) {
            const std::shared_ptr model = state.model(assets::AssetName(name));
            return model ? std::optional(world::hasStars(*model)) : std::nullopt;
        };
    }

    const std::shared_ptr tables = environment.lighting.model == LightModel::Dbc ? state.lightTables() : nullptr;
    const std::shared_ptr profiles =
        state.profiles.get({}, [&] { return std::optional(sky::loadMapProfiles(state.files)); });
    return sky::resolveSky(environment, around, tables.get(), *profiles);
}

}  // namespace skyproof
