// The colours that are said to be the client's were recorded from it by isekaishy-jpg/solarityclient.
#include <gmock/gmock.h>

#include "plain.hpp"

namespace skyproof::test {

namespace {

using demo::rgb;

Look withSpecular() {
    Look look = Look::client();
    look.specular = true;
    return look;
}

TEST(ClientLook, TheGlowTurnsFlatGreyFrom128To170) {
    Plain plain;
    plain.ground = plain.swatch({Colour(128.F / 255), 1});
    plain.sky.light.glow = 0.65F;
    plain.chunk.layers[0].flags = demo::PaintLayer::kUnlit;
    plain.open(Look::client(), {Layer::Terrain, Layer::Glow});
    const Capture capture = plain.draw();
    EXPECT_NEAR(capture.image.at(96, 96).g, 170, 1);
    EXPECT_NEAR(capture.image.at(0, 191).g, 170, 1) << "the blur is clamped at the edges";
    plain.stage->scene.hidden.insert(Layer::Glow);
    EXPECT_EQ(plain.draw().image.at(96, 96).g, 128);
}

TEST(ClientLook, FogMatchesWhatTheClientDrewAllAcrossThePicture) {
    struct Recorded {
        double depth;
        float exponent;
        std::uint32_t colour;
    };
    Plain plain;
    plain.ground = plain.swatch({0, 1, 0, 1});
    plain.sky.light = {.ambient = Colour(1), .fog = rgb(0x204060), .fogStart = {0}, .fogEnd = {20}};
    plain.open(Look::client(), {Layer::Terrain, Layer::Fog});
    for (const auto& [depth, exponent, colour] : std::initializer_list<Recorded>{{5, 1, 0x08D018},
                                                                                 {5, 1.5, 0x0BBD22},
                                                                                 {5, 2, 0x0EAC2A},
                                                                                 {5, 7, 0x1C5A53},
                                                                                 {10, 1, 0x10A030},
                                                                                 {10, 1.5, 0x15843E},
                                                                                 {10, 2, 0x187048},
                                                                                 {10, 7, 0x20415F},
                                                                                 {15, 1, 0x187048},
                                                                                 {15, 2, 0x1E4C5A}}) {
        plain.camera.eye.z = depth;
        plain.sky.light.fogExponent = exponent;
        const Capture capture = plain.draw();
        for (const double aside : {0.0, 0.55 * depth}) plain.expectOver(capture, {aside, aside, 0}, rgb(colour));
    }
}

TEST(ClientLook, TheGroundMatchesWhatTheClientDrew) {
    struct Recorded {
        glm::vec3 towardLight;
        Colour tint;
        std::uint32_t lit, shadowed;
    };
    for (const Recorded& recorded : {Recorded{{0, 0, 1}, Colour(1), 0x1A334D, 0x122436},
                                     {{0.6, 0, 0.8}, Colour(1), 0x162F49, 0x102133},
                                     {{0, 0, 1}, {2, 1, 0.5}, 0x333326, 0x24241B}}) {
        Plain plain;
        plain.ground = plain.swatch({rgb(0x336699), 1});
        plain.sky.light = {.direct = {0.3, 0.2, 0.1}, .ambient = {0.2, 0.3, 0.4}, .towardLight = recorded.towardLight};
        for (demo::GroundVertex& vertex : plain.chunk.vertices) vertex.tint = recorded.tint;
        std::fill_n(plain.chunk.shadow.begin(), 32, ~std::uint64_t{0});  // The northern half of each chunk.
        plain.open(Look::client(), {Layer::Terrain});
        const Capture capture = plain.draw();
        plain.expectOver(capture, {8, 0, 0}, rgb(recorded.lit));
        plain.expectOver(capture, {-8, 0, 0}, rgb(recorded.shadowed));
    }
}

TEST(ClientLook, TheHighlightGoesByTheAlphaOfATexturesCompanion) {
    Plain plain;
    plain.ground = plain.files.addTexture("Dull", [] { return demo::Canvas({4, 4}, {0, 0, 0, 1}); });
    plain.files.addTexture("Dull_s", [] { return demo::Canvas({4, 4}, {0, 0, 0, 0.4}); }, demo::Encoding::Raw);
    plain.sky.light.highlight = {0.65, 0.35, 0.15};
    plain.camera.eye.z = 100;
    plain.open(withSpecular(), {Layer::Terrain});
    const Capture capture = plain.draw();
    for (const double aside : {0.0, 25.0, 50.0}) {
        const auto share = float(std::pow(std::cos(std::atan(aside / 100) / 2), 20));
        plain.expectOver(capture, {aside, 0, 0}, plain.sky.light.highlight * 0.4F * share);
    }
    plain.stage->scene.look = Look::client();
    plain.expectOver(plain.draw(), {}, Colour(0));
}

TEST(ClientLook, ARiverIsLitRampedOver42AndRippledByAlpha) {
    const glm::vec4 ripple{0.04, 0.08, 0.12, 0.4}, shallow{0.8, 0.6, 0.2, 1}, deep{0.1, 0.2, 0.9, 1};
    for (const int depth : {0, 21, 200}) {
        Plain plain;
        for (int frame = 1; frame <= 8; ++frame) {
            plain.files.addTexture(
                fmt::format("Liquids\\Water.{}", frame), [=] { return demo::Canvas({4, 4}, ripple); },
                demo::Encoding::Raw);
        }
        plain.flood(demo::Liquid::Water, std::uint8_t(depth));
        plain.sky.light.riverShallow = shallow;
        plain.sky.light.riverDeep = deep;
        plain.camera = {Plain::kMiddle + glm::dvec3(-40, 0, 4), {}, {192, 192}};
        plain.open(Look::client(), {Layer::Liquids});
        const Colour ramp = glm::mix(shallow, deep, std::min(float(depth) / 42, 1.F));
        // So low a view would show a mirror.
        plain.expectOver(plain.draw(), {0, 0, 1},
                         (Plain::kAmbient + Plain::kDirect) * ramp + Colour(ripple) + 0.25F * ripple.a);
    }
}

TEST(ClientLook, ALampLightsTheGroundByTheClientsAttenuation) {
    constexpr Colour kLamp{1, 0.6, 0.2};
    Plain plain;
    const std::string lamp =
        plain.model({.parts = {{.mesh = Plain::card({}, 0.01F), .skins = {{plain.swatch(glm::vec4(1))}}}},
                     .lights = {{{}, kLamp, 2}}});
    plain.sky.light.direct = Colour(0);
    plain.camera.size = {640, 640};
    plain.open(Look::client(), {Layer::Terrain, Layer::Entities});
    const std::vector<Entity> entities{{lamp, Plain::kMiddle + glm::dvec3(0, 0, 6)}};
    const Capture capture = plain.draw(entities);
    for (const float aside : {25.F / 6, 25.F / 3}) {  // The light is worked out at the vertices.
        const float yards = std::hypot(aside, 6.F);
        plain.expectOver(capture, {aside, 0, 0},
                         Plain::kAmbient + 2.F * kLamp * (6 / yards) / (0.7F * yards + 0.03F * yards * yards));
    }
    plain.stage->scene.look = Look::standard();
    plain.expectOver(plain.draw(entities), {4, 0, 0}, Plain::kAmbient);
}

TEST(ClientLook, ABlobDarkensTheGroundUnderACreatureAndIsTracedToIt) {
    Plain plain;
    plain.files.addTexture("ShadowBlob", [] { return demo::Canvas({4, 4}, {0, 0, 0, 0.6}); }, demo::Encoding::Raw);
    plain.camera.eye.z = 8;
    plain.open(Look::client(), {Layer::Terrain, Layer::Entities, Layer::Shadows});
    const Capture capture = plain.draw({{.position = Plain::kMiddle, .display = CreatureDisplayId{1}}});
    const Colour lit = Plain::kAmbient + Plain::kDirect;
    plain.expectOver(capture, {0, 1, 0}, 0.4F * lit);
    plain.expectOver(capture, {0, 4, 0}, lit);
    EXPECT_EQ(capture.objects.at(std::size_t(plain.over(capture.casterIds, {0, 1, 0}))).layer, Layer::Entities);
    EXPECT_EQ(plain.over(capture.casterIds, {0, 4, 0}), ObjectId{});
}

TEST(ClientLook, TheSunIsTheDatasTextureAddedToTheDomeOrElseOurs) {
    const auto sunOf = [](bool hasTexture) {
        TestScene scene;
        if (hasTexture)
            scene.files.addTexture(
                "sunCenter", [] { return demo::Canvas({4, 4}, {0.8, 0.4, 0.2, 0.5}); }, demo::Encoding::Raw);
        scene.sky.light.sky.fill({0.1, 0.2, 0.3});
        scene.sky.light.fog = {0.1, 0.2, 0.3};
        scene.sky.light.highlight = {1, 0.5, 1};
        scene.sky.sun = {
            .direction = glm::normalize(glm::dvec3(1, 0, 0.3)), .intensity = 1, .diameter = {8}, .colour = Colour(1)};
        scene.open({Layer::Dome, Layer::Sun});
        scene.stage->scene.look = Look::client();
        const Capture capture = scene.draw();
        if (hasTexture) {
            scene.expectColour(capture, {1, 0, 0.3}, {0.5, 0.3, 0.4});
            scene.expectColour(capture, {1, 0.12, 0.3}, {0.1, 0.2, 0.3});  // There is no halo.
        }
        return capture.objects.at(std::size_t(scene.at(capture.ids, {1, 0, 0.3}))).program;
    };
    EXPECT_EQ(sunOf(true), "painted sky");
    EXPECT_EQ(sunOf(false), "sun");
}

TEST(ClientLook, ValuesOutOfRangeAreRefused) {
    Stage stage;
    for (const Look& look :
         {Look{.clutterDensity = -1}, Look{.clutterDensity = 257}, Look{.samples = 0}, Look{.samples = 17}}) {
        stage.scene.look = look;
        EXPECT_THROW(stage.renderer.setScene(stage.scene), InputError);
    }
}

}  // namespace

}  // namespace skyproof::test
