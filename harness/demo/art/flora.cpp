#include "demo/art/flora.hpp"

#include "demo/art/foliage.hpp"
#include "demo/art/ground.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

Part solid(const Mesh& mesh, const std::string& texture) {
    return {.mesh = mesh, .skins = {{texture}}};
}

Part cutOut(const Mesh& mesh, const std::string& texture) {
    return {.mesh = mesh, .skins = {{texture, false}}, .blend = ModelBlend::AlphaKey, .flags = Part::kTwoSided};
}

/// Clumps of leaves spread evenly over an ellipsoid. They take its normals, so the crown is lit as one soft mass.
Mesh crown(vec3 centre, vec3 radii, int clumps, float clumpYards, int seed) {
    constexpr float kGoldenTurn = 0.618034F;
    Mesh mesh;
    for (int clump = 0; clump < clumps; ++clump) {
        const Random random(seed, clump);
        const float up = 1 - 1.75F * (float(clump) + 0.5F) / float(clumps);
        const vec3 out{heading(float(clump) * kGoldenTurn) * std::sqrt(1 - up * up), up};
        const vec3 facing =
            glm::normalize(out + vec3(random(0, -1, 1), random(1, -1, 1), random(2, -1, 1) - 0.6F * up) * 0.55F);
        const vec3 right = glm::normalize(vec3(-facing.y, facing.x, random(3, -0.3F, 0.3F)));
        const float size = clumpYards * random(4, 0.85F, 1.15F);
        mesh.card(centre + out * radii * random(5, 0.62F, 1.05F), right * size, glm::cross(facing, right) * size,
                  clumpPatch(0.45F + 0.5F * up + random(6, -0.15F, 0.15F)));
    }
    return mesh.edit([&](Vertex& vertex) {
        vertex.normal = glm::normalize((vertex.position - centre) / radii + vec3(0, 0, 0.45F));
    });
}

Model broadleaf(const std::string& wood, const std::string& leaves, float girth, vec3 radii, int seed) {
    const float fork = 4.2F, middle = fork + radii.z + 1.2F;
    Mesh trunk;
    trunk.limb({{0, 0, -1, 1.9F * girth},
                {0.1F, 0, 1, girth},
                {-0.2F, 0.2F, fork, 0.8F * girth},
                {0.3F, 0, middle + 1, 0.3F * girth}},
               5, {2, 3});
    for (int branch = 0; branch < 3; ++branch) {
        const vec2 way = heading(float(branch) / 3 + 0.1F) * radii.x * 0.7F;
        trunk.limb({{-0.2F, 0.2F, fork - 0.4F * float(branch), 0.55F * girth}, {way, middle - 1, 0.2F * girth}}, 3);
    }
    return {.parts = {solid(trunk, wood),
                      cutOut(crown({0, 0, middle}, radii, 38, 0.36F * (radii.x + radii.z) * 0.92F, seed), leaves)}};
}

/// A conifer of drooping whorls of boughs, one above another.
Model conifer(const std::string& wood, const std::string& boughs) {
    constexpr int kWhorls = 8, kSides = 9;
    Mesh needles;
    for (int whorl = 0; whorl < kWhorls; ++whorl) {
        const float up = float(whorl) / (kWhorls - 1), radius = blend(5.8F, 1.25F, up);
        const float rim = 2.2F + 16 * up * (1.15F - 0.15F * up), twist = Random(30, whorl)(0);
        const auto apex = u16(needles.vertices.size());
        needles.vertices.push_back({{0, 0, rim + blend(5.6F, 3.8F, up)}, {0, 0, 1}, vec2(0.5F)});
        for (int side = 0; side < kSides; ++side) {
            const Random random(31, whorl, side);
            const vec2 way = heading(float(side) / kSides + twist);
            needles.vertices.push_back(
                {{way * radius * random(0, 0.88F, 1.1F), rim + random(1, -0.12F, 0.12F) * radius},
                 glm::normalize(vec3(way, 0.4F)),
                 0.5F + 0.52F * heading(float(side) / kSides)});
            needles.indices.insert(needles.indices.end(),
                                   {apex, u16(apex + 1 + side), u16(apex + 1 + (side + 1) % kSides)});
        }
    }
    return {.parts = {solid(Mesh().lathe({{0.7F, -1}, {0.3F, 9}}, 5, {2, 3}), wood), cutOut(needles, boughs)}};
}

