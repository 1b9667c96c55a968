#include "demo/art/maps.hpp"
#include "demo/art/vale_land.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

Building outdoors(Group group) {
    group.name = "outside";
    weather(group);
    return {.groups = {group}};
}

/// A bridge along X, with its deck's ends at Z = 0.
Building bridgeOf(const BuildingMaterials& materials) {
    constexpr int kSteps = 24;
    constexpr float kHalfLength = 24, kHalfWidth = 3.2F, kFoot = -9;
    const auto deck = [](float x) { return 3 * (1 - x * x / (kHalfLength * kHalfLength)); };
    const auto soffit = [](float x) { return std::abs(x) > 11 ? kFoot : 7.2F * std::sqrt(1 - x * x / 110) - 5.4F; };
    Mesh half, road;
    for (int step = 0; step < kSteps; ++step) {
        const float a = float(2 * step) - kHalfLength, b = a + 2, y = -kHalfWidth, inner = y + 0.5F;
        const vec3 topA{a, y, deck(a) + 1}, topB{b, y, deck(b) + 1}, lowA{a, y, soffit(a)}, lowB{b, y, soffit(b)},
            in{0, 0.5F, 0};
        half.face({lowA, lowB, topB, topA}, 4).face({topA, topB, topB + in, topA + in}, 4);
        half.face({{b, inner, deck(b)}, {a, inner, deck(a)}, topA + in, topB + in}, 4);
        half.face({lowB, lowA, {a, 0, lowA.z}, {b, 0, lowB.z}}, 4);
        road.face({{a, inner, deck(a)}, {b, inner, deck(b)}, {b, -inner, deck(b)}, {a, -inner, deck(a)}}, 2);
    }
    for (const float x : {-kHalfLength, kHalfLength}) half.box({x - 0.5F, -3.45F, kFoot}, {x + 0.5F, -2.45F, 1.6F}, 4);
    Group group;
    group[materials.stone].add(half).add(half, {}, 0.5F).add(road);
    return outdoors(group);
}

/// A sunken pool that fills a hole in the ground.
Building cisternOf(const BuildingMaterials& materials) {
    Group group{.liquid = GroupLiquid{Liquid::Water, {-kCellYards, -kCellYards, -0.1F}, {2, 2}}};
    const Mesh wall = Mesh().box({3.9F, -4.7F, -2}, {4.7F, 3.9F, 0.7F}, 3);
    for (int side = 0; side < 4; ++side) group[materials.stone].add(wall, {}, float(side) / 4);
    group[materials.stone].box({-4, -4, -2}, {4, 4, -1.6F}, 3);
    group[materials.whitewash].lathe(
        {{0.9F, -1.6F}, {0.35F, 0.9F}, {1.5F, 1.6F}, {0.25F, 1.6F}, {0.2F, 2.6F}, {0.7F, 2.9F}, {0, 3.2F}}, 10);
    return outdoors(group);
}

/// Four sails on a hub at the origin, which turn about X.
Model sailsOf(const BuildingMaterials& materials) {
    Mesh spars, cloth;
    for (int sail = 0; sail < 4; ++sail) {
        const vec2 way = heading(float(sail) / 4 + 0.09F);
        const vec3 out{0, way.x, way.y}, across{0, -way.y, way.x};
        spars.limb({{0, 0, 0, 0.24F}, {out * 10.5F, 0.12F}}, 4);
        for (int rung = 0; rung < 5; ++rung) {
            const vec3 root = out * (2.3F + 2 * float(rung));
            spars.limb({{root, 0.07F}, {root + across * 2.5F, 0.07F}}, 3);
        }
        cloth.card(out * 6.3F + across * 1.25F - vec3(0.06F, 0, 0), out * 4.0F, across * 1.15F);
    }
    spars.limb({{-2.5F, 0, 0, 0.4F}, {0.3F, 0, 0, 0.5F}, {0.6F, 0, 0, 0}}, 6);
    Model model{.parts = {{.mesh = spars, .skins = {{materials.beams.texture}}},
                          {.mesh = cloth,
                           .skins = {{materials.whitewash.texture}},
                           .flags = Part::kTwoSided,
                           .colour = {{{Colour(1.35F, 1.3F, 1.2F)}}}}},
                .sequences = {{.ms = 14000}},
                .reach = {{0, -11, -11}, {0, 11, 11}}};
    auto& keys = model.bones[0].rotation.bySequence.emplace_back();
    for (int key = 0; key <= 16; ++key) keys.push_back(rotation({1, 0, 0}, float(key) / 16));
    return model;
}

