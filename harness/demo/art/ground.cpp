#include "demo/art/ground.hpp"

#include "demo/craft/noise.hpp"
#include "demo/write/dbc.hpp"
#include "demo/write/liquid.hpp"

namespace skyproof::demo {
namespace {

constexpr Size kGroundSize{256, 256};

/// A texture repeats every four yards, so anything much larger than a pebble would show as a grid.
float mottle(vec2 uv, int seed) {
    return 0.5F + 0.14F * tilingNoise(uv, {5, 5}, seed, 2) + 0.16F * tilingNoise(uv, {20, 20}, seed + 9, 3);
}

Canvas mottled(Colour dark, Colour light, int seed) {
    return painted(kGroundSize, [&](vec2 uv) { return opaque(blend(dark, light, mottle(uv, seed))); });
}

/// The wave pattern of a liquid's texture, which loops as `turn` goes from 0 to 1.
float ripples(vec2 uv, float turn, glm::ivec2 cells, int seed) {
    const vec2 phase = heading(turn + 0.6F * tilingNoise(uv, {3, 3}, seed));
    const float swell = tilingNoise(uv, cells, seed + 1, 3);
    return swell +
           0.22F * (phase.x * tilingNoise(uv, cells * 2, seed + 5) + phase.y * tilingNoise(uv, cells * 2, seed + 7));
}

/// The game adds this to the water's colour, so it is nearly black. The alpha is where the ripples catch the light.
vec4 waterAt(vec2 uv, float turn) {
    const float wave = ripples(uv, turn, {9, 5}, 40);
    return {Colour(0.8F, 0.95F, 1) * (0.055F * ramp(-0.9F, 0.6F, wave) + 0.13F * ramp(0.3F, 0.95F, wave)),
            0.6F * ramp(0.2F, 0.9F, wave)};
}

vec4 magmaAt(vec2 uv, float turn) {
    const float heat = ramp(0.5F, 0, std::abs(ripples(uv, turn, {4, 4}, 50)));
    return opaque(blend(blend(rgb(0x4A0E06), rgb(0xF0480A), ramp(0, 0.6F, heat)), rgb(0xFFD24A), ramp(0.6F, 1, heat)));
}

vec4 slimeAt(vec2 uv, float turn) {
    return opaque(blend(rgb(0x187C58), rgb(0x50D088), ramp(0.7F, -0.2F, std::abs(ripples(uv, turn, {4, 4}, 60)))));
}

/// Adds the frames of a liquid's animation, and returns the pattern of their names.
std::string addFrames(Catalogue& files, const std::string& name, vec4 (*colourAt)(vec2, float), Encoding encoding) {
    constexpr int kFrames = 8;
    for (int frame = 0; frame < kFrames; ++frame) {
        const auto painter = [=] {
            return painted({128, 128}, [=](vec2 uv) { return colourAt(uv, float(frame) / kFrames); });
        };
        files.addTexture("Liquids\\" + name + "." + std::to_string(frame + 1), painter, encoding);
    }
    return "Textures\\Liquids\\" + name + ".%d.blp";
}

}  // namespace

Canvas grass(Colour dark, Colour light) {
    Canvas canvas = mottled(dark, blend(dark, light, 0.8F), 1);
    for (int blade = 0; blade < 5000; ++blade) {
        const Random tuft(2, blade / 5), random(3, blade);
        const vec2 root{tuft(0), tuft(1)},
            tip = root + heading(random(0, 0.55F, 0.95F) + tuft(2)) * random(1, 0.02F, 0.05F);
        const float tone = mottle(root, 1) + random(2, -0.2F, 0.3F);
        paint(canvas, {root, tip, 0.008F, blend(dark, light, tone - 0.35F), blend(dark, light, tone + 0.25F), 0.85F});
    }
    return canvas;
}

Canvas leafLitter(Colour dark, Colour light) {
    Canvas canvas = mottled(dark, blend(dark, light, 0.7F), 4);
    for (int leaf = 0; leaf < 1300; ++leaf) {
        const Random random(5, leaf);
        const vec2 root{random(0), random(1)};
        const Colour colour =
            blend(dark, light, random(2, 0.2F, 1)) * (random(3) < 0.25F ? Colour(1.3F, 0.95F, 0.8F) : Colour(1));
        paint(canvas,
              {root, root + heading(random(4)) * random(5, 0.02F, 0.045F), 0.018F, colour * 0.8F, colour, 0.8F});
    }
    return canvas;
}

Canvas gravel(Colour dark, Colour light) {
    return painted(kGroundSize, [&](vec2 uv) {
        const Cell cell = tilingCell(uv, {18, 18}, 6);
        const float radius = cell.random(0) < 0.3F ? cell.random(1, 0.12F, 0.36F) : 0;
        const float pebble = ramp(radius, radius - 0.08F, glm::length(cell.fromCentre)) * ramp(0, 0.1F, cell.edge);
        const float lit = cell.random(2, 0.3F, 0.8F) - 1.3F * cell.fromCentre.y;
        return opaque(blend(dark, light, blend(mottle(uv, 7), lit, pebble)));
    });
}

Canvas crag(Colour dark, Colour light) {
    return painted(kGroundSize, [&](vec2 uv) {
        const Cell cell = tilingCell(uv + 0.03F * tilingNoise(uv, {6, 6}, 8, 3), {4, 5}, 9);
        const float facet = cell.random(0, -0.1F, 0.1F) + 0.25F * glm::dot(cell.fromCentre, heading(cell.random(1)));
        return opaque(
            blend(dark, light, mottle(uv, 10) + facet - cell.random(2, 0.05F, 0.35F) * ramp(0.09F, 0, cell.edge)));
    });
}

Canvas drifts(Colour dark, Colour light) {
    return painted(kGroundSize, [&](vec2 uv) {
        const float wave = sine(5 * uv.y + 2 * uv.x + 0.5F * tilingNoise(uv, {3, 3}, 11, 2));
        return opaque(blend(dark, light, mottle(uv, 12) + 0.13F * wave));
    });
}

Canvas cracks(Colour dark, Colour light) {
    return painted(kGroundSize, [&](vec2 uv) {
        const Cell cell = tilingCell(uv + 0.012F * tilingNoise(uv, {9, 9}, 13, 2), {6, 6}, 14);
        return opaque(
            blend(dark, light, (0.35F + mottle(uv, 15) + cell.random(0, -0.08F, 0.08F)) * ramp(0, 0.12F, cell.edge)));
    });
}

std::string addGround(Catalogue& files, const std::string& name, GroundPainter painter, u32 dark, u32 light,
                      Encoding encoding) {
    return files.addTexture("Ground\\" + name, [=] { return painter(rgb(dark), rgb(light)); }, encoding);
}

void addLiquids(Catalogue& files) {
    const std::string water = addFrames(files, "Water", waterAt, Encoding::Raw);
    const std::array<std::string, 4> names{"Water", "Ocean", "Magma", "Slime"};
    const std::array frames{water, water, addFrames(files, "Magma", magmaAt, Encoding::Dxt1),
                            addFrames(files, "Slime", slimeAt, Encoding::Dxt1)};
    Table types(45);
    for (const u32 id : {1, 2, 3, 4, 13, 14, 19, 20}) {  // Buildings use the last four.
        const u32 kind = (id - 1) % 4;
        types.row(id).text(1, names[kind]).integer(3, kind).integer(14, kind < 2 ? 1 : 2).text(15, frames[kind]);
        if (kind == 1) types.real(6, 30).real(7, 0.5F).real(8, 0.4F).real(9, 0.6F);  // The deep sea is darker.
    }
    files.add("DBFilesClient\\LiquidType.dbc", types.encode());
}

}  // namespace skyproof::demo