Model palmTree(const std::string& wood, const std::string& frond) {
    const vec3 top{2.4F, 0, 12};
    Mesh fronds;
    for (int leaf = 0; leaf < 13; ++leaf) {
        const float rise = 1 + 3.3F * float(leaf % 3);
        const auto arch = [&](vec2 at) {
            return vec3(6.4F * at.y, 3.2F * (0.5F - at.x), (rise - 5 * at.y) * at.y - 1.8F * std::abs(at.x - 0.5F));
        };
        fronds.add(Mesh().sheet({2, 3}, arch), top, float(leaf) / 13);
    }
    const Mesh trunk =
        Mesh().limb({{0, 0, -1, 0.65F}, {1.1F, 0, 3.5F, 0.4F}, {2, 0, 8, 0.32F}, {top, 0.3F}}, 5, {1, 4});
    return {.parts = {solid(trunk, wood), cutOut(fronds, frond)}};
}

Mesh cactusMesh() {
    Mesh mesh;
    mesh.lathe({{0.5F, -0.5F}, {0.6F, 3}, {0.5F, 6}, {0.05F, 6.6F}}, 6);
    for (const vec2 arm : {vec2(1.5F, 2), vec2(-1.4F, 3)}) {
        mesh.limb({{0, 0, arm.y, 0.3F},
                   {arm.x, 0, arm.y + 0.4F, 0.4F},
                   {arm.x * 1.1F, 0, arm.y + 2.2F, 0.36F},
                   {arm.x * 1.1F, 0, arm.y + 2.6F, 0.05F}},
                  5);
    }
    return mesh;
}

Model giantMushroom(const std::string& stalk, const std::string& cap) {
    const Mesh stem =
        Mesh().limb({{0, 0, -1, 1.6F}, {0.5F, 0, 3, 0.75F}, {0.9F, 0, 7, 0.55F}, {0.6F, 0, 11.5F, 0.9F}}, 6, {1, 2});
    Part glowing = solid(
        Mesh().add(Mesh().lathe({{0.5F, 11.4F}, {5.6F, 10.3F}, {5.2F, 11.5F}, {3.9F, 12.8F}, {2, 13.7F}, {0, 14}}, 12),
                   {0.6F, 0, 0}),
        cap);
    glowing.flags = Part::kUnlit;
    return {.parts = {solid(stem, stalk), glowing}};
}

Model crystalCluster(const std::string& body, const std::string& sheen) {
    Mesh shards;
    for (int shard = 0; shard < 5; ++shard) {
        const float size = shard == 0 ? 1 : Random(32, shard)(0, 0.45F, 0.7F);
        const vec3 tip = vec3(heading(float(shard) / 4) * (shard == 0 ? 0.5F : 3.4F), 6) * size;
        shards.limb({{0, 0, -0.5F, 0.45F * size}, {tip * 0.75F, 0.8F * size}, {tip, 0}}, 5);
    }
    Part part{.mesh = shards.faceted(),
              .skins = {{body, false}, {.texture = sheen, .reflects = true, .combine = Combine::Add}},
              .flags = Part::kUnlit};
    part.colour = looping<vec3>(5000, {vec3(1), vec3(0.7F), vec3(1)});
    return {.parts = {part}};
}

Mesh boulderMesh() {
    Mesh mesh;
    mesh.ball({0, 0, 0.4F}, {2, 1.5F, 1.3F}, 8).edit([](Vertex& vertex) {
        const vec3 at = vertex.position;
        vertex.position *= 1 + 0.3F * noise({at.x + 0.6F * at.z, at.y - 0.7F * at.z}, 33);
    });
    return mesh.faceted();
}

Mesh flowerPatch() {
    Mesh mesh;
    for (int tuft = 0; tuft < 9; ++tuft) {
        const Random random(34, tuft);
        mesh.card({heading(random(0)) * random(1, 0.3F, 2.4F), 0.36F}, {heading(random(2)) * 0.9F, 0}, {0, 0, 0.5F});
    }
    return mesh.edit([](Vertex& vertex) { vertex.normal = {0, 0, 1}; });
}

}  // namespace

