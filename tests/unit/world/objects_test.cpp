// Models and buildings: loading, posing, effects and interiors.
#include "support/objects.hpp"

#include <numbers>
#include <set>

#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "support/loading.hpp"
#include "world/building_light.hpp"
#include "world/effects.hpp"
#include "world/foliage_order.hpp"
#include "world/interior.hpp"

namespace skyproof::world {
namespace {

using assets::AssetName;
using formats::Billboard;
using formats::Bytes;
using formats::M2Emitter;
using formats::M2Motion;
using nlohmann::json;
using test::expectNear;
using test::patched;
using test::sampleBytes;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kCampfire = "mods/world/azeroth/elwynn/passivedoodads/campfire/elwynncampfire";
constexpr const char* kCave = "mods/world/wmo/draenor/ashrand/6ar_palemicro02";

Model sampleModel(const std::string& name, std::uint16_t animation = 0) {
    test::Loading loading({test::samplesFolder()});
    return loadModel(loading.loader, AssetName(name), animation).value();
}

Building sampleBuilding(const std::string& name) {
    test::Loading loading({test::samplesFolder()});
    return loadBuilding(loading.loader, AssetName(name)).value();
}

template <typename T>
formats::Track<T> steadyTrack(const T& value) {
    return {.times = {0}, .values = {value}};
}

TEST(Pose, RealVerticesLandWhereAnotherRendererPutsThem) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const auto& [name, file] : test::expectedObjects("m2", "wowserhq_scene_poses")) {
        for (const json& pose : file["wowserhq_scene_poses"]) {
            SCOPED_TRACE(name);
            const formats::M2 m2 = formats::parseM2({name, sampleBytes(name)}, pose["sequenceIndex"]);
            const ModelTime time{pose["timeMs"], pose["globalClockMs"]};
            const std::vector<glm::mat4> bones = poseBones(m2.motion, time);
            expectNear(m2.motion.sequence.bounds.min, pose["storedSequenceBounds"], 1e-5);
            EXPECT_EQ(poseBone(m2.motion, bones.size() / 2, time), bones[bones.size() / 2]);
            for (const json& sample : pose["vertices"]) {
                const formats::M2Vertex& stored = m2.vertices.at(sample["index"]);
                const ObjectVertex vertex{
                    .position = stored.position, .bones = stored.bones, .boneWeights = stored.weights};
                expectNear(posedPosition(vertex, bones), sample["position"], 0.002);
            }
        }
    }
}

TEST(Pose, StandFillsItsStoredBounds) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const char* name : {"loose/Rabbit.m2", "loose/tank.m2", "loose/scourgefemale.m2"}) {
        const Model model = sampleModel(name);
        const formats::M2Sequence& stand = model.motion.sequence;
        EXPECT_EQ(std::pair(stand.id, stand.variation), (std::pair<std::uint16_t, std::uint16_t>(0, 0)));
        EXPECT_LT(glm::distance(glm::vec3(model.bounds.min), stand.bounds.min), 0.005) << name;
        EXPECT_LT(glm::distance(glm::vec3(model.bounds.max), stand.bounds.max), 0.005) << name;
    }
}

TEST(Pose, TracksHoldTheirEndsAndFollowTheirOwnLoops) {
    formats::Track<float> ramp{.times = {100, 300}, .values = {1, 5}};
    const auto read = [&](const formats::M2Sequence& sequence, ModelTime time) {
        return TrackSampler(sequence, time).read(ramp);
    };
    EXPECT_EQ(read({.durationMs = 1000}, {50}), 1);
    EXPECT_EQ(read({.durationMs = 1000}, {1e12 + 150}), 2);
    EXPECT_EQ(read({.durationMs = 1000}, {-800}), 3);
    EXPECT_EQ(read({.durationMs = 1000, .playsOnce = true}, {1150}), 5);
    ramp.loopMs = 400;
    EXPECT_EQ(read({.durationMs = 1000}, {0, 650}), 4);
    ramp.linear = false;
    EXPECT_EQ(read({.durationMs = 1000}, {0, 650}), 1);
    ramp.loopMs = 0;
    EXPECT_EQ(read({.durationMs = 1000}, {350, 350}), 1);
}

