#include "demo/art/houses.hpp"

namespace skyproof::demo {
namespace {

constexpr vec2 kDoorYards{2, 2.6F};

struct HousePlan {
    glm::ivec3 bays;  ///< Bays along the ridge, bays across it, and storeys. The first is odd, for the door.
    Material walls, roof;
    bool open = false;  ///< Whether the door is a hole.

    vec3 size() const { return vec3(bays) * kBayYards; }
    float ridge() const { return size().z + 0.58F * size().y; }
    /// The chimney's top, relative to the middle of the finished house.
    vec3 chimneyTop() const { return {1.6F - size().x / 2, 1, ridge() + 1.2F}; }
};

/// A wall with a doorway in it, whose middle is `doorAt` yards along.
void addPiercedWall(Mesh& mesh, vec3 corner, vec3 right, float height, float doorAt) {
    const vec3 way = glm::normalize(right), up{0, 0, height}, lintel{0, 0, kDoorYards.y};
    const vec3 before = way * (doorAt - kDoorYards.x / 2), after = way * (doorAt + kDoorYards.x / 2);
    mesh.litFace(corner, before, up, kBayYards).litFace(corner + after, right - after, up, kBayYards);
    mesh.litFace(corner + before + lintel, after - before, up - lintel, kBayYards);
}

void addRoof(Group& group, const BuildingMaterials& materials, const HousePlan& plan) {
    constexpr float kOverhang = 0.8F;
    const vec3 size = plan.size(), ridge{-kOverhang, size.y / 2, plan.ridge() + 0.35F};
    const vec3 along{size.x + 2 * kOverhang, 0, 0}, down{0, 0, -0.35F};
    const vec3 eave{-kOverhang, -kOverhang, size.z + 0.35F - 1.16F * kOverhang};
    Mesh top, trim;
    top.face({eave, eave + along, ridge + along, ridge}, 4);
    trim.face({ridge + down, ridge + along + down, eave + along + down, eave + down}, 3)
        .face({eave + down, eave + along + down, eave + along, eave}, 3);
    trim.face({eave + down, eave, ridge, ridge + down}, 3)
        .face({ridge + along + down, ridge + along, eave + along, eave + along + down}, 3);
    group[plan.roof].add(top).add(top, {size.x, size.y, 0}, 0.5F);
    group[materials.beams]
        .add(trim)
        .add(trim, {size.x, size.y, 0}, 0.5F)
        .box(ridge - vec3(0.2F), ridge + along + vec3(0.2F, 0.2F, 0.12F), 3);
}

/// Adds one side of a house, from a corner and running right as seen from outside.
void addSide(Group& group, const BuildingMaterials& materials, const HousePlan& plan, vec3 corner, int side) {
    const vec2 way = turned({1, 0}, float(side) / 4), outwards{way.y, -way.x};
    const int bays = plan.bays[side % 2];
    const vec3 right(way * kBayYards * float(bays), 0);
    const vec3 up{0, 0, plan.size().z};
    if (side == 0 && plan.open) {
        addPiercedWall(group[plan.walls], corner, right, up.z, right.x / 2);
    } else {
        group[plan.walls].face({corner, corner + right, corner + right + up, corner + up}, kBayYards);
    }
    if (side % 2 == 1) {
        group[plan.walls].face({corner + up, corner + right + up, corner + right / 2.0F + vec3(0, 0, plan.ridge())},
                               kBayYards);
    }
    for (int bay = 0; bay < bays; ++bay) {
        for (int storey = 0; storey < plan.bays.z; ++storey) {
            const vec3 foot = corner + vec3(way * (float(bay) + 0.5F), storey) * kBayYards;
            if (side == 0 && storey == 0 && bay == bays / 2) {
                if (!plan.open) group[materials.door].card(foot + vec3(0, -0.08F, 1.25F), {0.8F, 0, 0}, {0, 0, 1.25F});
                group[materials.stone].box(foot + vec3(-1.5F, -1.4F, -2), foot + vec3(1.5F, 0, -0.3F), 3);
            } else if (side == 0 || (bay + storey) % 2 == 0) {
                addWindow(group, materials, foot + vec3(0, 0, 1.5F), outwards);
            }
        }
    }
}

Building houseOf(const BuildingMaterials& materials, const HousePlan& plan, const Effects& effects) {
    const vec3 size = plan.size(), chimney = plan.chimneyTop();
    Group shell{.name = "outside"};
    const std::array<vec3, 4> corners{{{0, 0, 0}, {size.x, 0, 0}, {size.x, size.y, 0}, {0, size.y, 0}}};
    for (int side = 0; side < 4; ++side) addSide(shell, materials, plan, corners[side], side);
    addRoof(shell, materials, plan);
    shell[materials.stone].box({-0.2F, -0.2F, -4}, {size.x + 0.2F, size.y + 0.2F, -0.05F}, 3);
    // The shell is built from a corner, so that the wall texture's timbers fall on the bays, and is centred here.
    shell.edit([&](Vertex& vertex) { vertex.position -= vec3(size.x, size.y, 0) / 2.0F; });
    shell[materials.stone].box({chimney.x - 0.55F, chimney.y - 0.55F, size.z}, chimney + vec3(0.55F, 0.55F, 0), 2);
    weather(shell);
    Building house{.groups = {shell}};
    if (plan.bays.z > 1) house.doodadSets[0].push_back({effects.smoke.file, chimney});
    return house;
}

Building chapelOf(const BuildingMaterials& materials, const Effects& effects) {
    constexpr float kHalf = 2.6F, kTop = 16;
    const vec3 foot{9, 0, 0};
    Building chapel = houseOf(materials, {{5, 3, 2}, materials.whitewash, materials.slates}, effects);
    chapel.doodadSets = {{}};
    Group tower{.name = "tower"};
    tower[materials.stone].box(foot - vec3(kHalf, kHalf, 4), foot + vec3(kHalf, kHalf, kTop), 3);
    for (int side = 0; side < 4; ++side) {
        const vec2 out = heading(float(side) / 4);
        const Mesh spire =
            Mesh()
                .face({{3.2F, -3.2F, kTop}, {3.2F, 3.2F, kTop}, {1.8F, 1.8F, kTop + 2.2F}, {1.8F, -1.8F, kTop + 2.2F}},
                      4)
                .face({{1.8F, -1.8F, kTop + 2.2F}, {1.8F, 1.8F, kTop + 2.2F}, {0, 0, kTop + 11}}, 4);
        tower[materials.slates].add(spire, foot, float(side) / 4);
        addWindow(tower, materials, foot + vec3(out * kHalf, kTop - 2.4F), out);
    }
    tower[materials.beams].box(foot + vec3(-3.2F, -3.2F, kTop - 0.3F), foot + vec3(3.2F, 3.2F, kTop), 3);
    weather(tower);
    chapel.groups.push_back(tower);
    return chapel;
}

/// A room's floor, ceiling and walls, facing in. `doors` says how far along each wall its doorway is, if it has one.
void addRoom(Group& room, const BuildingMaterials& materials, vec3 low, vec3 high, std::array<float, 4> doors) {
    const vec3 size = high - low, x{size.x, 0, 0}, y{0, size.y, 0}, z{0, 0, size.z};
    room[materials.planks].litFace(low, x, y, 3).litFace(low + z, y, x, 3);
    const std::array corners{low + x, low + x + y, low + y, low}, rights{-x, -y, x, y};
    for (int side = 0; side < 4; ++side) {
        if (doors[side] > 0) {
            addPiercedWall(room[materials.timbered], corners[side], rights[side], size.z, doors[side]);
        } else {
            room[materials.timbered].litFace(corners[side], rights[side], z, kBayYards);
        }
    }
    for (int joist = 1; float(joist) * 2 < size.x; ++joist) {
        const vec3 start = low + z + vec3(2 * joist, 0, 0);
        room[materials.beams].box(start - vec3(0.15F, 0, 0.35F), start + y + vec3(0.15F, 0, 0), 3);
    }
}

/// Lines a doorway through a wall, from the middle of its sill, and returns the portal at its far end.
Portal addDoorway(Mesh& mesh, vec3 sill, vec3 depth, u16 from, u16 to) {
    const vec3 half = glm::normalize(vec3(depth.y, -depth.x, 0)) * kDoorYards.x / 2.0F, up{0, 0, kDoorYards.y};
    const std::array rim{sill - half, sill + half, sill + half + up, sill - half + up};
    for (int i = 0; i < 4; ++i) mesh.face({rim[i], rim[(i + 1) % 4], rim[(i + 1) % 4] + depth, rim[i] + depth}, 3);
    return {{rim[0] + depth, rim[1] + depth, rim[2] + depth, rim[3] + depth}, from, to};
}

Prop addTable(Catalogue& files, const BuildingMaterials& materials) {
    Mesh mesh;
    mesh.box({-1.2F, -0.55F, 0.85F}, {1.2F, 0.55F, 0.97F}, 2);
    for (const float side : {-1.0F, 1.0F}) {
        mesh.box({side * 0.9F - 0.07F, -0.3F, 0}, {side * 0.9F + 0.07F, 0.3F, 0.85F}, 2);
        mesh.box({-1.1F, side - 0.18F, 0.45F}, {1.1F, side + 0.18F, 0.54F}, 2)
            .box({side * 0.9F - 0.06F, -1.1F, 0}, {side * 0.9F + 0.06F, 1.1F, 0.45F}, 2);
    }
    return addModel(files, "World\\Village\\Table", {.parts = {{.mesh = mesh, .skins = {{materials.planks.texture}}}}});
}

Building innOf(Catalogue& files, const BuildingMaterials& materials, const Effects& effects) {
    enum Room : u16 { kOutside, kHall, kStore };
    constexpr vec3 kHearth{-6.5F, 0, 0.1F};
    Building inn = houseOf(materials, {{5, 3, 2}, materials.timbered, materials.redTiles, true}, effects);
    Group hall{.name = "hall", .indoors = true, .transitions = 1}, store{.name = "store", .indoors = true};
    inn.portals.push_back(addDoorway(hall[materials.whitewash], {0, -4.2F, 0}, {0, -0.3F, 0}, kHall, kOutside));
    inn.portals.push_back(addDoorway(hall[materials.beams], {3, 0, 0}, {0.3F, 0, 0}, kHall, kStore));
    addRoom(hall, materials, {-7.2F, -4.2F, 0}, {3, 4.2F, 4.2F}, {3, 4.2F, 0, 0});
    addRoom(store, materials, {3.3F, -4.2F, 0}, {7.2F, 4.2F, 4.2F}, {0, 0, 0, 4.2F});
    hall[materials.stone]
        .box({-7.2F, -1.7F, 1.8F}, {-6.1F, 1.7F, 4.2F}, 2)
        .box({-7.2F, -1.9F, 0}, {-5.6F, 1.9F, 0.1F}, 2);
    for (const float y : {-1.7F, 1.1F}) hall[materials.stone].box({-7.2F, y, 0.1F}, {-6.1F, y + 0.6F, 1.8F}, 2);
    hall[materials.stone].litFace({-7.15F, -1.1F, 0.1F}, {0, 2.2F, 0}, {0, 0, 1.7F}, 2);
    hall[materials.beams].box({-7.2F, -1.9F, 1.75F}, {-5.9F, 1.9F, 2}, 2);

    const std::vector<Lamp> lamps{{kHearth + vec3(1.6F, 0, 1), {1.3F, 0.72F, 0.3F}, 8},
                                  {{-1, 0.5F, 2.8F}, {0.7F, 0.56F, 0.34F}, 8}};
    inn.ambient = {0.2F, 0.15F, 0.12F};
    bake(hall, inn.ambient, lamps);
    bake(store, inn.ambient, {{{5.2F, 1, 3}, {0.5F, 0.48F, 0.45F}, 7}});
    inn.groups.insert(inn.groups.end(), {hall, store});
    inn.fog = rgb(0x584028);
    inn.fogEndYards = 120;

    const Mesh cask = Mesh().lathe({{0.42F, 0}, {0.54F, 0.4F}, {0.54F, 0.8F}, {0.42F, 1.2F}, {0, 1.2F}}, 10, {2, 1});
    const std::string barrel =
        addModel(files, "World\\Village\\Barrel", {.parts = {{.mesh = cask, .skins = {{materials.planks.texture}}}}})
            .file;
    const std::string table = addTable(files, materials).file;
    const Colour warm = rgb(0xA07848);
    inn.doodadSets[0].push_back({effects.flames.file, kHearth, 0, 0.8F, kHall, warm});
    inn.doodadSets.push_back({{table, {-2.6F, 2.3F, 0}, 0.02F, 1, kHall, warm},
                              {table, {-3.4F, -2.4F, 0}, -0.03F, 1, kHall, warm},
                              {barrel, {-6.4F, 3.3F, 0}, 0, 1, kHall, warm}});
    inn.doodadSets.emplace_back();
    for (int i = 0; i < 5; ++i) {
        inn.doodadSets[0].push_back({barrel, {6.4F, 1.3F * float(i) - 2.6F, 0}, 0, 1, kStore, warm * 0.6F});
        inn.doodadSets[2].push_back({barrel, {1.3F * float(i) - 4.5F, 3.2F, 0}, 0, 1, kHall, warm});
    }
    return inn;
}

}  // namespace

void addWindow(Group& group, const BuildingMaterials& materials, vec3 centre, vec2 outwards) {
    const vec3 out(outwards, 0), right(-outwards.y, outwards.x, 0), up(0, 0, 1);
    group[materials.shutters].card(centre + out * 0.06F, right * 0.95F, up * 0.6F);
    group[materials.pane].card(centre + out * 0.12F, right * 0.55F, up * 0.66F);
    group[materials.halo].card(centre + out * 0.25F, right * 2.0F, up * 2.0F);
}

Houses addHouses(Catalogue& files, const BuildingMaterials& materials, const Effects& effects) {
    const auto add = [&](const std::string& name, const Building& building, float shadeYards) {
        return addBuilding(files, "World\\Village\\" + name, building, shadeYards);
    };
    return {
        .cottage = add("Cottage", houseOf(materials, {{3, 2, 1}, materials.timbered, materials.thatch}, effects), 5.5F),
        .townhouse =
            add("Townhouse", houseOf(materials, {{3, 2, 2}, materials.timbered, materials.redTiles}, effects), 6),
        .longhouse =
            add("Longhouse", houseOf(materials, {{5, 2, 1}, materials.timbered, materials.slates}, effects), 6.5F),
        .chapel = add("Chapel", chapelOf(materials, effects), 8),
        .inn = add("Inn", innOf(files, materials, effects), 8),
    };
}

}  // namespace skyproof::demo
