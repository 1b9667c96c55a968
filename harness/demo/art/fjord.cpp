// Map 571: a fjord that runs north between snowy peaks, under an aurora. Its alpha maps are run-length coded.
#include "demo/art/climates.hpp"
#include "demo/art/ground.hpp"
#include "demo/art/maps.hpp"
#include "demo/art/skyboxes.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

constexpr vec2 kHamlet{-45, 10};

float fjordHeight(vec2 at) {
    const float along = std::clamp(at.x, 90.0F, 4000.0F);
    const float shore =
        glm::distance(at, {along, 90 * sine((along - 90) / 1300)}) - 85 + 20 * noise(at / 130.0F, 120, 3);
    if (shore < 0) return 30 * shore / (70 - shore);
    const float peaks =
        ramp(10, 520, shore) * ramp(70, 330, glm::distance(at, kHamlet)) * (30 + 270 * ridges(at / 560.0F, 121, 5));
    return 6 * shore / (20 + shore) + (8 + 6 * noise(at / 90.0F, 122, 3)) * ramp(40, 200, shore) + peaks;
}

Surface fjordSurface(const Site& site) {
    const float fine = noise(site.at / 21.0F, 123, 2);
    return {{0, (0.9F - site.height + 0.4F * fine) * 2, (site.slope - 0.88F + 0.16F * fine) * 7, -9},
            Colour(0.96F + 0.03F * fine, 0.98F + 0.02F * fine, 1)};
}

std::optional<LandObject> fjordTree(const Flora& flora, const Site& site, const Random& random) {
    if (site.height < 2 || site.slope > 0.75F || glm::distance(site.at, kHamlet) < 42) return {};
    const float wood = ramp(-0.3F, 0.5F, noise(site.at / 150.0F, 124, 2)) * ramp(110, 40, site.height);
    if (random(0) < 0.6F * wood) return flora.snowyFir.scaled(random(1, 0.7F, 1.25F));
    if (random(0) > 0.98F) return flora.boulder.scaled(random(1, 0.6F, 1.6F));
    return {};
}

}  // namespace

void addFjord(Atlas& atlas, const SharedAssets& shared) {
    Catalogue& files = atlas.files;
    Land land{.id = MapId{571},
              .folder = "Rimefjord",
              .name = "Rimefjord",
              .tiles = 4,
              .format = {.alpha = AlphaEncoding::RunLength},
              .covers = {{addGround(files, "Firn", drifts, 0xC8D4E8, 0xF8FCFF, Encoding::Palette)},
                         {addGround(files, "Shingle", gravel, 0x485058, 0x889098)},
                         {addGround(files, "Granite", crag, 0x384050, 0x808898)}},
              .height = fjordHeight,
              .surface = fjordSurface,
              .water = [](vec2) { return WaterTable{}; },
              .scatters = {{14, std::bind_front(fjordTree, shared.flora)}}};
    land.buildings = {shared.houses.longhouse.at(onGround(land, kHamlet + vec2(14, 20), 0.8F), 0.86F),
                      shared.houses.townhouse.at(onGround(land, kHamlet + vec2(18, -16), 0.8F), 0.68F)};
    Climate climate = polarClimate();
    climate.skybox =
        atlas.lights.addSkybox(addAurora(files), LightTables::kSkyboxFollowsDay | LightTables::kSkyboxJoinsSky);
    atlas.lights.addLight(land.id, climate);
    atlas.addMap(std::move(land));
}

}  // namespace skyproof::demo