TEST(Pose, BillboardsTurnToTheViewerAboutTheirPivot) {
    const glm::mat3 view = glm::mat3_cast(glm::angleAxis(1.1F, glm::normalize(glm::vec3(3, 1, 2))));
    M2Motion motion{
        .bones = {{.billboard = Billboard::Spherical, .pivot = {1, 2, 3}, .scale = steadyTrack(glm::vec3(2))}}};
    glm::mat4 bone = poseBone(motion, 0, {}, view);
    expectNear(glm::vec3(bone * glm::vec4(1, 2, 3, 1)), {1, 2, 3}, 1e-5);
    expectNear(glm::vec3(bone[0]) * view, {0, 0, 2}, 1e-5);
    expectNear(glm::vec3(bone[2]) * view, {0, 2, 0}, 1e-5);

    for (const auto& [kind, axis] : {std::pair(Billboard::AboutX, 0), {Billboard::AboutY, 1}, {Billboard::AboutZ, 2}}) {
        motion.bones[0].billboard = kind;
        bone = poseBone(motion, 0, {}, view);
        EXPECT_EQ(glm::vec3(bone[axis]), glm::mat3(2)[axis]);
        EXPECT_NEAR(glm::dot(glm::vec3(bone[axis == 1 ? 2 : 1]), view[2]), 0, 1e-5) << "one axis lies in the screen";
        EXPECT_NEAR(glm::determinant(bone), 8, 1e-4) << "nothing is mirrored";
        EXPECT_GE(axis == 0 ? 0 : glm::dot(glm::vec3(bone[0]), view[2]), 0);
    }
}

TEST(Pose, TexturesTurnAndScaleAboutTheirMiddle) {
    const glm::quat quarter = glm::angleAxis(std::numbers::pi_v<float> / 2, glm::vec3(0, 0, 1));
    const M2Motion motion{
        .uvAnimations = {{steadyTrack(glm::vec3(0.25, 0, 0)), steadyTrack(quarter), steadyTrack(glm::vec3(2))}}};
    expectNear(uvTransform(motion, {.uvAnimation = 0}, {}) * glm::vec3(0.5, 0.5, 1), {0.5, 1}, 1e-6);
}

TEST(Model, CombinersAndTexturesFollowTheFile) {
    SKYPROOF_NEEDS_SAMPLES();
    const Model fire = sampleModel(std::string(kCampfire) + ".MDX");
    const Material& flame = fire.batches.at(2).material;
    EXPECT_EQ(fire.batches[0].material.stages.at(0).combine, Combine::Opaque);
    EXPECT_EQ(flame.stages.at(0).combine, Combine::Mod);
    EXPECT_EQ(flame.stages.at(1).combine, Combine::Mod2x);
    EXPECT_EQ(flame.stages[1].coordinates, formats::Coordinates::SecondSet);
    EXPECT_TRUE(flame.twoSided && !flame.lit && !flame.depthWrite && fire.batches[2].baseIsBlended);
    EXPECT_EQ(fire.mesh.textures.at(flame.stages[0].texture).name.key(), "spells/firewall2b.blp");
    EXPECT_FALSE(fire.skinned);

    const Model tank = sampleModel("loose/tank.m2");
    EXPECT_EQ(tank.batches.at(1).material.stages.at(0).coordinates, formats::Coordinates::SphereMap);
    EXPECT_FALSE(tank.batches[1].baseIsBlended);
    EXPECT_EQ(sampleModel("loose/Rabbit.m2").mesh.textures.at(0).replaceableType, 11);
}

