#include "demo/art/vale_land.hpp"

#include "demo/craft/noise.hpp"

namespace skyproof::demo::vale {
namespace {

constexpr vec2 kVillage{85, 60}, kIsland{-330, 960};

/// The rough distance to the sea in yards, negative at sea.
float inland(vec2 at) {
    const auto cape = [&](float x, float width) { return ramp(width, 0, std::abs(at.x - x)); };
    const float shoreY =
        235 + 275 * cape(kLighthouse.x + 10, 190) + 250 * cape(-430, 260) + 760 * ramp(480, 1150, at.x);
    const float island = 130 - glm::length((at - kIsland) * vec2(0.55F, 1));
    const float gulf = std::max({shoreY - at.y, at.y - 4600, std::abs(at.x) - 3200, island});
    return gulf + noise(at / 170.0F, 1, 3) * (12 + 45 * ramp(450, 900, glm::length(at)));
}

float riverX(float y) {
    return 14 * sine(y / 200) - 40 * sine(y / 560) + 220 * ramp(-250, -1100, y);
}

float riverLevel(float y) {
    return 30 * ramp(60, -1000, y);
}

/// Yards from the edge of the river or its lake, negative in them.
float fromRiver(vec2 at) {
    constexpr vec2 kLake{230, -1130};
    if (std::abs(at.x) > 900) return 500;
    const float y = std::clamp(at.y, kLake.y, 420.0F);
    const float channel = glm::distance(at, {riverX(y), y}) - 10 - 16 * ramp(60, 260, y);
    return std::min(channel, glm::distance(at, kLake) - 105) + 2.5F * noise(at / 35.0F, 2);
}

/// How mountainous the country is, from 0 to 1.
float highland(vec2 at) {
    const float near = std::max(ramp(300, 950, at.x), ramp(-330, -1000, at.y) * ramp(-800, -150, at.x));
    const float far = ramp(0.05F, 0.8F, noise(at / 2300.0F, 3));
    return blend(near, far, ramp(1300, 2300, glm::length(at)));
}

float uncarvedHeight(vec2 at, float shore) {
    if (shore < 0) return 34 * shore / (260 - shore) * (1 + 0.3F * noise(at / 45.0F, 4, 2));
    const float range = highland(at);
    const float hills = (24 + 21 * noise(at / 290.0F, 5, 4)) * ramp(20, 260, shore);
    const float peaks = range > 0 ? range * shore / (shore + 170) * (30 + 400 * ridges(at / 700.0F, 6, 6)) : 0;
    const float island = mound(at, kIsland, 420) * ramp(0, 150, shore) * (70 + 25 * noise(at / 90.0F, 16, 3));
    const float capes = 34 * mound(at, kLighthouse, 230) + 46 * mound(at, {-440, 380}, 280);
    const float wild = 5 * shore / (38 + shore) + std::max(hills, 0.0F) + peaks + island + capes * ramp(2, 42, shore);
    const float terrace = 5 + 0.04F * (at.x - 30);
    const float knolls = 15 * mound(at, kMill, 85) + 24 * mound(at, {-150, -190}, 210);
    return blend(wild, terrace, ramp(190, 105, glm::distance(at, kVillage)) * ramp(10, 60, shore)) + knolls;
}

float levelledHeight(vec2 at, float shore) {
    float ground = uncarvedHeight(at, shore);
    for (const vec2 pad : {kCamp, kStoneRing}) {
        const float share = ramp(34, 11, glm::distance(at, pad));
        if (share > 0) ground = blend(ground, uncarvedHeight(pad, inland(pad)), share);
    }
    return ground;
}

float fromRoad(vec2 at) {
    static const std::array<std::vector<vec2>, 3> roads{{
        {{-620, 40}, {-480, -40}, {-330, -20}, {-220, 25}, {-120, 18}, {-45, 0}, {40, 0}, kSquare},
        {kSquare, {135, 75}, {190, 140}, {245, 240}, {285, 340}, kLighthouse},
        {{50, 215}, {72, 130}, kSquare, {112, 5}, {135, -28}, kMill},
    }};
    if (glm::length(at) > 700) return 80;
    float nearest = std::min(glm::distance(at, kSquare) - 12, glm::distance(at, kCamp));
    for (const auto& road : roads) {
        for (std::size_t i = 1; i < road.size(); ++i)
            nearest = std::min(nearest, distanceToSegment(at, road[i - 1], road[i]));
    }
    return nearest;
}

/// Yards inside the nearest wheat field.
float inField(vec2 at) {
    const auto inside = [&](vec2 centre, vec2 half, float turns) {
        const vec2 margin = half - glm::abs(turned(at - centre, turns));
        return std::min(margin.x, margin.y);
    };
    if (glm::distance(at, kVillage) > 220) return -80;
    return std::max(
        {inside({178, 32}, {27, 36}, 0.03F), inside({98, -48}, {20, 24}, -0.06F), inside({150, 150}, {17, 30}, 0.1F)});
}

/// The height in yards above the top of the beach, negative on the sand.
float aboveBeach(const Site& site) {
    const float sand = site.height - water(site.at).level - 1.1F;
    return site.height < 4 ? sand - 1.3F * ramp(120, 200, site.at.y) : sand;
}

}  // namespace

float height(vec2 at) {
    const float shore = inland(at), ground = levelledHeight(at, shore), river = fromRiver(at);
    const float valleyYards = 30 + 110 * ramp(0, -170, at.y) + 270 * ramp(-200, -900, at.y);
    if (river > valleyYards) return ground;
    const float level = riverLevel(at.y);
    const float bed = level + (river < 0 ? 8 * river / (12 - river) : 3.4F * river / (6 + river));
    const float carved = blend(bed, std::max(ground, level + 2), ramp(3, valleyYards, river));
    const float estuary = blend(std::min(ground, bed), ground, ramp(3, valleyYards, river));
    return blend(estuary, carved, ramp(20, 90, shore));
}

WaterTable water(vec2 at) {
    if (at.y < 100 && fromRiver(at) < 45) return {Liquid::Water, riverLevel(at.y)};
    return {Liquid::Ocean, 0};
}

float woodland(const Site& site) {
    const float clearing =
        2.6F * ramp(290, 130, glm::distance(site.at, kVillage)) + 3.5F * mound(site.at, kLighthouse, 330);
    const float deepWood = 2 * mound(site.at, {-330, -230}, 420) + 1.6F * mound(site.at, {370, 60}, 300);
    const float limits = std::min(
        {(165 - site.height) / 30, (site.height - 4) / 3, (0.85F - site.slope) * 6, -0.1F * inField(site.at) - 6});
    return std::min(0.5F + 1.7F * noise(site.at / 260.0F, 7, 3) + deepWood - clearing, limits);
}

bool isGreen(const Site& site) {
    return aboveBeach(site) > 0.5F && inField(site.at) < -3 && fromRoad(site.at) > 5.5F &&
           glm::distance(site.at, kInn) > 13 && glm::distance(site.at, kCamp) > 11;
}

bool isWild(const Site& site) {
    const auto clearOf = [&](vec2 place, float yards) { return glm::distance(site.at, place) > yards; };
    return clearOf(kVillage, 88) && clearOf({65, 160}, 40) && clearOf(kMill, 24) && clearOf(kLighthouse, 22) &&
           clearOf(kStoneRing, 19) && isGreen(site);
}

Surface surface(const Site& site) {
    const float broad = noise(site.at / 110.0F, 8, 2), fine = noise(site.at / 17.0F, 9, 2);
    const float beach = aboveBeach(site), wood = woodland(site);
    Surface surface;
    auto& covers = surface.covers;
    covers[kForestFloor] = 1.6F * wood - 0.5F + 0.5F * fine;
    covers[kWheat] = inField(site.at) * 0.8F;
    covers[kEarth] = std::max((3 - fromRoad(site.at)) * 0.7F, -1.6F * beach + 0.5F * fine);
    covers[kRock] = (site.slope - 0.86F + 0.1F * fine) * 7 + 6.5F * ramp(120, 210, site.height + 30 * broad);
    covers[kSnow] = std::min((site.height - 212 + 24 * broad + 10 * fine) / 10,
                             (1.3F + ramp(250, 340, site.height) - site.slope + 0.25F * fine) * 5);

    const Colour meadow =
        blend(Colour(0.78F, 0.88F, 0.98F), Colour(1.26F, 1.08F, 0.9F), saturate(0.5F + 0.6F * broad + 0.25F * fine));
    const float strata = noise({site.height / 9 + broad, fine * 0.3F}, 10);
    const Colour stone = Colour(1 + 0.05F * broad, 1, 1 - 0.05F * broad) *
                         (1.12F - 0.22F * std::min(site.slope, 1.6F) + 0.13F * strata + 0.09F * fine);
    const Colour sand = blend(Colour(1.2F, 1.22F, 1.2F), Colour(0.86F, 0.92F, 0.9F), ramp(-1.6F, -3.2F, beach));
    surface.tint = blend(meadow, Colour(1), ramp(-1, 1, std::max(covers[kWheat], covers[kEarth])));
    surface.tint *= 1 + 0.11F * ramp(-1, 1, covers[kWheat]) * (sine(site.at.y / 16.67F) + fine);
    surface.tint = blend(surface.tint, sand, ramp(0.4F, -0.6F, beach));
    surface.tint = blend(surface.tint, stone, ramp(-1, 1, covers[kRock]));
    surface.tint = blend(surface.tint, Colour(1), ramp(-1, 1, covers[kSnow]));
    return surface;
}

}  // namespace skyproof::demo::vale
