// What is drawn where a file is absent or damaged.
#include <skyproof/error.hpp>

#include "support/loading.hpp"
#include "support/terrain.hpp"
#include "test_scene.hpp"

namespace skyproof::test {
namespace {

/// A level tile at height 0 with a crate 20 yards ahead of the eye, and a hut further on to the left.
struct Yard {
    Yard() {
        demo::Tile tile = tileWithGround({32, 32}, [](double /*x*/, double /*y*/) { return 0; });
        tile.doodads = {putCrate(folder, kCrate)};
        tile.buildings = {putHut(folder, kHut)};
        putMap(folder, {tile});
    }

    Capture draw(Scene scene) {
        scene.map = kTestMap;
        scene.hidden = LayerSet{Layer::Terrain, Layer::Doodads, Layer::Buildings}.others();
        stage.emplace(std::vector{demo::cachedWorld(), folder.path()});
        stage->renderer.setScene(scene);
        stage->renderer.setFocus({camera.eye});
        return stage->renderer.capture(camera, {.depth = true, .objects = true});
    }

    /// The object and the depth where a point appears.
    std::pair<DrawnObject, float> at(const Capture& capture, const glm::dvec3& point) const {
        const glm::dvec3 offset = point - world::vectorOf(camera.eye);
        const glm::ivec2 pixel = glm::dvec2(96) - glm::dvec2(offset.y, offset.z) * camera.focalLength() / offset.x;
        return {capture.objects.at(std::size_t(capture.ids.at(pixel.x, pixel.y))), capture.depth.at(pixel.x, pixel.y)};
    }

    static constexpr glm::vec3 kCrate{-280, -300, 0}, kHut{-240, -280, 0};
    ScratchFolder folder;
    const Camera camera{{-300, -300, 1}, {}, {192, 192}};
    std::optional<Stage> stage;
};

TEST(ImperfectData, ADamagedModelIsAnErrorUnlessTheSceneAllowsIt) {
    Yard yard;
    yard.folder.put("Crate.m2", "MD20");
    EXPECT_THAT([&] { yard.draw({}); }, testing::ThrowsMessage<DataError>(testing::HasSubstr("Crate.m2")));

    const Capture capture = yard.draw({.allowsDamage = true});
    EXPECT_EQ(shareOf(capture, Layer::Doodads), 0);
    EXPECT_GT(shareOf(capture, Layer::Buildings), 0);
    EXPECT_THAT(yard.stage->renderer.problems(), testing::Contains(isProblem(Problem::Kind::Damaged, "Crate.m2")));
    EXPECT_THAT(yard.stage->renderer.missingAssets(), testing::Not(testing::Contains("Crate.m2")));
}

TEST(ImperfectData, APlaceholderTakesAnAbsentObjectsPlaceLayerAndId) {
    Yard yard;
    const Capture whole = yard.draw({});
    EXPECT_TRUE(yard.draw({.placeholders = true}).image == whole.image);

    for (const char* file : {"Crate.m2", "Hut.wmo"}) std::filesystem::remove(yard.folder.path() / file);
    EXPECT_EQ(shareOf(yard.draw({}), Layer::Doodads), 0);
    const Capture capture = yard.draw({.placeholders = true});

    const auto [crate, crateYards] = yard.at(capture, Yard::kCrate + glm::vec3(0, 0, 1));
    EXPECT_EQ(std::tuple(crate.layer, crate.asset.name, crate.uniqueId),
              std::tuple(Layer::Doodads, "Crate.mdx", UniqueId{71}));
    EXPECT_NEAR(crateYards, 19, 0.01) << "the near face of a cube of 2 yards";
    const auto [hut, hutYards] = yard.at(capture, Yard::kHut + glm::vec3(0, 0, 4));
    EXPECT_EQ(std::tuple(hut.layer, hut.asset.name, hut.uniqueId),
              std::tuple(Layer::Buildings, "Hut.wmo", UniqueId{70}));
    EXPECT_NEAR(hutYards, 50, 0.01) << "the near face of its stored bounds";
    EXPECT_THAT(yard.stage->renderer.missingAssets(), testing::IsSupersetOf({"Crate.m2", "Hut.wmo"}));
}

TEST(ImperfectData, AGlowWithoutItsTextureFadesToNothingAtItsRimAndASurfaceDoesNot) {
    TestScene scene;
    const glm::vec3 glow(5, 1, 0), surface(5, -1, 0), toCorner(0, 0.4, 0.4);
    constexpr auto kPlain = demo::Part::kUnlit | demo::Part::kUnfogged;
    const std::string model =
        scene.model({.parts = {{TestScene::card(glow), {{"Absent.blp"}}, demo::ModelBlend::AddColour, kPlain},
                               {TestScene::card(surface), {{"Absent.blp"}}, demo::ModelBlend::Opaque, kPlain}}});
    scene.open({Layer::Entities});
    const Capture empty = scene.draw(), capture = scene.draw({{model}});

    EXPECT_EQ(scene.at(capture.image, surface + toCorner), scene.at(capture.image, surface));
    EXPECT_EQ(scene.at(capture.image, glow + toCorner), scene.at(empty.image, glow + toCorner));
    EXPECT_GT(scene.at(capture.image, glow).g, scene.at(empty.image, glow).g + 60);
}

TEST(ImperfectData, ParticlesWithoutTheirTextureDoNotPileUpIntoASquare) {
    TestScene scene;
    const glm::vec3 centre(5, 0, 0);
    const demo::Emitter pile{.position = centre,
                             .texture = "Absent.blp",
                             .perSecond = 50,
                             .lifeSeconds = 1,
                             .colours = {Colour(1), Colour(1), Colour(1)},
                             .alphas = {1, 1, 1},
                             .radii = {1, 1, 1}};
    const std::string model = scene.model({.emitters = {pile}, .reach = {glm::vec3(-7), glm::vec3(7)}});
    scene.open({Layer::Entities});
    const Capture empty = scene.draw(), capture = scene.draw({{model}});

    const glm::vec3 corner = centre + glm::vec3(0, 0.9, 0.9);
    EXPECT_EQ(scene.at(capture.image, corner), scene.at(empty.image, corner));
    EXPECT_NE(scene.at(capture.image, centre), scene.at(empty.image, centre));
}

TEST(Streaming, AColdRealtimeFrameLeavesAllParsingToTheWorkers) {
    Stage stage;
    const Camera camera = stage.standAt(0, 0, Yards{30}, {});
    const Image expected = stage.renderer.capture(camera).image;
    stage.renderer.dropCaches();
    stage.renderer.setBudget({}, Pacing::Realtime);

    const FrameStats first = stage.renderer.frame(camera);
    EXPECT_EQ(first.waitTime, Milliseconds{});
    EXPECT_FALSE(stage.renderer.settled());
    EXPECT_THAT(stage.stream(camera), testing::Each(testing::Field(&FrameStats::waitTime, Milliseconds{})));
    EXPECT_TRUE(stage.renderer.lastPicture() == expected);
}

}  // namespace
}  // namespace skyproof::test
