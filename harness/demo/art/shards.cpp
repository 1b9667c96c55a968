// Map 530: needles of rock, pools of slime and giant mushrooms, under stars that never set. In the north the starry
// skybox gives way to a burning one. Its alpha maps are of the oldest kind.
#include "demo/art/climates.hpp"
#include "demo/art/ground.hpp"
#include "demo/art/maps.hpp"
#include "demo/art/skyboxes.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

constexpr float kSlimeLevel = 10;
constexpr Colour kEmberFog = rgb(0x8C3C30);

float shardsHeight(vec2 at) {
    constexpr float kSpacing = 190;
    const glm::ivec2 square(floorToInt(at.x / kSpacing), floorToInt(at.y / kSpacing));
    const Random random(110, square.x, square.y);
    const vec2 centre = (vec2(square) + vec2(random(0, 0.36F, 0.64F), random(1, 0.36F, 0.64F))) * kSpacing;
    const float near = saturate(1 - glm::distance(at, centre) / 66),
                tall = random(2) * ramp(120, 330, glm::length(centre));
    const float needle = near * near * 190 * tall * (1 + 0.22F * noise(at / 21.0F, 111, 2));
    const float rim = 170 * ramp(650, 1300, glm::length(at)) * ridges(at / 420.0F, 112, 4);
    return 17 + 13 * noise(at / 170.0F, 113, 3) - 15 * mound(at, {40, 30}, 95) + needle + rim;
}

Surface shardsSurface(const Site& site) {
    const float broad = noise(site.at / 90.0F, 114, 2), fine = noise(site.at / 15.0F, 115, 2);
    const float bank = (kSlimeLevel + 1.1F - site.height + 0.5F * fine) * 1.4F;
    const float glow = ramp(kSlimeLevel + 4, kSlimeLevel, site.height);
    return {{0, 4 * broad + fine, (site.slope - 0.6F + 0.1F * fine) * 7, bank},
            Colour(1 + 0.15F * broad - 0.2F * glow, 1 + 0.08F * fine + 0.4F * glow, 1)};
}

std::optional<LandObject> shardsPlant(const Flora& flora, const Site& site, const Random& random) {
    if (site.height < kSlimeLevel + 0.8F || site.slope > 0.7F) return {};
    if (random(0) < 0.3F * ramp(kSlimeLevel + 11, kSlimeLevel + 3, site.height))
        return flora.mushroom.scaled(0.4F + 1.7F * random(1) * random(2));
    if (random(0) > 0.96F - 0.3F * site.slope) return flora.crystal.scaled(random(1, 0.5F, 1.5F));
    return {};
}

void makeEmberLit(LightPreset& preset) {
    preset.direct = blend(preset.direct, rgb(0xE08848), 0.7F);
    preset.ambient = rgb(0x80505C);
    preset.fog = kEmberFog;
    preset.sky.fill(kEmberFog);
}

}  // namespace

void addShards(Atlas& atlas, const SharedAssets& shared) {
    Catalogue& files = atlas.files;
    Climate starry = alienClimate(), burning = starry.changed(makeEmberLit);
    starry.skybox = atlas.lights.addSkybox(addStarrySky(files), LightTables::kSkyboxJoinsSky);
    burning.skybox = atlas.lights.addSkybox(addEmberSky(files, kEmberFog), 0);
    atlas.lights.addLight(MapId{530}, starry);
    atlas.lights.addLight(MapId{530}, burning, {{600, 0, 30}, 150, 350});
    atlas.addMap({.id = MapId{530},
                  .folder = "Shardlands",
                  .name = "The Shardlands",
                  .tiles = 4,
                  .format = {.alpha = AlphaEncoding::ShortNibbles},
                  .covers = {{addGround(files, "Dust", gravel, 0x584474, 0x9078A8)},
                             {addGround(files, "Moss", grass, 0x284868, 0x5898A8)},
                             {addGround(files, "Basalt", crag, 0x383050, 0x887498)},
                             {addGround(files, "Crust", cracks, 0x58D888, 0x183844), PaintLayer::kUnlit}},
                  .height = shardsHeight,
                  .surface = shardsSurface,
                  .water = [](vec2) { return WaterTable{Liquid::Slime, kSlimeLevel}; },
                  .scatters = {{17, std::bind_front(shardsPlant, shared.flora)}}});
}

}  // namespace skyproof::demo
