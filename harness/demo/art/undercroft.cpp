// A map that is one building: a vaulted hall with a channel of magma. It covers the shaders and blend modes that the
// village does not use.
#include "demo/art/climates.hpp"
#include "demo/art/ground.hpp"
#include "demo/art/maps.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

constexpr float kHallEnd = 5 * kCellYards, kHallSide = 9, kSpringing = 6, kChannelSide = kCellYards / 2;

Material shaded(Material material, WallShader shader, const std::string& second = "") {
    material.shader = shader;
    material.secondTexture = second;
    return material;
}

/// The point of an arch over the hall, from one wall to the other.
vec3 archPoint(float x, float share, float inset) {
    const vec2 way = heading(share / 2);
    return {x, way.x * (kHallSide - inset), kSpringing + way.y * (6 - inset)};
}

void addVault(Group& hall, const BuildingMaterials& materials, const std::string& moss) {
    const vec3 length{2 * kHallEnd, 0, 0};
    Mesh floor, walls;
    floor.litFace({-kHallEnd, kChannelSide, 0}, length, {0, kHallSide - kChannelSide, 0}, 4);
    walls.litFace({-kHallEnd, kHallSide, 0}, length, {0, 0, kSpringing}, 4)
        .litFace({-kHallEnd, kChannelSide, -1}, length, {0, 0, 1}, 4);
    walls.litFace({kHallEnd, kHallSide, -1}, {0, -2 * kHallSide, 0}, {0, 0, kSpringing + 7}, 4);
    hall[shaded(materials.stone, WallShader::TwoLayers, moss)].add(floor).add(floor, {}, 0.5F).edit([](Vertex& vertex) {
        vertex.paint.a = ramp(8, 5, std::abs(vertex.position.y) + 3 * noise(vec2(vertex.position) / 4.0F, 130));
    });
    hall[shaded(materials.stone, WallShader::Opaque)]
        .add(walls)
        .add(walls, {}, 0.5F)
        .sheet({30, 14}, [](vec2 at) { return archPoint((2 * at.x - 1) * kHallEnd, at.y, 0); }, {10, 6});
}

void addRib(Group& hall, const BuildingMaterials& materials, float x) {
    std::vector<vec4> rib;
    for (int step = 0; step <= 12; ++step) rib.emplace_back(archPoint(x, float(step) / 12, 0.7F), 0.55F);
    const Mesh pillar = Mesh().lathe(
        {{1.1F, 0}, {1.1F, 0.6F}, {0.7F, 0.9F}, {0.65F, 3}, {0.65F, 5.3F}, {1.1F, 5.8F}, {1.1F, 6.2F}}, 10, {2, 3});
    hall[shaded(materials.whitewash, WallShader::Specular)]
        .limb(rib, 6, {1, 8})
        .add(pillar, {x, kHallSide - 0.7F, 0})
        .add(pillar, {x, 0.7F - kHallSide, 0});
}

