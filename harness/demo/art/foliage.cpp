#include "demo/art/foliage.hpp"

#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

vec2 clumpCorner(int clump) {
    return vec2(clump % 2, clump >> 1) / 2.0F;
}

}  // namespace

Canvas leafClumps(Colour dark, Colour light) {
    const auto toneOf = [](int clump) { return 0.2F + 0.19F * float(clump); };
    // Clear texels hold the leaves' colour too, since filtering mixes them in.
    Canvas canvas = painted({256, 256}, [&](vec2 uv) {
        const int clump = int(uv.x * 2) + 2 * int(uv.y * 2);
        return vec4(blend(dark, light, toneOf(clump)), glm::distance(uv, clumpCorner(clump) + 0.25F) < 0.11F ? 1 : 0);
    });
    for (int clump = 0; clump < 4; ++clump) {
        for (int leaf = 0; leaf < 420; ++leaf) {
            const Random sprig(20, clump, leaf / 14), random(21, clump, leaf);
            const float way = sprig(0), out = 0.158F * std::sqrt(1 - float(leaf - leaf % 14) / 420);
            const vec2 spread = heading(random(0)), centre = heading(way) * out + spread * random(1, 0, 0.034F);
            const vec2 root = clumpCorner(clump) + 0.25F + centre;
            const float tone =
                toneOf(clump) - 0.9F * centre.y - 0.12F * spread.y + sprig(1, -0.1F, 0.1F) + random(2, -0.06F, 0.06F);
            paint(canvas, {root, root + spread * 0.042F, 0.026F, blend(dark, light, tone - 0.1F),
                           blend(dark, light, tone + 0.12F)});
        }
    }
    return canvas;
}

Patch clumpPatch(float brightness) {
    return {clumpCorner(std::clamp(int(brightness * 4), 0, 3)), vec2(0.5F)};
}

Canvas firBoughs(Colour dark, Colour light) {
    const auto colourAt = [&](vec2 uv, float lift) {
        return blend(dark, light, saturate(2.4F * glm::distance(uv, vec2(0.5F)) - 0.3F + lift));
    };
    Canvas canvas = painted(
        {256, 256}, [&](vec2 uv) { return vec4(colourAt(uv, -0.22F), glm::distance(uv, vec2(0.5F)) < 0.29F ? 1 : 0); });
    for (int bough = 0; bough < 26; ++bough) {
        const Random random(22, bough);
        const float way = (float(bough) + random(0, -0.2F, 0.2F)) / 13 + (bough < 13 ? 0 : 0.5F / 13);
        const float length = bough < 13 ? random(1, 0.37F, 0.43F) : random(1, 0.27F, 0.34F);
        for (int twig = 0; twig < 48; ++twig) {
            const Random each(23, bough, twig);
            const float out = 1 - float(twig) / 56;
            const vec2 root = 0.5F + heading(way) * length * out;
            const vec2 tip = root + heading(way + (twig % 2 == 0 ? 1.0F : -1.0F) * each(0, 0.02F, 0.12F)) *
                                        (0.045F + 0.05F * (1 - out));
            paint(canvas, {root, tip, 0.017F, colourAt(root, -0.12F), colourAt(tip, each(1, 0, 0.22F))});
        }
    }
    return canvas;
}

Canvas palmFrond() {
    Canvas canvas({128, 128}, {rgb(0x54882C), 0});
    for (int leaflet = 0; leaflet < 44; ++leaflet) {
        const float out = float(leaflet) / 44, side = leaflet % 2 == 0 ? 1 : -1;
        const vec2 root{0.5F, 0.96F - 0.82F * out};
        paint(canvas, {root, root + vec2(side * (0.1F + 1.4F * out * (1 - out)), -0.11F), 0.045F, rgb(0x386420),
                       rgb(0x8CB440)});
    }
    paint(canvas, {{0.5F, 0.97F}, {0.5F, 0.05F}, 0.06F, rgb(0x7C8430), rgb(0x6C9C38)});
    return canvas;
}

Canvas wildFlowers() {
    constexpr std::array kPetals{rgb(0xFFF8E8), rgb(0xF8D040), rgb(0xB890F0), rgb(0xFFF8E8)};
    Canvas canvas({128, 64}, {rgb(0x74983C), 0});
    for (int stem = 0; stem < 90; ++stem) {
        const Random random(24, stem);
        const vec2 root{random(0, 0.2F, 0.8F), 0.96F},
            tip{blend(0.5F, root.x, 1.3F) + random(1, -0.05F, 0.05F), random(2, 0.15F, 0.7F)};
        paint(canvas, {root, tip, 0.02F, rgb(0x547834), rgb(0x84A44C)});
        if (stem > 72)
            paint(canvas, {tip - vec2(0.025F, 0), tip + vec2(0.025F, 0), 0.05F, kPetals[stem % 4], kPetals[stem % 4]});
    }
    return canvas;
}

Canvas bark(Colour dark, Colour light, glm::ivec2 grain) {
    return painted({64, 128}, [&](vec2 uv) {
        return opaque(blend(dark, light, ramp(-0.8F, 0.5F, tilingNoise(uv, grain, 25, 3))));
    });
}

Canvas mushroomCap() {
    return painted({256, 64}, [](vec2 uv) {
        if (uv.y > 0.8F)
            return opaque(
                blend(rgb(0x1C6C8C), rgb(0x70F0E0), (0.7F + 0.3F * sine(uv.x * 40)) * ramp(1.1F, 0.8F, uv.y)));
        const Cell cell = tilingCell(uv, {16, 5}, 26);
        const float spot =
            ramp(0.05F, -0.05F, glm::length(cell.fromCentre) - cell.random(0, 0.05F, 0.3F)) * ramp(0.15F, 0.35F, uv.y);
        return opaque(
            blend(blend(rgb(0x281858), rgb(0x3858B0), uv.y), rgb(0x90FFF0), std::max(spot, ramp(0.72F, 0.8F, uv.y))));
    });
}

}  // namespace skyproof::demo