Building windmillOf(const BuildingMaterials& materials, const Prop& sails) {
    Group group;
    group[materials.stone].lathe({{4.9F, -4}, {4.5F, 3}, {4.1F, 3.1F}}, 12, {9, 4});
    group[materials.whitewash].lathe({{4.2F, 3}, {3, 13}}, 12, {4, 2});
    group[materials.redTiles].lathe({{2.9F, 12.8F}, {3.8F, 12.6F}, {2.7F, 15.2F}, {1.2F, 17}, {0, 18.4F}}, 12,
                                    {5, 2.5F});
    group[materials.door].card({4.75F, 0, 1.2F}, {0, 0.8F, 0}, {0, 0, 1.3F});
    for (int side = 0; side < 3; ++side)
        addWindow(group, materials, {heading(float(side) / 3) * 3.7F, 7.8F}, heading(float(side) / 3));
    Building mill = outdoors(group);
    mill.doodadSets[0].push_back({sails.file, {4.9F, 0, 13.8F}});
    return mill;
}

Building lighthouseOf(const BuildingMaterials& materials) {
    const auto radius = [](float z) { return 4.2F - 0.06F * z; };
    Group group;
    group[materials.stone]
        .lathe({{5.4F, -6}, {5, 2}, {4, 2.1F}}, 12, {9, 4})
        .lathe({{2.4F, 26}, {3.9F, 27}, {3.9F, 27.8F}, {0, 27.9F}}, 12, {6, 1});
    for (int band = 0; band < 5; ++band) {
        const float z = 2 + 5 * float(band);
        group[band % 2 == 0 ? materials.whitewash : materials.redTiles].lathe({{radius(z), z}, {radius(z + 5), z + 5}},
                                                                              12, {6, 2});
    }
    group[materials.pane].lathe({{2.2F, 27.8F}, {2.2F, 31.4F}}, 8, {4, 1});
    group[materials.redTiles].lathe({{0, 31.3F}, {3.1F, 31.3F}, {0.8F, 33.6F}, {0, 35.5F}}, 12, {4, 2});
    addHalo(group[materials.halo], {0, 0, 29.6F}, 15);
    for (const float side : {-1.0F, 1.0F}) {  // Each beam is half of the glow texture, stretched.
        const vec3 way{heading(0.1F) * side, 0};
        group[materials.halo].card(vec3(0, 0, 29.6F) + way * 60.0F, way * 60.0F, {0, 0, 6}, {{0.5F, 0}, {0.5F, 1}});
    }
    return outdoors(group);
}

/// A pier that runs along Y from the origin.
Building pierOf(const BuildingMaterials& materials) {
    Group group;
    group[materials.planks].box({-2, 0, -0.25F}, {2, 52, 0}, 4).box({-9, 46, -0.25F}, {-2, 50, 0}, 4);
    for (int post = 0; post < 18; ++post) {
        const vec2 at{post % 2 == 0 ? -2 : 2, 3 + 6 * (post >> 1)};
        group[materials.beams].limb({{at, -9, 0.25F}, {at, 0.8F, 0.25F}, {at, 0.85F, 0}}, 5);
    }
    return outdoors(group);
}