/// A grating, a pane of glass, and marks of soot and light.
void addOrnaments(Group& hall, Catalogue& files, const SharedAssets& shared, const std::string& sheen) {
    const auto decal = [&](const std::string& name, WallBlend mode, vec4 (*colourAt)(vec2)) {
        const Mips mips = mode == WallBlend::AlphaKey ? Mips::Keyed : Mips::Averaged;
        return Material{files.addTexture(
                            "Buildings\\" + name, [=] { return painted({64, 64}, colourAt); }, Encoding::Raw, mips),
                        Material::kTwoSided | Material::kUnlit, mode};
    };
    hall[shaded(shared.materials.slates, WallShader::Environment, sheen)].ball({kHallEnd - 3, 0, 4.6F}, vec3(1.4F), 14);
    hall[shaded(shared.materials.thatch, WallShader::EnvironmentMetal, sheen)].add(
        Mesh().lathe({{1.9F, -1}, {0.5F, 1}, {0.4F, 2.6F}, {1.2F, 3.5F}}, 12), {kHallEnd - 3, 0, 0});
    hall[decal("Grating", WallBlend::AlphaKey, [](vec2 uv) {
        return vec4(0.2F, 0.16F, 0.14F, fraction(uv.x * 4) < 0.25F || fraction(uv.y * 4) < 0.25F ? 1 : 0);
    })].card({-kCellYards, 0, 0.05F}, {2, 0, 0}, {0, kChannelSide, 0});
    hall[decal("Glass", WallBlend::Alpha, [](vec2 uv) {
        const Cell cell = tilingCell(uv, {7, 7}, 131);
        return vec4(blend(rgb(0x3060FF), rgb(0x80F0FF), cell.random(0)) * ramp(0.02F, 0.12F, cell.edge),
                    0.85F * ramp(0.49F, 0.47F, glm::distance(uv, vec2(0.5F))));
    })].card({kHallEnd - 0.2F, 0, 7}, {0, -3.6F, 0}, {0, 0, 3.6F});
    hall[decal("Soot", WallBlend::Multiply, [](vec2 uv) {
        return opaque(Colour(1 - 0.7F * mound(uv, vec2(0.5F), 0.48F)));
    })].card({2, 5, 0.04F}, {2.5F, 0, 0}, {0, 2.5F, 0});
    hall[decal("Sigil", WallBlend::MultiplyTwice, [](vec2 uv) {
        return opaque(blend(Colour(0.5F), Colour(0.6F, 1, 1),
                            ramp(0.05F, 0.02F, std::abs(glm::distance(uv, vec2(0.5F)) - 0.36F))));
    })].card({-2, -5, 0.04F}, {2.2F, 0, 0}, {0, 2.2F, 0});
}

}  // namespace

void addUndercroft(Atlas& atlas, const SharedAssets& shared) {
    constexpr MapId kMap{900};
    Catalogue& files = atlas.files;
    Building building{.ambient = {0.16F, 0.17F, 0.26F}, .fog = rgb(0x281C30), .fogEndYards = 110, .unified = true};
    Group hall{.name = "hall",
               .indoors = true,
               .liquid = GroupLiquid{Liquid::Magma, {-kHallEnd, -kChannelSide, -0.5F}, {10, 1}}};
    std::vector<Lamp> lamps{{{kHallEnd - 5, 0, 7}, {0.25F, 0.5F, 0.9F}, 14}};
    addVault(hall, shared.materials, addGround(files, "CaveMoss", leafLitter, 0x284028, 0x608858));
    for (int bay = -2; bay <= 2; ++bay) {
        const float x = float(bay) * 2 * kCellYards;
        addRib(hall, shared.materials, x);
        lamps.push_back({{x, 0, 1}, {0.7F, 0.3F, 0.08F}, 12});
        if (bay % 2 == 0) continue;
        for (const float y : {-5.5F, 5.5F}) {
            hall[shaded(shared.materials.beams, WallShader::Metal)].add(
                Mesh().lathe({{0.6F, 0}, {0.2F, 0.4F}, {0.2F, 1.2F}, {0.8F, 1.7F}, {0, 1.6F}}, 8), {x, y, 0});
            building.doodadSets[0].push_back({shared.effects.flames.file, {x, y, 1.55F}});
            lamps.push_back({{x, y, 2.8F}, {0.8F, 0.5F, 0.2F}, 8});
        }
    }
    bake(hall, Colour(0), lamps);
    addOrnaments(hall, files, shared, shared.flora.sheen);
    for (auto& [material, mesh] : hall.batches) {  // The ornaments were added after baking, and keep their colours.
        if (material.blend != WallBlend::Opaque)
            mesh.edit([&ambient = building.ambient](Vertex& vertex) { vertex.paint = opaque(1.0F - ambient); });
    }
    building.groups = {hall};
    atlas.lights.addLight(kMap, temperateClimate());
    atlas.addMap(kMap, "Undercroft", "The Undercroft",
                 addBuilding(files, "World\\Dungeon\\Undercroft", building).at({}).placement);
}

}  // namespace skyproof::demo