TEST(Model, FoliageHasTheSameTrianglesNearestFirstFromEachSide) {
    SKYPROOF_NEEDS_SAMPLES();
    const Model tree = sampleModel("mods/world/azeroth/elwynn/passivedoodads/trees/elwynntreemid01.m2");
    const ModelBatch& leaves = tree.batches.at(0);
    const auto trianglesFrom = [&](std::uint32_t first) {
        std::multiset<std::array<std::uint16_t, 3>> triangles;
        for (std::uint32_t i = first; i < first + leaves.indexCount; i += 3) {
            triangles.insert({tree.mesh.indices.at(i), tree.mesh.indices.at(i + 1), tree.mesh.indices.at(i + 2)});
        }
        return triangles;
    };
    for (const glm::vec3& eye : {glm::vec3(9, 0, 0), glm::vec3(-5, 8, 0), glm::vec3(-1, -9, 3)}) {
        const std::uint32_t first = firstIndexSeenFrom(leaves, eye);
        EXPECT_TRUE(trianglesFrom(first) == trianglesFrom(leaves.firstIndex));
        EXPECT_GT(glm::dot(tree.mesh.triangle(first)[0] - tree.mesh.triangle(first + leaves.indexCount - 3)[0], eye),
                  9);
    }
}

TEST(Model, StarsAreToldByATexturesFileNameAndNotItsFolder) {
    Model model{.mesh = {.textures = {{AssetName("Environments\\Stars\\Aurora.blp")}}}};
    EXPECT_FALSE(hasStars(model));
    model.mesh.textures.push_back({AssetName("Sky\\BrightSTARS01.blp")});
    EXPECT_TRUE(hasStars(model));
}

TEST(Model, AbsentPartsAreNamedAndAnUnknownAnimationIsStand) {
    SKYPROOF_NEEDS_SAMPLES();
    test::Loading loading({test::samplesFolder()});
    EXPECT_FALSE(loadModel(loading.loader, AssetName("loose/none.m2")));
    const Model penguin = loadModel(loading.loader, AssetName("loose/creature.m2"), 999).value();
    loadModel(loading.loader, AssetName("loose/scourgefemale.m2"));
    EXPECT_THAT(loading.missing(), ElementsAre("loose/none.m2", "loose/creature00.skin"))
        << "only the keys that play are needed";
    EXPECT_TRUE(penguin.batches.empty());
    EXPECT_EQ(penguin.motion.sequence.durationMs, 1966);
}

TEST(Model, ExternalKeysComeFromTheAnimFileAndNeverFromTheModel) {
    SKYPROOF_NEEDS_SAMPLES();
    // With its first sequence, Walk, marked as external, the rabbit's own bytes serve as that sequence's file.
    const Bytes rabbit = sampleBytes("loose/Rabbit.m2");
    const test::ScratchFolder root;
    root.put("r.m2", patched(rabbit, formats::Reader("", rabbit).at<std::uint32_t>(0x20) + 0x0C, 0U));
    root.put("r00.skin", sampleBytes("loose/Rabbit00.skin"));
    test::Loading loading({root.path()});
    const auto walking = [&] {
        loading.files.dropCaches();
        return loadModel(loading.loader, AssetName("r.m2"), 4).value();
    };
    const Model still = walking();
    EXPECT_THAT(loading.missing(), ElementsAre("r0004-00.anim"));
    EXPECT_EQ(poseBones(still.motion, {100}), poseBones(still.motion, {300}));

    root.put("r0004-00.anim", rabbit);
    const Model moving = walking();
    EXPECT_EQ(poseBones(moving.motion, {300}), poseBones(sampleModel("loose/Rabbit.m2", 4).motion, {300}));
    EXPECT_NE(poseBones(moving.motion, {100}), poseBones(moving.motion, {300}));
    EXPECT_NE(moving.content, still.content);

    root.put("r0004-00.anim", "short");
    EXPECT_EQ(poseBones(walking().motion, {300}), poseBones(still.motion, {300}));
    EXPECT_THAT(loading.loader.problems(),
                testing::Contains(test::isProblem(Problem::Kind::Repaired, "r0004-00.anim")));
}

M2Motion fountainMotion() {
    return {.sequence = {.durationMs = 1000},
            .bones = {{}},
            .emitters = {{.position = {0, 0, 1},
                          .speed = steadyTrack(3.F),
                          .gravity = steadyTrack(2.F),
                          .lifeSeconds = steadyTrack(2.F),
                          .birthsPerSecond = steadyTrack(10.F)}}};
}

