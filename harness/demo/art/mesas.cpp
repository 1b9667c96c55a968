// Map 1: red mesas among dunes, with an oasis at the origin and a crater of magma. It stores its liquids as MCLQ, and
// its alpha maps as plain 8-bit values.
#include "demo/art/climates.hpp"
#include "demo/art/ground.hpp"
#include "demo/art/maps.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

constexpr vec2 kCrater{-420, -380};
constexpr float kOasisLevel = 8, kMagmaLevel = 52;

/// Yards from the water's edge.
float fromOasis(vec2 at) {
    return glm::length(at * vec2(1.25F, 0.8F)) - 44 + 11 * noise(at / 55.0F, 100);
}

float mesasHeight(vec2 at) {
    const float oasis = fromOasis(at), crater = glm::distance(at, kCrater) + 7 * noise(at / 40.0F, 101, 2);
    const float open = std::max(ramp(300, 90, oasis), ramp(330, 180, crater));
    const float table =
        noise(at / 330.0F, 102, 4) - 1.2F * open + 1.1F * mound(at, {270, 130}, 190) + 1.1F * mound(at, {60, 400}, 150);
    const float mesas = 24 * ramp(0.02F, 0.36F, table) + 40 * ramp(0.33F, 0.42F, table) + 8 * ramp(0.4F, 0.6F, table) +
                        36 * ramp(0.58F, 0.66F, table);
    const float dunes = 11 + 10 * ridges(at / vec2(170, 90), 103, 2) * ramp(10, 120, oasis);
    const float cone = 68 * ramp(210, 42, crater) - 44 * ramp(52, 24, crater);
    const float land =
        blend(kOasisLevel + 5 * oasis / (14 + std::abs(oasis)), dunes + mesas + cone, ramp(6, 50, oasis));
    return blend(land, -25.0F, ramp(-650, -1000, at.y + 70 * noise(at / 260.0F, 104, 2)));
}

WaterTable mesasWater(vec2 at) {
    if (glm::distance(at, kCrater) < 48) return {Liquid::Magma, kMagmaLevel};
    return fromOasis(at) < 25 ? WaterTable{Liquid::Water, kOasisLevel} : WaterTable{};
}

Surface mesasSurface(const Site& site) {
    const float broad = noise(site.at / 140.0F, 105, 2), fine = noise(site.at / 19.0F, 106, 2),
                oasis = fromOasis(site.at);
    const float rock = (site.slope - 0.45F + 0.08F * fine) * 9, ash = ramp(190, 70, glm::distance(site.at, kCrater));
    const float heat = ramp(52, 26, glm::distance(site.at, kCrater));
    const float strata = noise({site.height / 5.5F, 0.4F * broad}, 107, 2);
    const Colour banded = Colour(1 + 0.1F * strata, 1 + 0.2F * strata, 1 + 0.24F * strata);
    const Colour tint =
        blend(Colour(1 + 0.04F * broad, 1 + 0.08F * broad, 1 + 0.1F * broad), banded, ramp(-1, 1, rock));
    return {{0, (site.height - 42 + 9 * fine) / 8, std::min(oasis - 3, 24 - oasis + 9 * fine) / 5, rock},
            blend(blend(tint, Colour(0.4F, 0.48F, 0.6F), ash), Colour(2, 1.1F, 0.4F), heat)};
}

std::optional<LandObject> mesasPlant(const Flora& flora, const Site& site, const Random& random) {
    const float oasis = fromOasis(site.at);
    if (oasis < 4 || site.height < 4 || site.slope > 0.55F || glm::distance(site.at, kCrater) < 70) return {};
    if (random(0) < 0.62F * ramp(44, 16, oasis))
        return (random(1) < 0.7F ? flora.palm : flora.bush).scaled(random(2, 0.8F, 1.3F));
    if (random(0) < 0.012F) return flora.cactus.scaled(random(2, 0.8F, 1.4F));
    if (random(0) < 0.016F + 0.12F * site.slope) return flora.sandstone.scaled(0.6F + 2.4F * random(2) * random(3));
    return {};
}

}  // namespace

void addMesas(Atlas& atlas, const SharedAssets& shared) {
    Catalogue& files = atlas.files;
    atlas.lights.addLight(MapId{1}, desertClimate());
    atlas.addMap({.id = MapId{1},
                  .folder = "Ambermesa",
                  .name = "Amber Mesas",
                  .tiles = 4,
                  .format = {.alpha = AlphaEncoding::EightBit, .oldLiquids = true},
                  .covers = {{addGround(files, "Dunes", drifts, 0xC89458, 0xF0C888)},
                             {addGround(files, "Clay", cracks, 0x784428, 0xCC9060)},
                             {addGround(files, "Reeds", grass, 0x50702C, 0xA8B450)},
                             {addGround(files, "RedRock", crag, 0x884028, 0xD88450)}},
                  .height = mesasHeight,
                  .surface = mesasSurface,
                  .water = mesasWater,
                  .scatters = {{11, std::bind_front(mesasPlant, shared.flora)}}});
}

}  // namespace skyproof::demo
