#include "demo/art/clutter.hpp"

#include "demo/art/effects.hpp"
#include "demo/craft/noise.hpp"
#include "demo/write/dbc.hpp"

namespace skyproof::demo {

namespace {

/// Blades that fan out from the bottom's middle, each with a head if it has a colour for one.
Canvas tuftOf(Colour root, Colour tip, int blades, std::optional<Colour> head) {
    Canvas canvas({128, 128}, vec4(blend(root, tip, 0.5F), 0));
    for (int blade = 0; blade < blades; ++blade) {
        const Random random(70, blade);
        const float side = random(0, -1, 1);
        const vec2 foot{0.5F + 0.3F * side, 0.97F},
            top{0.5F + 0.4F * side + random(1, -0.05F, 0.05F), random(2, 0.1F, 0.55F)};
        paint(canvas, {foot, top, 0.075F, root, tip, 1});
        if (head && blade % 2 == 0)
            paint(canvas, {top + vec2(0, 0.05F), top - vec2(0, 0.05F), 0.11F, *head * 0.85F, *head, 1});
    }
    return canvas;
}

Model tuftModel(const std::string& texture, vec2 size) {
    Mesh cards;
    for (const float turns : {0.0F, 0.17F, 0.33F}) {
        cards.card({0, 0, size.y / 2 - 0.03F}, vec3(heading(turns) * size.x / 2.0F, 0), {0, 0, size.y / 2});
    }
    return {.parts = {{.mesh = cards,
                       .skins = {{.texture = texture, .repeats = false}},
                       .blend = ModelBlend::AlphaKey,
                       .flags = Part::kTwoSided}}};
}

Model stonesModel(const std::string& texture) {
    Mesh stones;
    stones.ball({}, {0.14F, 0.1F, 0.07F}, 5).ball({0.22F, 0.1F, 0}, {0.07F, 0.08F, 0.05F}, 5);
    return {.parts = {{.mesh = stones, .skins = {{texture}}}}};
}

}  // namespace

void addClutter(Catalogue& files) {
    Table doodads(3);
    const auto add = [&](const std::string& name, const Model& model, u32 flags = 0) {
        addModel(files, R"(World\NoDXT\Detail\)" + name, model);
        doodads.row(doodads.rows() + 1).text(1, name + ".mdl").integer(2, flags);
        return doodads.rows();
    };
    const auto addTuft = [&](const std::string& name, vec2 size, Colour root, Colour tip, int blades,
                             std::optional<Colour> head = {}) {
        const auto painter = [=] { return tuftOf(root, tip, blades, head); };
        return add(name, tuftModel(files.addTexture("Clutter\\" + name, painter, Encoding::Dxt5, Mips::Keyed), size));
    };
    const u32 grass = addTuft("Grass", {1.1F, 0.6F}, rgb(0x44682C), rgb(0x9CBC58), 14);
    const u32 daisies = addTuft("Daisies", {0.8F, 0.65F}, rgb(0x44682C), rgb(0x6C9440), 9, rgb(0xFFF8E0));
    const u32 poppies = addTuft("Poppies", {0.8F, 0.75F}, rgb(0x44682C), rgb(0x6C9440), 7, rgb(0xE84028));
    const u32 sedge = addTuft("Sedge", {1.4F, 0.9F}, rgb(0x243C1C), rgb(0x5C8434), 18);
    const u32 wheat = addTuft("Wheat", {1.3F, 1.1F}, rgb(0x9C7428), rgb(0xE0C060), 20, rgb(0xF4DC84));
    const auto stone = [] {
        return painted({16, 16}, [](vec2 uv) { return opaque(blend(rgb(0x6C645C), rgb(0xB8B0A0), uv.y)); });
    };
    constexpr u32 kLiesOnSlope = 1;
    const u32 stones = add("Stones", stonesModel(files.addTexture("Clutter\\Stone", stone)), kLiesOnSlope);
    files.add("DBFilesClient\\GroundEffectDoodad.dbc", doodads.encode());

    Table effects(11);
    // Each share is a doodad, and how many of sixteen pieces are of it.
    const auto addEffect = [&](u32 id, u32 piecesPerPick, const std::vector<std::pair<u32, u32>>& shares) {
        effects.row(id).integer(9, piecesPerPick);
        for (int slot = 0; const auto& [doodad, weight] : shares) {
            effects.integer(1 + slot, doodad).integer(5 + slot, weight);
            ++slot;
        }
    };
    addEffect(GroundEffects::kMeadow, 16, {{grass, 13}, {daisies, 2}, {poppies, 1}});
    addEffect(GroundEffects::kUndergrowth, 8, {{sedge, 11}, {grass, 4}, {stones, 1}});
    addEffect(GroundEffects::kWheat, 24, {{wheat, 15}, {poppies, 1}});
    addEffect(GroundEffects::kPebbles, 2, {{stones, 16}});
    files.add("DBFilesClient\\GroundEffectTexture.dbc", effects.encode());
}

}  // namespace skyproof::demo
