#include <gmock/gmock.h>

#include "plain.hpp"

namespace skyproof::test {

namespace {

constexpr Colour kLit = Plain::kAmbient + 0.8F * Plain::kDirect;

/// A slab 8 yards up casts its shadow 6 yards to the south.
struct Shadowed : Plain {
    explicit Shadowed(float alpha = 1) {
        sky.light.towardLight = {0.6, 0, 0.8};
        caster = {slab(2, swatch({1, 1, 1, alpha}), demo::ModelBlend::AlphaKey), kMiddle + glm::dvec3(0, 0, 8)};
        open(Look::enhanced(), {Layer::Terrain, Layer::Entities, Layer::Shadows});
    }

    Entity caster;
};

TEST(EnhancedLook, AShadowLeavesTheAmbientLightWhereTheRaysAreBlocked) {
    // Each height puts the ground in another cascade.
    for (const double height : {11.0, 40.0, 120.0}) {
        Shadowed plain;
        plain.camera = {Plain::kMiddle + glm::dvec3(-6, 0, height),
                        {{0}, {-90}, degreesFromRadians(2 * std::atan(5 / height))},
                        {192, 192}};
        const Capture capture = plain.draw({plain.caster});
        for (const glm::dvec3 inside : {glm::dvec3(-6, 0, 0), {-7, 1, 0}, {-5, -1, 0}}) {
            plain.expectOver(capture, inside, Plain::kAmbient);
            EXPECT_EQ(capture.objects.at(std::size_t(plain.over(capture.casterIds, inside))).entity, 0);
        }
        for (const glm::dvec3 outside : {glm::dvec3(-6, 3.5, 0), {-9.5, 0, 0}}) {
            plain.expectOver(capture, outside, kLit);
            EXPECT_EQ(plain.over(capture.casterIds, outside), ObjectId{});
        }
    }
}

TEST(EnhancedLook, ASurfaceDoesNotShadowItselfAndAHoleCastsNothing) {
    Shadowed solid;
    solid.expectOver(solid.draw({solid.caster}), {0, 0, 8}, kLit);
    solid.stage.reset();
    Shadowed holed(0.2F);
    holed.expectOver(holed.draw({holed.caster}), {-6, 0, 0}, kLit);
}

TEST(EnhancedLook, CastShadowsTakeThePlaceOfBakedOnes) {
    Plain plain;
    plain.chunk.shadow.fill(~std::uint64_t{0});
    plain.open(Look::enhanced(), {Layer::Terrain, Layer::Shadows});
    plain.expectOver(plain.draw(), {}, Plain::kAmbient + Plain::kDirect);
}

TEST(EnhancedLook, AShadowsEdgeStaysPutAsTheCameraMoves) {
    constexpr int kShift = 7;
    Shadowed plain;
    plain.stage->scene.look.samples = 1;
    const Capture before = plain.draw({plain.caster});
    plain.camera.eye.y += kShift * plain.camera.eye.z / plain.camera.focalLength();
    const Capture after = plain.draw({plain.caster});
    int penumbra = 0;
    for (int y = 112; y < 150; ++y) {
        for (int x = 70; x < 120; ++x) {
            ASSERT_NEAR(after.image.at(x + kShift, y).r, before.image.at(x, y).r, 2) << x << ", " << y;
            penumbra += int(before.image.at(x, y).r > 60 && before.image.at(x, y).r < 145);
        }
    }
    EXPECT_GT(penumbra, 10);
}

TEST(EnhancedLook, AnEdgeIsTheMeanOfItsSamples) {
    for (const int samples : {4, 9, 16}) {
        TestScene scene;
        // Its left edge is 0.3 of a pixel short of column 96's right.
        const auto edge = float(-0.7 * 10 / scene.camera.focalLength());
        const std::string card = scene.model({.parts = {{.mesh = TestScene::card({10, edge - 2, 0}, 2),
                                                         .skins = {{scene.swatch(glm::vec4(1))}},
                                                         .flags = demo::Part::kUnlit}}});
        scene.open({Layer::Entities});
        scene.stage->scene.look = {.samples = samples};
        const Capture capture = scene.draw({{card}});
        const double side = std::sqrt(samples);
        EXPECT_NEAR(capture.image.at(96, 96).r, 255 * std::round(0.3 * side) / side, 1);
        for (std::size_t pixel = 0; pixel < capture.ids.pixels.size(); ++pixel) {
            ASSERT_EQ(capture.depth.pixels[pixel] > 0, capture.ids.pixels[pixel] != ObjectId{})
                << "ids and depths disagree";
        }
    }
}

TEST(EnhancedLook, WaterDoesNotGlitterBehindAMountain) {
    const auto glitterWith = [](float ridgeYards) {
        Plain plain;
        plain.flood(demo::Liquid::Water, 255);
        for (std::size_t column = 0; column < 9; ++column) plain.chunk.vertices[4 * 17 + column].height = ridgeYards;
        plain.sky.light.riverDeep = {0, 0, 0, 1};
        plain.sky.sun = {
            .direction = glm::normalize(glm::dvec3(1, 0, 0.5)), .intensity = 1, .diameter = {4}, .colour = Colour(1)};
        plain.camera = {Plain::kMiddle + glm::dvec3(-6, 0, 4), {{0}, {-26}, {60}}, {192, 192}};
        plain.open(Look::enhanced(), {Layer::Terrain, Layer::Liquids, Layer::Sun, Layer::Shadows});
        return plain.over(plain.draw().image, {0, 0, 1}).r;
    };
    EXPECT_GT(glitterWith(0), glitterWith(40) + 40);
}

}  // namespace

}  // namespace skyproof::test
