// Which doodads, buildings and entities are drawn, and where.
#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "demo/art/vale_land.hpp"
#include "test_scene.hpp"

namespace skyproof {
namespace {

using demo::Part;
using glm::vec3;
using test::shareOf;
using test::TestScene;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

std::ptrdiff_t countOf(const Capture& capture, Layer layer) {
    return std::ranges::count(capture.objects, layer, &DrawnObject::layer);
}

/// Makes a flat map whose two tiles, west first, meet along y = 0 north of the origin.
void addTwoTiles(TestScene& scene, const std::string& map, std::array<demo::Tile, 2> tiles) {
    const std::array<TileKey, 2> keys{{{31, 31}, {32, 31}}};
    const std::string stem = "World\\Maps\\" + map + "\\" + map;
    scene.files.add(stem + ".wdt", demo::encodeWdt(keys, {}));
    for (std::size_t i = 0; i < keys.size(); ++i) {
        tiles[i].key = keys[i];
        tiles[i].chunks.resize(formats::kChunksPerTile);
        tiles[i].pools.resize(formats::kChunksPerTile);
        scene.files.add(stem + "_" + std::to_string(keys[i].x) + "_31.adt", demo::encodeAdt(tiles[i], {}));
    }
}

demo::Placement placedAt(const demo::Prop& prop, std::uint32_t id, const vec3& position, float scale = 1) {
    demo::Placement placement = prop.at(position, 0, scale).placement;
    placement.id = UniqueId{id};
    return placement;
}

demo::Prop cardProp(TestScene& scene, const std::string& name, const glm::vec4& colour, demo::ModelBlend blend = {}) {
    return demo::addModel(scene.files, name,
                          {.parts = {{TestScene::card({}, 1), {{scene.swatch(colour)}}, blend, Part::kUnlit}}});
}

demo::Prop wallProp(TestScene& scene) {
    demo::Group wall;
    wall[{scene.swatch(glm::vec4(1))}].add(TestScene::card({}, 3));
    return demo::addBuilding(scene.files, "Wall", {.groups = {wall}});
}

TEST(Objects, ASharedOneIsDrawnOnceFromTheLowestTileAndOutlivesEither) {
    TestScene scene;
    const demo::Prop glow = cardProp(scene, "Glow", {0.2, 0.2, 0.2, 1}, demo::ModelBlend::Add), wall = wallProp(scene);
    addTwoTiles(scene, "Pair",
                {{{.doodads = {placedAt(glow, 7, {10, 0, 4})}, .buildings = {placedAt(wall, 7, {20, 0, -3})}},
                  {.doodads = {placedAt(glow, 7, {10, 0.5, 4})}, .buildings = {placedAt(wall, 7, {20, 0, -3})}}}});
    scene.open({Layer::Doodads, Layer::Buildings}, "Pair");
    const Capture both = scene.draw();
    EXPECT_EQ(std::pair(countOf(both, Layer::Doodads), countOf(both, Layer::Buildings)), std::pair(1L, 1L));
    scene.expectColour(both, {10, -0.8, 4}, Colour(0.2));
    scene.expectColour(both, {10, 0, 4}, Colour(0.2));

    Renderer& renderer = scene.stage->renderer;
    for (const double west : {800.0, -800.0}) {
        renderer.setFocus({{100, west, 0}});
        EXPECT_EQ(shareOf(scene.draw(), Layer::Buildings), shareOf(both, Layer::Buildings));
        EXPECT_EQ(renderer.metrics().residentTiles, 1);
    }
    renderer.setFocus({{9000, 0, 0}});
    EXPECT_EQ(countOf(scene.draw(), Layer::Buildings), 0);
    EXPECT_EQ(renderer.metrics().gpuBytes, 0);
    renderer.setFocus({});
    EXPECT_EQ(scene.draw().image, both.image);
}

TEST(Objects, RenumberedAndReorderedRecordsGiveTheSamePixels) {
    TestScene scene;
    demo::Model fire{.parts = {{TestScene::card({}), {{scene.swatch({1, 0, 0, 1})}}}},
                     .bones = {{.translation = {{{vec3(0), vec3(0, 0, 2)}}}}},
                     .emitters = {{.texture = scene.swatch({1, 1, 0, 0.5}),
                                   .blend = demo::ModelBlend::Alpha,
                                   .perSecond = 20,
                                   .lifeSeconds = 1,
                                   .speed = 2,
                                   .spreadRadians = 1,
                                   .colours = {Colour(1), Colour(1), Colour(0)},
                                   .alphas = {1, 1, 1},
                                   .radii = {0.2, 0.2, 0.2}}}};
    // Blended cards at one place, and opaque ones that overlap in one plane, show any change of order.
    const std::vector<std::pair<demo::Prop, vec3>> objects{
        {demo::addModel(scene.files, "Fire", fire), {10, 3, 0}},
        {cardProp(scene, "Red", {1, 0, 0, 0.5}, demo::ModelBlend::Alpha), {10, 0, 0}},
        {cardProp(scene, "Blue", {0, 0, 1, 0.5}, demo::ModelBlend::Alpha), {10, 0, 0}},
        {cardProp(scene, "Green", {0, 1, 0, 1}), {10, 0.5, -3}},
        {cardProp(scene, "White", {1, 1, 1, 1}), {10, -0.5, -3}}};
    demo::Tile forward, backward;
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
        forward.doodads.push_back(placedAt(objects[i].first, i + 1, objects[i].second));
        backward.doodads.insert(backward.doodads.begin(), placedAt(objects[i].first, 900 - i, objects[i].second));
    }
    addTwoTiles(scene, "Forward", {forward, {}});
    addTwoTiles(scene, "Backward", {{{}, backward}});
    scene.open({Layer::Doodads}, "Forward");
    scene.sky.gameTime = {1e9};
    const Capture first = scene.draw();
    EXPECT_EQ(countOf(first, Layer::Doodads), 5);
    scene.stage->scene.map = scene.stage->world->findMap("Backward");
    EXPECT_EQ(scene.draw().image, first.image);
    scene.sky.gameTime = {1e9 + 0.25};
    EXPECT_NE(scene.draw().image, first.image);
}

TEST(Objects, ADoodadIsDrawnAsFarAsItsSizeEarns) {
    TestScene scene;
    const demo::Prop card = cardProp(scene, "Card", glm::vec4(1));
    // At 2 yards a side, and 150 yards for 10, each reaches 30 yards times its scale.
    addTwoTiles(
        scene, "Range",
        {{{.doodads = {placedAt(card, 1, {29, 0, 0}), placedAt(card, 2, {31, 0, 0}), placedAt(card, 3, {149, 0, 0}, 5),
                       placedAt(card, 4, {151, 0, 0}, 5), placedAt(card, 5, {1, 20, 0})}}}});
    scene.open({Layer::Doodads}, "Range");
    std::vector<std::uint32_t> drawn;
    for (const DrawnObject& object : scene.draw().objects) {
        if (object.uniqueId) drawn.push_back(std::uint32_t(*object.uniqueId));
    }
    EXPECT_THAT(drawn, UnorderedElementsAre(1, 3));
}

TEST(Objects, AbsentFilesAreListedDamagedOnesAreErrorsAndHiddenOnesAreNotRead) {
    TestScene scene;
    const demo::Prop bare = demo::addModel(scene.files, "Bare", {.parts = {{TestScene::card({}, 1), {{"Gone.blp"}}}}});
    const demo::Prop skinless = cardProp(scene, "Skinless", glm::vec4(1)), wall = wallProp(scene);
    addTwoTiles(
        scene, "Gaps",
        {{{.doodads = {placedAt(bare, 1, {10, 0, 0}), placedAt(skinless, 2, {10, 3, 0}), placedAt({"Gone.mdx"}, 3, {})},
           .buildings = {placedAt(wall, 4, {20, 0, 0}), placedAt({"Gone.wmo", wall.bounds}, 5, {})}}}});
    scene.files.writeTo(scene.folder.path());
    scene.files = {};
    std::filesystem::remove(scene.folder.path() / "Skinless00.skin");
    std::filesystem::remove(scene.folder.path() / "Wall_000.wmo");
    scene.folder.put("Torn.m2", "MD20");
    scene.open({Layer::Doodads, Layer::Buildings, Layer::Entities, Layer::Skybox}, "Gaps");
    Renderer& renderer = scene.stage->renderer;

    scene.sky.skyboxes = {{"GoneSky.m2"}};
    EXPECT_GT(shareOf(scene.draw({{"GoneBeast.m2"}}), Layer::Doodads), 0.02);
    EXPECT_THAT(renderer.missingAssets(), UnorderedElementsAre("Gone.blp", "Gone.m2", "Gone.wmo", "GoneBeast.m2",
                                                               "GoneSky.m2", "Skinless00.skin", "Wall_000.wmo"));
    EXPECT_THAT([&] { scene.draw({{"Torn.m2"}}); }, testing::ThrowsMessage<DataError>(HasSubstr("Torn.m2")));

    scene.stage->showOnly({Layer::Liquids});
    scene.sky.skyboxes = {{"Torn.m2"}};
    EXPECT_EQ(scene.draw({{"Torn.m2"}}).objects.size(), 1);
    EXPECT_THAT(renderer.missingAssets(), testing::IsEmpty());
}

TEST(Entities, TakeTheirPlaceAnimationTexturesAndHours) {
    TestScene scene;
    const std::string blue = scene.swatch({0, 0, 1, 1});
    // It faces -Y at rest. Animation 4, whose keys are in a file of their own, lifts it 2 yards in a second.
    const std::string beast =
        scene.model({.parts = {{demo::Mesh().card({}, {0.2F, 0, 0}, {0, 0, 0.2F}), {{""}}, {}, Part::kUnlit}},
                     .bones = {{.translation = {{{vec3(0)}, {vec3(0), vec3(0, 0, 2)}}}}},
                     .sequences = {{}, {.id = 4, .external = true}}});
    scene.open({Layer::Entities});
    scene.sky.gameTime = {60.5};
    Entity entity{beast, {10, 2, 0}, Degrees{-90}, 3, 4, {{11, blue}}, HourWindow{{22}, {2}}};
    scene.sky.hour = {1};
    scene.expectColour(scene.draw({entity}), {10, 2.5, 3}, {0, 0, 1});
    entity.animation = 0;
    scene.expectColour(scene.draw({entity}), {10, 2.5, 0}, {0, 0, 1});
    EXPECT_THAT(scene.stage->renderer.missingAssets(), testing::IsEmpty());
    scene.sky.hour = {2};
    EXPECT_EQ(countOf(scene.draw({entity}), Layer::Entities), 0);
}

TEST(Entities, AMarkerStandsOnItsPointAndNeedsNeitherFileNorLight) {
    TestScene scene;
    scene.open({Layer::Entities});
    const Entity marker{.position = {10, 0, -1}};
    const Capture lit = scene.draw({marker});
    EXPECT_EQ(lit.objects.at(std::size_t(scene.at(lit.ids, {10, 0, 0}))).asset.name, "spawn marker");
    EXPECT_EQ(scene.at(lit.depth, {10, 0, -1.1}), 0);
    EXPECT_GT(scene.at(lit.image, {10, 0, 0}).r, 128);
    scene.sky.light.ambient = scene.sky.light.direct = Colour(0);
    EXPECT_EQ(scene.draw({marker}).image, lit.image);
}

TEST(Entities, BillboardsAndRibbonsReachThePicture) {
    TestScene scene;
    const std::string white = scene.swatch(glm::vec4(1));
    const std::string halo =
        scene.model({.parts = {{demo::Mesh().card({}, {0, 1, 0}, {0, 0, 1}), {{white}}, {}, Part::kUnlit}},
                     .bones = {{.flags = demo::Bone::kFacesEye}}});
    const std::string comet =
        scene.model({.bones = {{.translation = {{{vec3(0), vec3(0, 4, 0)}}}}},
                     .sequences = {{.ms = 4000}},
                     .ribbons = {{.texture = white, .colour = {0, 1, 0}, .halfWidth = 0.5F, .lifeSeconds = 2}}});
    scene.open({Layer::Entities});
    scene.sky.gameTime = {3};
    const Capture capture = scene.draw({{halo, {10, -3, 0}, Degrees{77}}, {comet, {10, 0, 0}}});
    scene.expectColour(capture, {10, -3.9, 0.9}, Colour(1));
    for (const float y : {0.8F, 1.2F, 2.8F, 3.2F}) scene.expectColour(capture, {10, y, 0}, {0, y > 1 && y < 3, 0});
}

TEST(Entities, ParticlesStopAtAFramesLimit) {
    TestScene scene;
    const demo::Emitter spray{.texture = scene.swatch(glm::vec4(1)),
                              .perSecond = 2000,
                              .lifeSeconds = 1,
                              .alphas = {1, 1, 1},
                              .radii = {1e-3F, 1e-3F, 1e-3F}};
    const std::string fountain = scene.model({.emitters = std::vector(200, spray)});
    scene.open({Layer::Entities});
    scene.draw({{fountain, {10, 0, 0}}});
    EXPECT_NEAR(double(scene.stage->renderer.frame(scene.camera).triangles), 2 * 251'000, 2 * 1000);
}

/// Floods the two chunks that meet straight ahead of the origin, or those `chunksAhead` farther on.
void flood(std::array<demo::Tile, 2>& tiles, int chunksAhead, float height) {
    demo::ChunkLiquid pool{.wetCells = ~std::uint64_t{0}};
    pool.heights.fill(height);
    const int row = formats::kTileChunks * (formats::kTileChunks - 1 - chunksAhead);
    for (demo::Tile& tile : tiles) tile.pools.resize(formats::kChunksPerTile);
    tiles[0].pools[row + formats::kTileChunks - 1] = tiles[1].pools[row] = {pool};
}

/// Water that is half clear, and no fog.
void openPond(TestScene& scene, const std::array<demo::Tile, 2>& tiles) {
    addTwoTiles(scene, "Pond", tiles);
    scene.open({Layer::Liquids, Layer::Entities}, "Pond");
    scene.sky.light.riverShallow = scene.sky.light.riverDeep = {0, 0, 0.5, 0.5};
}

Colour colourAt(const TestScene& scene, const Capture& capture, const vec3& point) {
    const Rgb8 pixel = scene.at(capture.image, point);
    return Colour(pixel.r, pixel.g, pixel.b) / 255.F;
}

TEST(Liquids, AGlowThatCrossesTheSurfaceIsDimmedBeyondItAndWholeBeforeIt) {
    for (const float surface : {-3.F, 3.F}) {
        TestScene scene;
        const std::string glow = cardProp(scene, "Glow", {0.4, 0, 0, 1}, demo::ModelBlend::Add).file;
        std::array<demo::Tile, 2> tiles;
        flood(tiles, 0, surface);
        openPond(scene, tiles);
        const Capture water = scene.draw(), both = scene.draw({{glow, {10, 0, surface}}});

        const vec3 before{10, 0.5, 0.8 * surface}, beyond{10, 0.5, 1.2 * surface};
        // From above, the mirrored sky hides more: water.frag's Fresnel term.
        const float mirror = surface < 0 ? 0.6F * std::pow(1 + glm::normalize(beyond).z, 4.F) : 0;
        scene.expectColour(both, before, colourAt(scene, water, before) + Colour(0.4, 0, 0));
        scene.expectColour(both, beyond, colourAt(scene, water, beyond) + Colour(0.4 * 0.5 * (1 - mirror), 0, 0));
    }
}

TEST(Liquids, AGlowBetweenTwoPoolsIsNotCoveredByTheLower) {
    TestScene scene;
    const std::string glow = cardProp(scene, "Glow", {0.4, 0, 0, 1}, demo::ModelBlend::Add).file;
    std::array<demo::Tile, 2> tiles;
    flood(tiles, 0, -12);
    flood(tiles, 1, -18);
    openPond(scene, tiles);
    const vec3 fall{40, 0, -14};  // Lower than the first pool, but seen over its far edge, against the second.
    const Capture water = scene.draw();
    ASSERT_NEAR(scene.at(water.depth, fall), 40.0 * 18 / 14, 1);
    scene.expectColour(scene.draw({{glow, {fall.x, fall.y, fall.z}}}), fall,
                       colourAt(scene, water, fall) + Colour(0.4, 0, 0));
}

TEST(Horizon, OfNothingButHolesIsNotDrawn) {
    TestScene scene;
    addTwoTiles(scene, "Void", {});
    formats::Bytes wdl = demo::encodeWdl(std::array{TileKey{31, 30}}, [](glm::vec2 /*place*/) { return 90.F; });
    std::fill(wdl.end() - 32, wdl.end(), std::byte{0xFF});  // The payload of MAHO.
    scene.files.add(R"(World\Maps\Void\Void.wdl)", wdl);
    scene.open({Layer::Horizon}, "Void");
    EXPECT_EQ(countOf(scene.draw(), Layer::Horizon), 0);
}

TEST(Buildings, PortalsSaveTrianglesAndChangeNoPixel) {
    // The copy's groups are flagged as always drawn, which turns portal culling off.
    constexpr std::size_t kFlagsThirdByte = 12 + 8 + 8 + 2;
    const test::ScratchFolder alwaysDrawn;
    for (const std::string name : {"World/Village/Inn_001.wmo", "World/Village/Inn_002.wmo"}) {
        formats::Bytes group = test::bytesOf(demo::cachedWorld() / name);
        group.at(kFlagsThirdByte) |= std::byte{1};
        alwaysDrawn.put(name, group);
    }
    const auto tour = [](const std::vector<std::filesystem::path>& roots) {
        test::Stage stage(roots);
        stage.showOnly({Layer::Buildings, Layer::Doodads});
        std::pair<std::vector<Image>, std::size_t> seen;
        for (int step = 0; step < 36; ++step) {
            // A spiral from the inn's middle out to its street, looking this way and that.
            const glm::dvec3 offset = Pose{Degrees{step * 137.5}}.forward() * (step * step / 90.0);
            Camera camera =
                stage.standAt(108, 42, Yards{2.5}, Pose::facing(glm::dvec3(0, step % 5 - 2, 0.1) - offset, {80}));
            camera.eye = camera.eye + offset;
            stage.renderer.settle(camera);
            seen.second += stage.renderer.frame(camera).triangles;
            seen.first.push_back(stage.renderer.lastPicture());
        }
        return seen;
    };
    const auto culled = tour({demo::cachedWorld()}), whole = tour({demo::cachedWorld(), alwaysDrawn.path()});
    for (std::size_t i = 0; i < whole.first.size(); ++i) EXPECT_TRUE(culled.first[i] == whole.first[i]) << "step " << i;
    EXPECT_LT(culled.second, whole.second);
}

TEST(Buildings, AMapThatIsOneShowsItsWallsFlamesAndMagma) {
    test::Stage stage;
    stage.scene.map = stage.world->findMap("Undercroft");
    stage.renderer.setScene(stage.scene);
    const Camera camera{{-18, 0, 4}, {}, {160, 90}};
    const Capture capture = stage.renderer.capture(camera, {.objects = true});
    EXPECT_GT(shareOf(capture, Layer::Buildings), 0.8);
    EXPECT_GT(shareOf(capture, Layer::Liquids), 0.01);
    EXPECT_GT(shareOf(capture, Layer::Doodads), 0);
    stage.showOnly({Layer::Buildings});
    EXPECT_EQ(stage.renderer.capture(camera, {.objects = true}).objects.size(), 2) << "the background and the hall";
}

TEST(Objects, AForestOfHundredsTakesAFewDraws) {
    test::Stage stage;
    stage.scene.quality = Quality::balanced();
    stage.showOnly({Layer::Doodads});
    const Camera camera = stage.standAt(demo::vale::kCamp.x, demo::vale::kCamp.y, Yards{30}, {{200}, {-10}, {80}});
    const std::ptrdiff_t doodads = countOf(stage.renderer.capture(camera, {.objects = true}), Layer::Doodads);
    EXPECT_GT(doodads, 300);
    EXPECT_LT(stage.renderer.frame(camera).draws, 40);
}

}  // namespace
}  // namespace skyproof