Model boatOf(const BuildingMaterials& materials) {
    Mesh hull, sails;
    hull.sheet({8, 6},
               [](vec2 at) {
                   const float end = 2 * at.x - 1, beam = 1 - end * end;
                   const vec2 rib = heading(0.5F + at.y / 2);
                   return vec3(4.4F * end, -1.5F * beam * rib.x,
                               0.9F + 0.5F * end * end + 1.4F * rib.y * std::sqrt(std::abs(beam)));
               },
               {1, 3});
    hull.face({{-4, 0, 0.6F}, {-2, -1, 0.6F}, {2, -1, 0.6F}, {4, 0, 0.6F}, {2, 1, 0.6F}, {-2, 1, 0.6F}}, 3)
        .limb({{0.6F, 0, 0, 0.13F}, {0.6F, 0, 10.5F, 0.07F}}, 4);
    sails.face({{-3.8F, 0.9F, 2}, {0.5F, 0, 1.8F}, {0.5F, 0, 10.2F}}, 6)
        .face({{0.9F, 0.5F, 1.9F}, {4.3F, 0, 1.6F}, {0.7F, 0, 9}}, 6);
    sails.edit([](Vertex& vertex) { vertex.normal = {0, 0, 1}; });
    Model boat{.parts = {{.mesh = hull, .skins = {{materials.planks.texture}}, .flags = Part::kTwoSided},
                         {.mesh = sails, .skins = {{materials.whitewash.texture}}, .flags = Part::kTwoSided}}};
    const vec4 port = rotation({1, 0, 0}, 0.008F), starboard = rotation({1, 0, 0}, -0.008F);
    boat.bones[0].rotation = looping<vec4>(6000, {port, starboard, port});
    return boat;
}

/// Every street lamp is a group of one building, so that each pool of light can follow the ground under it.
Building lampsOf(const BuildingMaterials& materials, const Land& land, const std::vector<vec2>& places) {
    Building lamps;
    for (const vec2 place : places) {
        const vec3 foot = onGround(land, place), lantern = foot + vec3(0, 0, 3.9F);
        Group lamp{.name = "lamp"};
        lamp[materials.beams].add(
            Mesh()
                .lathe({{0.26F, -1}, {0.2F, 0.7F}, {0.09F, 0.9F}, {0.08F, 3.4F}, {0.3F, 3.55F}}, 6)
                .lathe({{0, 4.3F}, {0.6F, 4.3F}, {0, 4.85F}}, 4),
            foot);
        lamp[materials.pane].add(Mesh().lathe({{0.3F, 3.55F}, {0.46F, 4.3F}}, 4, {4, 1}), foot);
        addHalo(lamp[materials.halo], lantern, 2.4F);
        const Mesh pool =
            Mesh().sheet({6, 6}, [&](vec2 at) { return onGround(land, place + (at - 0.5F) * 24.0F, 0.25F); });
        lamp[materials.halo].add(pool);
        lamp[materials.pool].add(pool);
        weather(lamp, foot.z);
        lamps.groups.push_back(lamp);
    }
    return lamps;
}

void addStreets(Land& land, const Houses& houses) {
    struct Plot {
        const Prop& house;
        vec2 at;
        float facingTurns;
    };
    const std::initializer_list<Plot> plots{{houses.inn, vale::kInn, 0.5F},       {houses.chapel, {100, 84}, 0.6F},
                                            {houses.townhouse, {56, 64}, 0.92F},  {houses.townhouse, {79, 17}, 0.26F},
                                            {houses.cottage, {47, 36}, 0.87F},    {houses.longhouse, {60, 92}, 0.01F},
                                            {houses.townhouse, {89, 112}, 0.51F}, {houses.cottage, {58, 119}, 0.02F},
                                            {houses.townhouse, {86, 138}, 0.53F}, {houses.cottage, {132, 56}, 0.33F},
                                            {houses.townhouse, {128, 90}, 0.83F}, {houses.longhouse, {64, -8}, 0.36F},
                                            {houses.cottage, {126, 12}, 0.61F},   {houses.townhouse, {50, 150}, 0.04F},
                                            {houses.cottage, {78, 166}, 0.54F},   {houses.longhouse, {112, 122}, 0.3F}};
    for (const Plot& plot : plots) {
        land.buildings.push_back(plot.house.at(onGround(land, plot.at, 0.6F), plot.facingTurns + 0.25F));
        if (&plot.house == &houses.inn) land.buildings.back().placement.doodadSet = 1;
    }
}