std::vector<Quad> particlesAt(const M2Motion& motion, double seconds, std::uint64_t seed = 1, std::size_t emitter = 0) {
    std::vector<Quad> quads;
    appendParticles(motion, emitter, {.time = {seconds * 1000, seconds * 1000}, .seed = seed}, quads);
    return quads;
}

glm::vec3 middleOf(const Quad& quad) {
    return (quad.corners[0] + quad.corners[3]) / 2.F;
}

TEST(Particles, FollowTheirParabolasAtAnyDate) {
    for (const double date : {0.0, -500.0, 3e9}) {
        const std::vector<Quad> quads = particlesAt(fountainMotion(), date + 0.05);
        ASSERT_EQ(quads.size(), 20);
        for (std::size_t i = 0; i < quads.size(); ++i) {
            const double age = 1.95 - 0.1 * double(i);
            expectNear(middleOf(quads[i]), {0, 0, 1 + 3 * age - age * age}, 1e-4);
        }
    }
}

TEST(Particles, DragAgreesWithSmallSteps) {
    M2Motion motion = fountainMotion();
    motion.emitters[0].drag = 1.5;
    motion.emitters[0].wind = {4, 0, 0};
    glm::dvec3 position(0, 0, 1), velocity(0, 0, 3);
    for (int step = 0; step < 19500; ++step) {
        position += velocity * 1e-4;
        velocity = (velocity + glm::dvec3(4, 0, -2) * 1e-4) * (1 - 1.5e-4);
    }
    expectNear(middleOf(particlesAt(motion, 0.05).at(0)), {position.x, position.y, position.z}, 2e-3);
}

TEST(Particles, BirthsFollowTheRateTheSwitchAndTheLimit) {
    M2Motion motion = fountainMotion();
    M2Emitter& emitter = motion.emitters[0];
    emitter.birthsPerSecond = {.times = {0, 1000}, .values = {0, 800}};
    EXPECT_NEAR(particlesAt(motion, 7).size(), 800, 60);
    emitter.birthsPerSecond = steadyTrack(1e9F);
    EXPECT_NEAR(particlesAt(motion, 7).size(), kMostParticles, 1);
    emitter.enabled = {.linear = false, .times = {0, 250}, .values = {1, 0}};
    EXPECT_NEAR(particlesAt(motion, 7).size(), kMostParticles / 4.0, 3);
}

TEST(Particles, StayBehindAMovingEmitterUnlessFlagged) {
    M2Motion motion = fountainMotion();
    motion.sequence.durationMs = 10'000;
    motion.bones[0].translation = {.times = {0, 10'000}, .values = {{0, 0, 0}, {10, 0, 0}}};
    EXPECT_NEAR(middleOf(particlesAt(motion, 5.05).at(0)).x, 3.1, 1e-4);
    motion.emitters[0].flags |= M2Emitter::kMovesWithEmitter;
    EXPECT_NEAR(middleOf(particlesAt(motion, 5.05).at(0)).x, 5.05, 1e-4);
}

TEST(Particles, RealOnesStayWithinReachAndDifferByPlace) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const std::string& name :
         {std::string(kCampfire) + ".m2", std::string("loose/Archimonde_Blue_Fire.m2"),
          std::string("mods/world/expansion05/doodads/orcclans/6oc_orcclans_torchwall01.m2")}) {
        const Model model = sampleModel(name);
        for (std::size_t emitter = 0; emitter < model.motion.emitters.size(); ++emitter) {
            const auto at = [&](const WorldPoint& place) {
                return particlesAt(model.motion, 77, seedOf(model.name, place), emitter);
            };
            const std::vector<Quad> quads = at({1, 2, 3});
            ASSERT_FALSE(quads.empty()) << name;
            EXPECT_EQ(quads.back().corners, at({1, 2, 3}).back().corners);
            EXPECT_NE(quads.back().corners, at({5, 2, 3}).back().corners);
            for (const Quad& quad : quads) {
                EXPECT_LT(glm::distance(quad.corners[0], glm::vec3(model.bounds.centre())), model.reachYards) << name;
            }
        }
    }
}

