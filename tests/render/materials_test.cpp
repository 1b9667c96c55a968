// The materials of models and buildings, each against its formula.
#include "test_scene.hpp"

namespace skyproof {
namespace {

using demo::ModelBlend;
using demo::Part;
using glm::vec3;
using test::TestScene;

constexpr Colour kBehind{0.4, 0.6, 0.2}, kTexel{0.8, 0.4, 0.6}, kSecondTexel{0.2, 0.6, 0.4};
constexpr Colour kSunlit = TestScene::kAmbient + TestScene::kDirect;
constexpr float kTexelAlpha = 0.4F, kSecondAlpha = 0.8F;

/// A place in a grid of cards, 10 yards from the eye.
vec3 slot(int column, int row = 0) {
    return {10, 5 - column, row};
}

float clearnessAt(const vec3& point) {
    return 1 - glm::length(point) / 40;
}

Part backdrop(TestScene& scene) {
    return {TestScene::card({12, 0, 0}, 9),
            {{scene.swatch({kBehind, 1})}},
            ModelBlend::Opaque,
            Part::kUnlit | Part::kUnfogged};
}

TEST(Materials, EachOfAModelsBlendModesFollowsItsFormulaInAndOutOfFog) {
    TestScene scene;
    const std::string texture = scene.swatch({kTexel, kTexelAlpha});
    demo::Model model{.parts = {backdrop(scene)}};
    for (int mode = 0; mode < 7; ++mode) {
        model.parts.push_back({TestScene::card(slot(mode, 0)), {{texture}}, ModelBlend(mode), Part::kUnfogged});
        model.parts.push_back({TestScene::card(slot(mode, 1)), {{texture}}, ModelBlend(mode)});
    }
    const Entity entity{scene.model(model)};
    scene.open({Layer::Entities, Layer::Fog});
    const Capture capture = scene.draw({entity});

    for (const int row : {0, 1}) {
        const auto fogged = [&](int mode, const Colour& colour, const Colour& toward) {
            return glm::mix(toward, colour, row == 0 ? 1 : clearnessAt(slot(mode, row)));
        };
        const Colour lit = kTexel * kSunlit;
        const std::array expected{fogged(0, lit, TestScene::kFog),
                                  kBehind,
                                  glm::mix(kBehind, fogged(2, lit, TestScene::kFog), kTexelAlpha),
                                  kBehind + fogged(3, lit, Colour(0)),
                                  kBehind + fogged(4, lit, Colour(0)) * kTexelAlpha,
                                  kBehind * fogged(5, kTexel, Colour(1)),
                                  kBehind * 2.F * fogged(6, kTexel, Colour(0.5))};
        for (int mode = 0; mode < 7; ++mode) scene.expectColour(capture, slot(mode, row), expected[mode]);
    }
    EXPECT_NEAR(scene.at(capture.depth, slot(0)), 10, 1e-3);
    EXPECT_NEAR(scene.at(capture.depth, slot(2)), 12, 1e-3);
}

TEST(Materials, EachCombinerOfASecondTextureFollowsItsFormula) {
    TestScene scene;
    const std::string first = scene.swatch({kTexel, kTexelAlpha}), second = scene.swatch({kSecondTexel, kSecondAlpha});
    demo::Model model{.parts = {backdrop(scene)}};
    for (int combine = 0; combine < 8; ++combine) {
        model.parts.push_back({TestScene::card(slot(combine)),
                               {{first}, {.texture = second, .combine = demo::Combine(combine)}},
                               ModelBlend::Alpha,
                               Part::kUnlit});
    }
    const Entity entity{scene.model(model)};
    scene.open({Layer::Entities});
    const Capture capture = scene.draw({entity});

    const glm::vec4 c(kTexel, kTexelAlpha), t(kSecondTexel, kSecondAlpha), noAlpha(kSecondTexel, 1);
    // Decal and Fade do not exist in second place, and act as Mod.
    const std::array expected{c * noAlpha,
                              c * t,
                              c * t,
                              c + t,
                              2.F * c * t,
                              c * t,
                              glm::vec4(2.F * kTexel * kSecondTexel, c.w),
                              glm::vec4(kTexel + kSecondTexel, c.w)};
    for (int combine = 0; combine < 8; ++combine) {
        const glm::vec4 source = glm::min(expected[combine], 1.F);
        scene.expectColour(capture, slot(combine), glm::mix(kBehind, Colour(source), source.w));
    }
}

TEST(Materials, FlagsKeysAndTracksChangeWhatShows) {
    constexpr std::uint16_t kNoDepthTest = 0x8;
    TestScene scene;
    const std::string solid = scene.swatch({kTexel, 1});
    const auto turnedAway = [](const vec3& centre) { return demo::Mesh().card(centre, {0, 0.45F, 0}, {0, 0, 0.45F}); };
    const auto keyed = [&](int column, float alpha) {
        return Part{TestScene::card(slot(column)), {{scene.swatch({kTexel, alpha / 255})}}, ModelBlend::AlphaKey};
    };
    demo::Model model{
        .parts = {backdrop(scene),
                  {turnedAway(slot(0)), {{solid}}},
                  {turnedAway(slot(1)), {{solid}}, ModelBlend::Opaque, Part::kTwoSided},
                  {TestScene::card(slot(2) * 2.F), {{solid}}, ModelBlend::Opaque, Part::kUnlit | kNoDepthTest},
                  keyed(3, 222),
                  keyed(4, 226),
                  {.mesh = TestScene::card(slot(5)),
                   .skins = {{solid}},
                   .flags = Part::kUnlit,
                   .colour = demo::looping<vec3>(2000, {{1, 0, 0}, {0, 1, 1}}),
                   .alpha = demo::looping<float>(1000, {0, 1})}}};
    const Entity entity{scene.model(model)};
    scene.open({Layer::Entities});
    scene.sky.gameTime = {4000.5};
    const Capture capture = scene.draw({entity});

    const std::array expected{kBehind,          kTexel * TestScene::kAmbient,
                              kTexel,           kBehind,
                              kTexel * kSunlit, glm::mix(kBehind, kTexel * Colour(0.75, 0.25, 0.25), 0.5F)};
    for (int column = 0; column < 6; ++column) scene.expectColour(capture, slot(column), expected[column]);
}

TEST(Materials, TexturesRepeatClampAndScrollAlikeInEveryShader) {
    TestScene scene;
    const auto halves = [] {
        return demo::painted({32, 32}, [](glm::vec2 uv) { return glm::vec4(uv.x < 0.5F ? kTexel : kSecondTexel, 1); });
    };
    const std::string texture = scene.files.addTexture("Halves", halves, demo::Encoding::Raw);
    const std::string white = scene.swatch(glm::vec4(1));
    const std::array<demo::Skin, 3> skins{
        {{texture}, {texture, false}, {.texture = texture, .scroll = demo::looping<vec3>(1000, {{}, {1, 0, 0}})}}};
    demo::Model model;
    for (int column = 0; column < 3; ++column) {
        // The middle of each card is at u = 1.25. A white second texture asks for the general shader.
        const demo::Patch patch{{1, 0}, {0.5, 0.5}};
        model.parts.push_back({TestScene::card(slot(column, 0), 0.45F, patch), {skins[column]}, {}, Part::kUnlit});
        model.parts.push_back(
            {TestScene::card(slot(column, 1), 0.45F, patch), {skins[column], {white}}, {}, Part::kUnlit});
    }
    const Entity entity{scene.model(model)};
    scene.open({Layer::Entities});
    scene.sky.gameTime = {0.5};
    const Capture capture = scene.draw({entity});
    for (const int row : {0, 1}) {
        scene.expectColour(capture, slot(0, row), kTexel);
        scene.expectColour(capture, slot(1, row), kSecondTexel);
        scene.expectColour(capture, slot(2, row), kSecondTexel);
    }
}

constexpr Colour kBaked{0.6, 0.8, 0.4};

void addWallCard(demo::Group& group, const demo::Material& material, const vec3& centre, float halfSide = 0.45F) {
    group[material].add(
        TestScene::card(centre, halfSide).edit([](demo::Vertex& vertex) { vertex.paint = {kBaked, 0.25}; }));
}

TEST(Materials, EachOfABuildingsBlendModesAndShadersFollowsItsFormula) {
    TestScene scene;
    const std::string first = scene.swatch({kTexel, kTexelAlpha}), second = scene.swatch({kSecondTexel, 1});
    demo::Group room{.indoors = true};
    addWallCard(room, {scene.swatch({kBehind, 1})}, {12, 0, 0}, 9);
    for (int i = 0; i < 7; ++i) {
        addWallCard(room, {.texture = first, .blend = demo::WallBlend(i)}, slot(i, 0));
        addWallCard(room, {.texture = first, .shader = demo::WallShader(i), .secondTexture = second}, slot(i, 1));
    }
    scene.hall({.groups = {room}});
    scene.open({Layer::Buildings}, "Hall");
    const Capture capture = scene.draw();

    const Colour base = kBaked * kTexel, behind = kBaked * kBehind;
    const std::array blended{base,
                             behind,
                             glm::mix(behind, base, kTexelAlpha),
                             behind + base * kTexelAlpha,
                             behind * base,
                             2.F * behind * base,
                             behind + behind * base};
    const std::array shaded{base,
                            base,
                            base,
                            base + kSecondTexel * kTexelAlpha,
                            base,
                            base + kTexel * kTexelAlpha * kSecondTexel,
                            kBaked * glm::mix(kSecondTexel, kTexel, 0.25F)};
    for (int i = 0; i < 7; ++i) {
        scene.expectColour(capture, slot(i, 0), blended[i]);
        scene.expectColour(capture, slot(i, 1), shaded[i]);
    }
}

TEST(Materials, WallsTakeTheSunOutdoorsAndWindowsGlowAtNight) {
    constexpr Colour kGlow{0.4, 0.2, 0};
    for (const bool unified : {false, true}) {
        TestScene scene;
        const demo::Material wall{scene.swatch({kTexel, 1})};
        demo::Group outside, room{.indoors = true};
        addWallCard(room, wall, slot(0));
        addWallCard(outside, wall, slot(1));
        addWallCard(outside, {.texture = wall.texture, .flags = demo::Material::kGlowsAtNight, .nightGlow = kGlow},
                    slot(2));
        const demo::Building building{.groups = {outside, room}, .unified = unified};
        scene.hall(building);
        scene.open({Layer::Buildings, Layer::Fog}, "Hall");

        for (const float night : {0.F, 1.F}) {
            scene.sky.nightGlow = night;
            const Capture capture = scene.draw();
            const Colour outdoors = unified ? kBaked + kSunlit : kBaked * kSunlit;
            const std::array lights{unified ? kBaked + building.ambient : kBaked, outdoors, outdoors + kGlow * night};
            for (int i = 0; i < 3; ++i) {
                const Colour lit = glm::min(lights[i] * kTexel, 1.F);
                scene.expectColour(capture, slot(i), glm::mix(TestScene::kFog, lit, clearnessAt(slot(i))));
            }
        }
    }
}

TEST(Materials, ARoomsDoodadsHaveTheirOwnLightAndShowBySet) {
    TestScene scene;
    const std::string texture = scene.swatch({kTexel, 1});
    const std::string model = scene.model({.parts = {{TestScene::card({}), {{texture}}}}});
    demo::Group outside, room{.indoors = true};
    addWallCard(outside, {texture}, slot(0, 2));
    addWallCard(room, {texture}, slot(1, 2));
    const Colour light = Colour(90, 60, 30) / 255.F;
    scene.hall({.groups = {outside, room},
                .doodadSets = {{{model, slot(0)}},
                               {{model, slot(1)}},
                               {{.model = model, .position = slot(2), .group = 1, .light = light}}}},
               2);
    scene.open({Layer::Buildings, Layer::Doodads}, "Hall");
    const Capture capture = scene.draw();
    scene.expectColour(capture, slot(0), kTexel * kSunlit);
    scene.expectColour(capture, slot(1), Colour(0));
    scene.expectColour(capture, slot(2), kTexel * light);

    scene.stage->showOnly({Layer::Buildings});
    EXPECT_EQ(test::shareOf(scene.draw(), Layer::Doodads), 0);
}

TEST(Materials, SkyboxesLieBehindAllIgnoreTheEyesPlaceAndFadeByWeight) {
    TestScene scene;
    const std::string texture = scene.swatch({kTexel, 1});
    const std::string under = scene.model({.parts = {backdrop(scene)}});
    const std::string over =
        scene.model({.parts = {{TestScene::card(slot(0)), {{texture}}, ModelBlend::Opaque, Part::kUnlit},
                               {TestScene::card(slot(1)), {{texture}}, ModelBlend::AddColour, Part::kUnlit},
                               {.mesh = TestScene::card(slot(2)),
                                .skins = {{texture}},
                                .flags = Part::kUnlit,
                                .colour = {{{vec3(0), vec3(1)}}}}}});
    const std::string far =
        scene.model({.parts = {{TestScene::card(slot(4) * 30.F, 9), {{texture}}, {}, Part::kUnfogged}}});
    scene.open({Layer::Skybox, Layer::Entities, Layer::Fog});
    scene.sky.hour = {18};
    scene.sky.skyboxes = {{under}, {.model = over, .weight = 0.25F, .timing = SkyboxTiming::TimeOfDay}};
    const Capture capture = scene.draw({{far}});
    scene.expectColour(capture, slot(0), glm::mix(kBehind, kTexel, 0.25F));
    scene.expectColour(capture, slot(1), kBehind + kTexel * 0.25F);
    scene.expectColour(capture, slot(2), glm::mix(kBehind, kTexel * 0.75F, 0.25F));
    scene.expectColour(capture, slot(4), kTexel * kSunlit);
    EXPECT_EQ(scene.at(capture.depth, slot(0)), 0);
    EXPECT_EQ(capture.objects.at(std::size_t(scene.at(capture.ids, slot(1)))).asset.name, over);

    const Image here = scene.draw().image;
    scene.camera.eye = {5000, -300, 80};
    EXPECT_EQ(scene.draw().image, here);
    scene.sky.worldFromSky = glm::mat3({1, 0, 0}, {0, 0, 1}, {0, -1, 0});
    scene.expectColour(scene.draw(), {10, 0, 4}, kBehind + kTexel * 0.25F);
}

}  // namespace
}  // namespace skyproof
