#include "demo/art/building_materials.hpp"

#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

Colour timberAt(vec2 uv) {
    return blend(rgb(0x44301C), rgb(0x6C4C2C), 0.5F + 0.4F * tilingNoise(uv, {16, 4}, 90, 2));
}

Colour plasterAt(vec2 uv) {
    return blend(rgb(0xDCCCA8), rgb(0xF8F0DC), 0.6F + 0.25F * tilingNoise(uv, {4, 4}, 91, 4));
}

Colour timberedAt(vec2 uv) {
    const vec2 edge = 0.5F - glm::abs(uv - 0.5F);
    const float brace = std::abs(edge.x + uv.y - 0.3F) * 0.7F + 0.02F, beam = std::min({edge.x, edge.y, brace});
    return blend(timberAt(uv), plasterAt(uv) * (0.8F + 0.2F * ramp(0.04F, 0.1F, beam)), ramp(0.04F, 0.05F, beam));
}

/// For a pattern of blocks in staggered rows: the block's random numbers, and the position within it.
std::pair<Random, vec2> courseAt(vec2 uv, glm::ivec2 blocks) {
    const float y = uv.y * float(blocks.y), x = uv.x * float(blocks.x) + 0.5F * float(int(y) % 2);
    return {Random(92, int(x) % blocks.x, int(y)), {fraction(x), fraction(y)}};
}

Colour stoneAt(vec2 uv) {
    const auto [random, at] = courseAt(uv, {4, 6});
    const vec2 edge = 0.5F - glm::abs(at - 0.5F);
    const float grain = tilingNoise(uv, {12, 12}, 93, 3);
    const Colour face = blend(rgb(0x888884), rgb(0xC0B49C), random(0)) * (1.08F - 0.2F * at.y + 0.07F * grain);
    return blend(rgb(0x5C564C), face, ramp(0.02F, 0.1F, std::min(1.5F * edge.x, edge.y) + 0.02F * grain));
}

Colour tilesAt(vec2 uv, Colour dark, Colour light) {
    const auto [random, at] = courseAt(uv, {8, 8});
    const float side = 2 * at.x - 1, lip = 1 - 0.25F * side * side;
    return blend(dark, light, random(0, 0.25F, 0.75F) + 0.35F * at.y) *
           (0.6F + 0.4F * ramp(lip, lip - 0.12F, at.y) * ramp(1, 0.8F, std::abs(side)));
}

Colour thatchAt(vec2 uv) {
    const float straw = tilingNoise(uv, {40, 3}, 94, 2);
    return blend(rgb(0x806030), rgb(0xD8B868), 0.35F + 0.22F * straw + 0.35F * fraction(uv.y * 4 + 0.08F * straw));
}

Colour boardsAt(vec2 uv, Colour colour) {
    const float board = uv.x * 6,
                tone = Random(95, int(board))(0, 0.88F, 1.1F) + 0.09F * tilingNoise(uv, {36, 2}, 96, 2);
    return colour * tone * (0.6F + 0.4F * ramp(0.5F, 0.42F, std::abs(fraction(board) - 0.5F)));
}

Colour doorAt(vec2 uv) {
    const vec2 edge = 0.5F - glm::abs(uv - 0.5F);
    if (edge.x < 0.09F || uv.y < 0.06F) return timberAt(uv);
    const bool iron = std::abs(edge.y - 0.24F) < 0.015F || glm::distance(uv, {0.76F, 0.54F}) < 0.035F;
    return iron ? rgb(0x282828) : boardsAt(uv, rgb(0x8C4C2C));
}

Colour paneAt(vec2 uv) {
    const vec2 off = glm::abs(uv - 0.5F);
    const bool frame = std::min(off.x, off.y) < 0.03F || std::max(off.x, off.y) > 0.44F;
    return frame ? rgb(0x40280C) : blend(rgb(0xFFF0B8), rgb(0xFFC870), 1.6F * glm::length(off));
}

}  // namespace

BuildingMaterials addBuildingMaterials(Catalogue& files, const std::string& glow) {
    const auto made = [&](const std::string& name, int side, Colour (*colourAt)(vec2)) {
        return Material{files.addTexture("Buildings\\" + name, [=] {
            return painted({side, side}, [=](vec2 uv) { return opaque(colourAt(uv)); });
        })};
    };
    constexpr u32 kNightLight = Material::kGlowsAtNight | Material::kTwoSided | Material::kClamped;
    return {
        .timbered = made("Timbered", 128, timberedAt),
        .stone = made("Stone", 128, stoneAt),
        .whitewash = made("Whitewash", 128, plasterAt),
        .planks = made("Planks", 128, [](vec2 uv) { return boardsAt(uv, rgb(0x9C7448)); }),
        .beams = made("Beams", 64, timberAt),
        .redTiles = made("RedTiles", 128, [](vec2 uv) { return tilesAt(uv, rgb(0x903824), rgb(0xDC7848)); }),
        .slates = made("Slates", 128, [](vec2 uv) { return tilesAt(uv, rgb(0x344868), rgb(0x6C8CB0)); }),
        .thatch = made("Thatch", 128, thatchAt),
        .shutters = made("Shutters", 64, [](vec2 uv) { return boardsAt(uv, rgb(0x3C6C68)); }),
        .door = made("Door", 64, doorAt),
        .pane = {made("Pane", 64, paneAt).texture, Material::kGlowsAtNight | Material::kWindow, WallBlend::Opaque,
                 rgb(0xFFE8B0)},
        .halo = {glow, kNightLight, WallBlend::Add, rgb(0x80501C)},
        .pool = {glow, kNightLight, WallBlend::Brighten, rgb(0xFFA040)},
    };
}

void weather(Group& group, float groundZ) {
    group.batches.sort([](const auto& a, const auto& b) { return a.first.blend < b.first.blend; });
    for (auto& batch : group.batches) {
        const Material& material = batch.first;
        batch.second.edit([&](Vertex& vertex) {
            const Colour byDay = material.blend == WallBlend::Opaque ? Colour(0.25F, 0.38F, 0.75F) : Colour(0);
            const Colour open(0.76F + 0.24F * ramp(-1, 3, vertex.position.z - groundZ));
            vertex.paint = opaque((material.flags & Material::kGlowsAtNight) != 0 ? byDay : open);
        });
    }
}

void bake(Group& group, Colour ambient, const std::vector<Lamp>& lamps) {
    group.edit([&](Vertex& vertex) {
        Colour light = ambient;
        for (const Lamp& lamp : lamps) {
            const vec3 toLamp = lamp.position - vertex.position;
            const float facing = saturate(0.45F + 0.55F * glm::dot(vertex.normal, glm::normalize(toLamp)));
            light += lamp.colour * facing * ramp(lamp.reachYards, 0, glm::length(toLamp));
        }
        vertex.paint = {light, vertex.paint.a};
    });
}

void addHalo(Mesh& mesh, vec3 centre, float radius) {
    for (int side = 0; side < 3; ++side) mesh.card(centre, {heading(float(side) / 6) * radius, 0}, {0, 0, radius});
}

}  // namespace skyproof::demo
