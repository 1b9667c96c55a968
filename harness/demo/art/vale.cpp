#include "demo/art/climates.hpp"
#include "demo/art/clutter.hpp"
#include "demo/art/ground.hpp"
#include "demo/art/maps.hpp"
#include "demo/art/vale_land.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

std::optional<LandObject> valeTree(const Flora& flora, const Site& site, const Random& random) {
    const float wood = vale::woodland(site), stray = site.height < 190 && site.slope < 0.7F ? 0.016F : 0;
    if (random(0) >= std::max(0.86F * ramp(-0.15F, 0.7F, wood), stray) || !vale::isWild(site)) return {};
    const float stand = noise(site.at / 120.0F, 11) + random(1, -0.35F, 0.35F), scale = random(2, 0.8F, 1.3F);
    if (stand + (site.height - 52) / 45 > 0) return flora.fir.scaled(scale);
    const float kind = random(3) + 0.3F * noise(site.at / 70.0F, 12);
    return (kind < 0.62F ? flora.oak : kind < 0.93F ? flora.birch : flora.maple).scaled(scale);
}

std::optional<LandObject> valeUndergrowth(const Flora& flora, const Site& site, const Random& random) {
    if (random(0) > 0.5F || site.slope > 0.8F || !vale::isWild(site)) return {};
    if (random(1) < 0.1F + 0.3F * site.slope) return flora.boulder.scaled(0.5F + 1.5F * random(2) * random(3));
    if (site.height > 150) return {};
    if (vale::woodland(site) < -0.5F && random(2) < 0.6F) return {};
    return flora.bush.scaled(random(3, 0.8F, 1.4F));
}

std::optional<LandObject> valeFlowers(const Flora& flora, const Site& site, const Random& random) {
    if (site.slope > 0.22F || random(0) > 0.3F + 0.6F * noise(site.at / 40.0F, 17) || !vale::isGreen(site)) return {};
    return flora.flowers.scaled(random(1, 0.8F, 1.3F));
}

void makeMisty(LightPreset& preset) {
    const Colour green(0.72F, 0.92F, 0.72F);
    preset.fog *= green;
    for (int ring = 0; ring < 5; ++ring)
        preset.sky[ring] = blend(preset.sky[ring], preset.fog, 0.3F + 0.17F * float(ring));
    preset.ambient *= Colour(0.92F, 1.04F, 0.88F);
    preset.fogEndYards = 420;
    preset.fogStartShare = 0.02F;
}

void makeAlpine(LightPreset& preset) {
    for (int ring = 0; ring < 3; ++ring) preset.sky[ring] *= Colour(0.62F, 0.74F, 0.92F);
    preset.ambient *= Colour(0.9F, 1, 1.14F);
    preset.fogEndYards = 2600;
    preset.cloudDensity *= 0.5F;
}

}  // namespace

void addVale(Atlas& atlas, const SharedAssets& shared, int tiles) {
    Catalogue& files = atlas.files;
    Land land{
        .id = MapId{0},
        .folder = "Lanternvale",
        .name = "Lantern Vale",
        .tiles = tiles,
        .covers = {{addGround(files, "Grass", grass, 0x44682C, 0x90AC54), 0, GroundEffects::kMeadow},
                   {addGround(files, "ForestFloor", leafLitter, 0x2C4420, 0x6C8038), 0, GroundEffects::kUndergrowth},
                   {addGround(files, "Wheat", grass, 0x9C7428, 0xF0D070), 0, GroundEffects::kWheat},
                   {addGround(files, "Earth", gravel, 0x8C7450, 0xD0B888), 0, GroundEffects::kPebbles},
                   {addGround(files, "Rock", crag, 0x545050, 0xA89C8C)},
                   {addGround(files, "Snow", drifts, 0xD0DCEC, 0xFFFFFF, Encoding::Palette)}},
        .height = vale::height,
        .surface = vale::surface,
        .water = vale::water,
        .scatters = {{13, std::bind_front(valeTree, shared.flora)},
                     {17, std::bind_front(valeUndergrowth, shared.flora)},
                     {7, std::bind_front(valeFlowers, shared.flora), 260}}};
    settleVale(land, files, shared);

    const Climate climate = temperateClimate();
    atlas.lights.addLight(land.id, climate);
    atlas.lights.addLight(land.id, climate.changed(makeMisty), {{-800, -500, 30}, 200, 400});
    atlas.lights.addLight(land.id, climate.changed(makeAlpine), {{230, -1130, 60}, 250, 450});
    atlas.addMap(std::move(land));
}

}  // namespace skyproof::demo
