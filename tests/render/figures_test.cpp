#include <gmock/gmock.h>

#include "demo/write/dbc.hpp"
#include "plain.hpp"

namespace skyproof::test {

namespace {

using testing::Contains;
using testing::EndsWith;
using testing::Field;

auto isFile(const char* ending) {
    return Field(&AssetVersion::name, EndsWith(ending));
}

/// The height of the top of what is drawn 10 yards ahead.
double topOf(const TestScene& scene, const Capture& capture) {
    const auto first = std::ranges::find_if(capture.ids.pixels, [](ObjectId id) { return id != ObjectId{}; });
    const auto row = (first - capture.ids.pixels.begin()) / scene.camera.size.width;
    return (scene.camera.size.height / 2.0 - double(row)) * 10 / scene.camera.focalLength();
}

const DrawnObject& entityOf(const Capture& capture) {
    return *std::ranges::find(capture.objects, Layer::Entities, &DrawnObject::layer);
}

TEST(Figures, ADisplayGivesAModelItsSkinAndItsScale) {
    TestScene scene;
    scene.camera.size = {640, 640};
    scene.open({Layer::Entities});
    const auto deer = [&](std::uint32_t display, double scale) {
        return scene.draw(
            {{.position = {10, 0, 0}, .yaw = {90}, .scale = scale, .display = CreatureDisplayId{display}}});
    };
    EXPECT_THAT(entityOf(deer(1, 1)).textures, Contains(isFile("Red.blp")));
    EXPECT_THAT(entityOf(deer(2, 1)).textures, Contains(isFile("White.blp")));
    EXPECT_NEAR(topOf(scene, deer(2, 1)) / topOf(scene, deer(1, 1)), 1.25, 0.03);
    EXPECT_EQ(deer(2, 0.8).ids.pixels, deer(1, 1).ids.pixels);
    EXPECT_THAT([&] { deer(99, 1); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("no row 99")));
}

TEST(Figures, ACharacterWearsItsBakedTextureItsGeosetsAndItsHelmet) {
    TestScene scene;
    scene.sky.light.ambient = Colour(1);
    scene.camera.size = {640, 640};
    scene.open({Layer::Entities});
    const auto villager = [&](std::uint32_t display) {
        return scene.draw({{.position = {4, 0, -1}, .yaw = {180}, .display = CreatureDisplayId{display}}});
    };
    const Capture farmer = villager(3), elder = villager(4);
    scene.expectColour(farmer, {3.85, 0, 0.35}, demo::rgb(0xE8E0C8));     // His shirt,
    scene.expectColour(farmer, {3.95, 0.11, -0.7}, demo::rgb(0x50341C));  // a boot,
    scene.expectColour(farmer, {3.87, 0, 0.97}, demo::rgb(0xE0C470));     // and his hat.
    EXPECT_EQ(scene.at(farmer.ids, {4, 0, -0.7}), ObjectId{}) << "he has legs, and neither a robe nor a cape";
    scene.expectColour(elder, {3.75, 0, -0.7}, demo::rgb(0x384C78));  // The robe,
    scene.expectColour(elder, {3.85, 0, 0.53}, demo::rgb(0xD8D8D8));  // and a grey beard.
    EXPECT_THAT(entityOf(elder).textures, Contains(isFile("Crimson.blp")));
}

TEST(Figures, AnAttachmentRidesOnItsPointsBoneAndBelongsToItsEntity) {
    TestScene scene;
    const auto cardOf = [&](const Colour& colour) {
        return demo::Part{
            .mesh = TestScene::card({}), .skins = {{scene.swatch({colour, 1})}}, .flags = demo::Part::kUnlit};
    };
    const std::string carried = scene.model({.parts = {cardOf({1, 0, 0})}});
    const std::string carrier =
        scene.model({.parts = {cardOf({0, 1, 0})},
                     .bones = {{}, {.translation = demo::looping<glm::vec3>(1000, {{0, 0, 1}})}},
                     .attachments = {{7, 1, {0, 1, 0}}}});
    scene.open({Layer::Entities});
    const Capture capture = scene.draw(
        {{.model = carrier, .position = {10, 0, 0}, .scale = 2, .attachments = {{7, carried}, {8, carried}}}});
    scene.expectColour(capture, {10, 2, 2}, {1, 0, 0});
    scene.expectColour(capture, {10, 2.8, 2.8}, {1, 0, 0});
    scene.expectColour(capture, {10, 0, 0}, {0, 1, 0});
    EXPECT_EQ(capture.objects.at(std::size_t(scene.at(capture.ids, {10, 2, 2}))).entity, 0);
}

TEST(Figures, AnObjectIdNamesItsModel) {
    TestScene scene;
    scene.open({Layer::Entities});
    const Capture capture = scene.draw({{.position = {10, 0, 0}, .object = ObjectDisplayId{1}}});
    EXPECT_THAT(entityOf(capture).asset, isFile("Lantern.mdx"));
    EXPECT_NEAR(topOf(scene, capture), 2.6, 0.1);
}

TEST(Figures, ACreatureIsDrawnOverATileWhoseGroundIsHidden) {
    Plain scene;
    scene.files.add(R"(DBFilesClient\AreaTable.dbc)", demo::Table(36).row(1).encode());
    const demo::Mesh square = demo::Mesh().card({0, 0, 1}, {0, -5, 0}, {5, 0, 0});
    const std::string model = scene.model({.parts = {{.mesh = square, .skins = {{scene.swatch(glm::vec4(1))}}}}});
    scene.open(Look::client(), {Layer::Entities, Layer::Doodads});
    const Capture capture = scene.draw({{.model = model, .position = Plain::kMiddle}});
    EXPECT_THAT(capture.objects, Contains(Field(&DrawnObject::layer, Layer::Entities)));
}

/// A plain where every pick grows one level square of white.
struct Lawn : Plain {
    Lawn() {
        const demo::Mesh square = demo::Mesh().card({0, 0, 0.5}, {0, -0.5, 0}, {0.5, 0, 0});
        demo::addModel(files, R"(World\NoDXT\Detail\Square)",
                       {.parts = {{.mesh = square, .skins = {{swatch(glm::vec4(1))}}}}});
        files.add(R"(DBFilesClient\GroundEffectDoodad.dbc)", demo::Table(3).row(5).text(1, "Square.mdl").encode());
        files.add(R"(DBFilesClient\GroundEffectTexture.dbc)",
                  demo::Table(11).row(9).integer(1, 5).integer(5, 16).integer(9, 1).encode());
        ground = swatch({0, 0, 0, 1});
        chunk.layers[0].groundEffect = 9;
        camera = {kMiddle + glm::dvec3(0, 0, 50), {{0}, {-90}, {67.38}}, {480, 480}};  // It sees four chunks.
    }
};

TEST(Clutter, IsAsDenseAsAskedAndLitAsTheGroundIs) {
    Lawn lawn;
    lawn.open(Look::client(), {Layer::Terrain, Layer::Clutter});
    for (const int density : {0, 16, 64}) {
        lawn.stage->scene.look.clutterDensity = density;
        const Capture capture = lawn.draw();
        const double expected = density / std::pow(100.0 / 3, 2);
        EXPECT_NEAR(shareOf(capture, Layer::Clutter), expected, 0.2 * expected);
        for (std::size_t pixel = 0; pixel < capture.ids.pixels.size(); ++pixel) {
            if (capture.objects[std::size_t(capture.ids.pixels[pixel])].layer != Layer::Clutter) continue;
            ASSERT_NEAR(capture.image.pixels[pixel].g, 255 * (Plain::kAmbient + Plain::kDirect).g, 2);
        }
    }
}

TEST(Clutter, EndsAt70YardsAndStreamsWithinTheBudget) {
    Lawn lawn;
    lawn.open(Look::client(), {Layer::Terrain, Layer::Clutter});
    const Capture near = lawn.draw();
    Renderer& renderer = lawn.stage->renderer;
    renderer.dropCaches();
    renderer.setBudget({.uploadBytesPerFrame = Budget::kLeastUploadBytes}, Pacing::Lockstep);
    for (const FrameStats& frame : lawn.stage->stream(lawn.camera))
        EXPECT_LE(frame.uploadBytes, Budget::kLeastUploadBytes);
    EXPECT_EQ(renderer.lastPicture().pixels, near.image.pixels);
    lawn.camera.eye.z = 70;
    EXPECT_EQ(shareOf(lawn.draw(), Layer::Clutter), 0);
}

}  // namespace

}  // namespace skyproof::test