TEST(Ribbons, TraceWhereTheirBoneHasBeen) {
    const M2Motion motion{.sequence = {.durationMs = 10'000},
                          .bones = {{.translation = {.times = {0, 10'000}, .values = {{0, 0, 0}, {10, 0, 0}}}}},
                          .ribbons = {{.heightAbove = steadyTrack(1.F),
                                       .heightBelow = steadyTrack(0.5F),
                                       .edgesPerSecond = 4,
                                       .edgeLifeSeconds = 2,
                                       .gravity = 3}}};
    std::vector<Quad> quads;
    appendRibbon(motion, 0, {.time = {5100, 5100}}, quads);
    ASSERT_EQ(quads.size(), 9);
    expectNear(quads.back().corners[0], {5.1, 0, 1}, 1e-4);
    expectNear(quads.front().corners[3], {3.1, 0, -0.5 - 6}, 1e-4);
    EXPECT_EQ(std::pair(quads.back().uvRectangle.x, quads.front().uvRectangle.z), std::pair(0.F, 1.F));
    for (std::size_t i = 1; i < quads.size(); ++i) EXPECT_EQ(quads[i].corners[1], quads[i - 1].corners[0]);
}

TEST(Building, TheInnsKitchenHasItsFixedColoursItsFogAndItsSets) {
    SKYPROOF_NEEDS_SAMPLES();
    test::Loading loading({test::samplesFolder()});
    const Building inn = loadBuilding(loading.loader, AssetName("loose/inn.wmo")).value();
    EXPECT_EQ(loading.missing().size(), 9);
    const BuildingGroup& kitchen = inn.groups.at(3);
    const json samples =
        test::expectedObjects("wmo-group", "own_parser")["loose/inn_003.wmo"]["wowserhq_format"]["vertices"];
    for (const json& sample : samples) {
        const glm::u8vec4 colour = inn.mesh.vertices.at(kitchen.baseVertex + sample["index"].get<int>()).colour;
        EXPECT_EQ(json({colour.z, colour.y, colour.x, colour.w}), sample["colorAfterLoadFixBGRA"]);
    }
    EXPECT_EQ(kitchen.batches.at(0).light.place, BatchLight::Place::Indoors);

    EXPECT_EQ(groupHolding(inn, {-22, -3, 4}), 3);
    const InteriorFog fog = interiorAt(inn, {-22, -3, 4}).value().fog.value();
    expectNear(fog.colour * 255.F, {250, 216, 144}, 1e-3);
    EXPECT_EQ(std::pair(fog.start.value, fog.end.value), std::pair(25.0, 100.0));
    EXPECT_FALSE(interiorAt(inn, {-22, -3, 22}));

    const auto inRange = [](std::uint32_t i) { return i < 80 || (i >= 295 && i < 630); };
    EXPECT_TRUE(std::ranges::all_of(inn.doodadsShown(2), inRange));
    EXPECT_GT(inn.doodadsShown(2).size(), inn.doodadsShown(0).size());
    EXPECT_EQ(inn.doodadsShown(9), inn.doodadsShown(0));
}

TEST(Building, TheCavesPoolCoversItsWetCells) {
    SKYPROOF_NEEDS_SAMPLES();
    const LiquidMesh pool = sampleBuilding(std::string(kCave) + ".wmo").groups.at(0).liquid.value();
    EXPECT_EQ(pool.type, formats::LiquidTypeId{13});
    EXPECT_EQ(pool.indices.size(), 550 * 6);
    expectNear(pool.bounds.min, {-104.1667, -54.1667, -26.615}, 0.01);
    expectNear(pool.bounds.size(), {22 * kCellYards, 25 * kCellYards, 0}, 0.01);
    const auto corner = [&](int i) { return pool.vertices[pool.indices[i]].position; };
    EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
}

/// An outside that surrounds three rooms in a row along X, each 10 yards long, with 2-yard doors at x = 0, 10 and 20.
/// The last door is off to one side.
Building threeRooms() {
    formats::WmoRoot root{.materials = {{}}, .groupFlags = {0, 0, 0, 0}};
    root.fogs = {{.air = {100, 0.5, {0, 0, 0, 0}}}, {{15, 0, 1}, 1, 3, {20, 0.5, {255, 0, 0, 0}}}};
    std::vector<std::optional<formats::WmoGroup>> groups;
    for (std::uint16_t i = 0; i < 4; ++i) {
        const float from = i == 0 ? 0 : 10.F * float(i - 1), to = i == 0 ? 30 : from + 10, door = i == 2 ? 3 : 0;
        formats::WmoGroup group{.flags = i == 0 ? formats::WmoGroup::kExterior : 0,

                                .transitionBatches = 1,
                                .fogs = {1},
                                .indices = {0, 1, 2, 0, 2, 3},
                                .positions = {{from, -5, 0}, {to, -5, 0}, {to, 5, 0}, {from, 5, 0}, {from + 2, 0, 4}},
                                .colours = std::vector(5, glm::u8vec4(54, 54, 54, 0)),
                                .batches = {{.indexCount = 6, .lastVertex = 4}}};
        if (i > 0) group.links.push_back({std::uint16_t(i - 1), std::uint16_t(i - 1), 1});
        if (i < 3) {
            const float x = 10.F * float(i);
            group.links.push_back({i, std::uint16_t(i + 1), -1});
            root.portals.push_back({std::uint16_t(4 * i), 4, {1, 0, 0}, -x});
            root.portalCorners.insert(root.portalCorners.end(),
                                      {{x, door - 1, 0}, {x, door + 1, 0}, {x, door + 1, 4}, {x, door - 1, 4}});
        }

        groups.emplace_back(group);
    }
    return makeBuilding(root, groups);
}

TEST(Building, PortalsHideOnlyRoomsThatNoDoorShows) {
    const Building building = threeRooms();
    const auto seenFrom = [&](const glm::vec3& eye, float alongX) {
        const glm::mat4 clip = glm::transpose(
            glm::mat4({0, 1, 0, -eye.y}, {0, 0, 1, -eye.z}, {0, 0, 0, 1}, {alongX, 0, 0, -alongX * eye.x}));
        return groupsInSight(building, eye, clip);
    };
    EXPECT_THAT(seenFrom({-5, 0, 2}, 1), ElementsAre(true, true, true, false));
    EXPECT_THAT(seenFrom({-5, -1, 2}, 1), ElementsAre(true, true, true, true));
    EXPECT_THAT(seenFrom({-5, 9, 2}, 1), ElementsAre(true, false, false, false));
    EXPECT_THAT(seenFrom({25, 4, 2}, 1), ElementsAre(true, false, false, true));
    EXPECT_THAT(seenFrom({15, 0, 2}, -1), ElementsAre(true, true, true, false));
}

TEST(Building, DaylightFadesInFromDoorsAndFogFromItsSphere) {
    const Building building = threeRooms();
    const auto colourOf = [&](int group) {
        return building.mesh.vertices[building.groups[group].baseVertex + 4].colour;
    };
    expectNear(colourOf(1), {97, 97, 97, 178.5}, 0.5);  // 2 yards in: 27 moves 0.7 of the way to 127.
    expectNear(colourOf(2), {27, 27, 27, 0}, 0);

    const InteriorFog fog = interiorAt(building, {17, 0, 1}).value().fog.value();
    expectNear(glm::dvec3(fog.colour.x, fog.start.value, fog.end.value), {0.5, 30, 60}, 1e-5);
    const RoomLight light = roomLightOf({{.colour = {192, 96, 0, 0}}});
    expectNear(light.ambient * 255.F, {96, 48, 0}, 1e-3);
    expectNear(light.direct * 255.F, {192, 96, 0}, 1e-3);
}

}  // namespace
}  // namespace skyproof::world