void addGardens(Land& land, const Flora& flora) {
    const auto plant = [&](const Prop& kind, std::initializer_list<vec2> places) {
        for (const vec2 at : places) {
            const Random random(13, int(at.x), int(at.y));
            land.doodads.push_back(kind.at(onGround(land, at), random(0), random(1, 0.8F, 1.1F)));
        }
    };
    plant(flora.blossom, {{89, 68}, {44, 78}, {96, 4}, {28, 22}, {120, 28}, {100, 152}, {-40, -12}, {142, 108}});
    plant(flora.oak, {{124, 46}, {38, 104}, {116, 104}, {42, -24}, {34, 134}, {150, 66}, {96, 180}, {-70, -16}});
    plant(flora.birch, {{34, 54}, {80, -10}, {104, 132}, {36, 172}, {128, 124}, {24, 84}});
    plant(flora.bush, {{104, 53},
                       {103, 31},
                       {62, 71},
                       {72, 20},
                       {66, 102},
                       {84, 104},
                       {52, 42},
                       {92, 76},
                       {64, 126},
                       {80, 146},
                       {31, 7},
                       {30, -8}});
    plant(flora.flowers, {{99, 33},
                          {98, 51},
                          {66, 66},
                          {86, 25},
                          {54, 30},
                          {68, 84},
                          {82, 122},
                          {84, 80},
                          {34, 12},
                          {50, -2},
                          {66, 28},
                          {-30, 8}});
}

void addStoneRing(Land& land, Catalogue& files, const SharedAssets& shared) {
    const Mesh stone = Mesh()
                           .lathe({{1.1F, -1}, {1.2F, 1.6F}, {0.9F, 4.2F}, {0, 4.8F}}, 5, {2, 2})
                           .edit([](Vertex& vertex) {
                               vertex.position.x *= 0.6F;
                               vertex.position += 0.2F * noise({vertex.position.y, vertex.position.z}, 14);
                           })
                           .faceted();
    const Prop menhir = addModel(files, "World\\Nature\\Menhir",
                                 {.parts = {{.mesh = stone, .skins = {{land.covers[vale::kRock].texture}}}}}, 1.6F);
    for (int i = 0; i < 9; ++i) {
        const float turns = float(i) / 9;
        land.doodads.push_back(
            menhir.at(onGround(land, vale::kStoneRing + heading(turns) * 8.0F), turns, Random(15, i)(0, 0.8F, 1.2F)));
    }
    land.doodads.push_back(shared.effects.wisps.at(onGround(land, vale::kStoneRing), 0, 1.2F));
}

}  // namespace

void settleVale(Land& land, Catalogue& files, const SharedAssets& shared) {
    const BuildingMaterials& materials = shared.materials;
    const auto build = [&](const std::string& name, const Building& building, vec3 position, float turns = 0) {
        land.buildings.push_back(addBuilding(files, "World\\Village\\" + name, building).at(position, turns));
    };
    addStreets(land, shared.houses);
    addGardens(land, shared.flora);
    addStoneRing(land, files, shared);
    land.holes.push_back(vale::kSquare);
    build("Cistern", cisternOf(materials), onGround(land, vale::kSquare));
    build("Bridge", bridgeOf(materials), {0, 0, std::min(land.height({24, 0}), land.height({-24, 0}))});
    build("Windmill", windmillOf(materials, addModel(files, "World\\Village\\Sails", sailsOf(materials))),
          onGround(land, vale::kMill), 0.6F);
    build("Lighthouse", lighthouseOf(materials), onGround(land, vale::kLighthouse));
    build("Pier", pierOf(materials), {50, 214, 2});
    build("Lamps",
          lampsOf(materials, land,
                  {{29, -5},
                   {-29, 5},
                   {54, 22},
                   {68, 55},
                   {91, 56},
                   {90, 33},
                   {71, 80},
                   {79, 104},
                   {68, 132},
                   {69, 160},
                   {54, 186},
                   {55, 211},
                   {120, 73},
                   {113, -3}}),
          {});

    const Prop boat = addModel(files, "World\\Village\\Boat", boatOf(materials));
    for (const vec3 mooring : {vec3(38, 268, 0.06F), vec3(14, 330, 0.1F), vec3(96, 400, 0.56F)}) {
        land.doodads.push_back(boat.at({mooring.x, mooring.y, 0}, mooring.z, 1.2F));
    }
    land.doodads.push_back(shared.effects.campfire.at(onGround(land, vale::kCamp)));
}

}  // namespace skyproof::demo