Flora addFlora(Catalogue& files) {
    const auto keyed = [&](const std::string& name, Canvas (*painter)(Colour, Colour), u32 dark, u32 light) {
        return files.addTexture(
            "Plants\\" + name, [=] { return painter(rgb(dark), rgb(light)); }, Encoding::Dxt5, Mips::Keyed);
    };
    const auto wood = [&](const std::string& name, u32 dark, u32 light, glm::ivec2 grain) {
        return files.addTexture("Plants\\" + name, [=] { return bark(rgb(dark), rgb(light), grain); });
    };
    const auto add = [&](const std::string& name, const Model& model, float shadeYards) {
        return addModel(files, "World\\Nature\\" + name, model, shadeYards);
    };
    const std::string brown = wood("Bark", 0x40301C, 0x7C6040, {7, 2}),
                      pale = wood("BirchBark", 0x484038, 0xE4E0D0, {2, 8});
    const std::string green = keyed("OakLeaves", leafClumps, 0x183C1C, 0x8CB83C);
    const std::string sheen = files.addTexture(
        "Effects\\Sheen",
        [] {
            return painted({64, 64},
                           [](vec2 uv) { return opaque(rgb(0x8090B0) * ramp(-0.4F, 1, tilingNoise(uv, {3, 3}, 35))); });
        },
        Encoding::Palette);
    const std::string amethyst = files.addTexture(
        "Plants\\Crystal",
        [] { return painted({16, 64}, [](vec2 uv) { return opaque(blend(rgb(0xF070D0), rgb(0x401470), uv.y)); }); },
        Encoding::Raw, Mips::None);
    const std::string frond = files.addTexture("Plants\\Frond", palmFrond, Encoding::Dxt1Alpha, Mips::Keyed);
    const std::string petals = files.addTexture("Plants\\Flowers", wildFlowers, Encoding::PaletteAlpha1, Mips::Keyed);
    const std::string cap = files.addTexture("Plants\\MushroomCap", mushroomCap);
    return {
        .oak = add("Oak", broadleaf(brown, green, 0.7F, {5.2F, 5.2F, 4}, 1), 6),
        .birch =
            add("Birch",
                broadleaf(pale, keyed("BirchLeaves", leafClumps, 0x34581C, 0xC0D054), 0.36F, {2.9F, 2.9F, 4.8F}, 2), 4),
        .maple = add(
            "Maple",
            broadleaf(brown, keyed("MapleLeaves", leafClumps, 0x742C14, 0xF8B438), 0.55F, {4.2F, 4.2F, 4.2F}, 3), 5),
        .blossom =
            add("Blossom",
                broadleaf(brown, keyed("Blossom", leafClumps, 0x984868, 0xFFD8E0), 0.55F, {4.8F, 4.8F, 2.8F}, 4), 5),
        .fir = add("Fir", conifer(brown, keyed("FirBoughs", firBoughs, 0x0C2418, 0x487C40)), 5),
        .snowyFir = add("SnowyFir", conifer(brown, keyed("SnowyBoughs", firBoughs, 0x0C2824, 0xD0E0EC)), 4),
        .bush = add("Bush", {.parts = {cutOut(crown({0, 0, 0.8F}, {1.3F, 1.3F, 0.9F}, 11, 1.15F, 5), green)}}, 1.8F),
        .flowers = add("Flowers", {.parts = {cutOut(flowerPatch(), petals)}}, 0),
        .palm = add("Palm", palmTree(wood("PalmBark", 0x604828, 0xA88858, {1, 8}), frond), 3),
        .cactus = add("Cactus", {.parts = {solid(cactusMesh(), wood("Cactus", 0x386038, 0x74A058, {12, 1}))}}, 1.3F),
        .mushroom = add("Mushroom", giantMushroom(wood("Stalk", 0x605090, 0xC0B8E0, {9, 1}), cap), 4),
        .crystal = add("Crystal", crystalCluster(amethyst, sheen), 0),
        .boulder = add("Boulder",
                       {.parts = {solid(boulderMesh(), addGround(files, "Boulder", crag, 0x606460, 0xB4B0A4))}}, 2.2F),
        .sandstone =
            add("Sandstone", {.parts = {solid(boulderMesh(), addGround(files, "Sandstone", crag, 0x884828, 0xD89060))}},
                2.2F),
        .sheen = sheen,
    };
}

}  // namespace skyproof::demo
