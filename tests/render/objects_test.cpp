// Which doodads, buildings and entities are drawn, and where.
#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "demo/art/vale_land.hpp"
#include "studio.hpp"

namespace skyproof {
namespace {

using demo::Part;
using glm::vec3;
using test::shareOf;
using test::Studio;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

std::ptrdiff_t countOf(const Capture& capture, Layer layer) {
    return std::ranges::count(capture.objects, layer, &DrawnObject::layer);
}

/// Makes a flat map whose two tiles, west first, meet along y = 0 north of the origin.
void addTwoTiles(Studio& studio, const std::string& map, std::array<demo::Tile, 2> tiles) {
    const std::array<TileKey, 2> keys{{{31, 31}, {32, 31}}};
    const std::string stem = "World\\Maps\\" + map + "\\" + map;
    studio.files.add(stem + ".wdt", demo::encodeWdt(keys, {}));
    for (std::size_t i = 0; i < keys.size(); ++i) {
        tiles[i].key = keys[i];
        tiles[i].chunks.resize(formats::kChunksPerTile);
        tiles[i].pools.resize(formats::kChunksPerTile);
        studio.files.add(stem + "_" + std::to_string(keys[i].x) + "_31.adt", demo::encodeAdt(tiles[i], {}));
    }
}

demo::Placement placedAt(const demo::Prop& prop, std::uint32_t id, const vec3& position, float scale = 1) {
    demo::Placement placement = prop.at(position, 0, scale).placement;
    placement.id = UniqueId{id};
    return placement;
}

demo::Prop cardProp(Studio& studio, const std::string& name, const glm::vec4& colour, demo::ModelBlend blend = {}) {
    return demo::addModel(studio.files, name,
                          {.parts = {{Studio::card({}, 1), {{studio.swatch(colour)}}, blend, Part::kUnlit}}});
}

demo::Prop wallProp(Studio& studio) {
    demo::Group wall;
    wall[{studio.swatch(glm::vec4(1))}].add(Studio::card({}, 3));
    return demo::addBuilding(studio.files, "Wall", {.groups = {wall}});
}

TEST(Objects, ASharedOneIsDrawnOnceFromTheLowestTileAndOutlivesEither) {
    Studio studio;
    const demo::Prop glow = cardProp(studio, "Glow", {0.2, 0.2, 0.2, 1}, demo::ModelBlend::Add),
                     wall = wallProp(studio);
    addTwoTiles(studio, "Pair",
                {{{.doodads = {placedAt(glow, 7, {10, 0, 4})}, .buildings = {placedAt(wall, 7, {20, 0, -3})}},
                  {.doodads = {placedAt(glow, 7, {10, 0.5, 4})}, .buildings = {placedAt(wall, 7, {20, 0, -3})}}}});
    studio.open({Layer::Doodads, Layer::Buildings}, "Pair");
    const Capture both = studio.shoot();
    EXPECT_EQ(std::pair(countOf(both, Layer::Doodads), countOf(both, Layer::Buildings)), std::pair(1L, 1L));
    studio.expectColour(both, {10, -0.8, 4}, Colour(0.2));
    studio.expectColour(both, {10, 0, 4}, Colour(0.2));

    Renderer& renderer = studio.stage->renderer;
    for (const double west : {800.0, -800.0}) {
        renderer.setFocus({{100, west, 0}});
        EXPECT_EQ(shareOf(studio.shoot(), Layer::Buildings), shareOf(both, Layer::Buildings));
        EXPECT_EQ(renderer.metrics().residentTiles, 1);
    }
    renderer.setFocus({{9000, 0, 0}});
    EXPECT_EQ(countOf(studio.shoot(), Layer::Buildings), 0);
    EXPECT_EQ(renderer.metrics().gpuBytes, 0);
    renderer.setFocus({});
    EXPECT_EQ(studio.shoot().image, both.image);
}

TEST(Objects, RenumberedAndReorderedRecordsGiveTheSamePixels) {
    Studio studio;
    demo::Model fire{.parts = {{Studio::card({}), {{studio.swatch({1, 0, 0, 1})}}}},
                     .bones = {{.translation = {{{vec3(0), vec3(0, 0, 2)}}}}},
                     .emitters = {{.texture = studio.swatch({1, 1, 0, 0.5}),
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
        {demo::addModel(studio.files, "Fire", fire), {10, 3, 0}},
        {cardProp(studio, "Red", {1, 0, 0, 0.5}, demo::ModelBlend::Alpha), {10, 0, 0}},
        {cardProp(studio, "Blue", {0, 0, 1, 0.5}, demo::ModelBlend::Alpha), {10, 0, 0}},
        {cardProp(studio, "Green", {0, 1, 0, 1}), {10, 0.5, -3}},
        {cardProp(studio, "White", {1, 1, 1, 1}), {10, -0.5, -3}}};
    demo::Tile forward, backward;
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
        forward.doodads.push_back(placedAt(objects[i].first, i + 1, objects[i].second));
        backward.doodads.insert(backward.doodads.begin(), placedAt(objects[i].first, 900 - i, objects[i].second));
    }
    addTwoTiles(studio, "Forward", {forward, {}});
    addTwoTiles(studio, "Backward", {{{}, backward}});
    studio.open({Layer::Doodads}, "Forward");
    studio.sky.gameTime = {1e9};
    const Capture first = studio.shoot();
    EXPECT_EQ(countOf(first, Layer::Doodads), 5);
    studio.stage->scene.map = studio.stage->world->findMap("Backward");
    EXPECT_EQ(studio.shoot().image, first.image);
    studio.sky.gameTime = {1e9 + 0.25};
    EXPECT_NE(studio.shoot().image, first.image);
}

TEST(Objects, ADoodadIsDrawnAsFarAsItsSizeEarns) {
    Studio studio;
    const demo::Prop card = cardProp(studio, "Card", glm::vec4(1));
    // At 2 yards a side, and 150 yards for 10, each reaches 30 yards times its scale.
    addTwoTiles(
        studio, "Range",
        {{{.doodads = {placedAt(card, 1, {29, 0, 0}), placedAt(card, 2, {31, 0, 0}), placedAt(card, 3, {149, 0, 0}, 5),
                       placedAt(card, 4, {151, 0, 0}, 5), placedAt(card, 5, {1, 20, 0})}}}});
    studio.open({Layer::Doodads}, "Range");
    std::vector<std::uint32_t> drawn;
    for (const DrawnObject& object : studio.shoot().objects) {
        if (object.uniqueId) drawn.push_back(std::uint32_t(*object.uniqueId));
    }
    EXPECT_THAT(drawn, UnorderedElementsAre(1, 3));
}

TEST(Objects, AbsentFilesAreListedDamagedOnesAreErrorsAndHiddenOnesAreNotRead) {
    Studio studio;
    const demo::Prop bare = demo::addModel(studio.files, "Bare", {.parts = {{Studio::card({}, 1), {{"Gone.blp"}}}}});
    const demo::Prop skinless = cardProp(studio, "Skinless", glm::vec4(1)), wall = wallProp(studio);
    addTwoTiles(
        studio, "Gaps",
        {{{.doodads = {placedAt(bare, 1, {10, 0, 0}), placedAt(skinless, 2, {10, 3, 0}), placedAt({"Gone.mdx"}, 3, {})},
           .buildings = {placedAt(wall, 4, {20, 0, 0}), placedAt({"Gone.wmo", wall.bounds}, 5, {})}}}});
    studio.files.writeTo(studio.folder.path());
    studio.files = {};
    std::filesystem::remove(studio.folder.path() / "Skinless00.skin");
    std::filesystem::remove(studio.folder.path() / "Wall_000.wmo");
    studio.folder.put("Torn.m2", "MD20");
    studio.open({Layer::Doodads, Layer::Buildings, Layer::Entities, Layer::Skybox}, "Gaps");
    Renderer& renderer = studio.stage->renderer;

    studio.sky.skyboxes = {{"GoneSky.m2"}};
    EXPECT_GT(shareOf(studio.shoot({{"GoneBeast.m2"}}), Layer::Doodads), 0.02);
    EXPECT_THAT(renderer.missingAssets(), UnorderedElementsAre("Gone.blp", "Gone.m2", "Gone.wmo", "GoneBeast.m2",
                                                               "GoneSky.m2", "Skinless00.skin", "Wall_000.wmo"));
    EXPECT_THAT([&] { studio.shoot({{"Torn.m2"}}); }, testing::ThrowsMessage<DataError>(HasSubstr("Torn.m2")));

    studio.stage->showOnly({Layer::Liquids});
    studio.sky.skyboxes = {{"Torn.m2"}};
    EXPECT_EQ(studio.shoot({{"Torn.m2"}}).objects.size(), 1);
    EXPECT_THAT(renderer.missingAssets(), testing::IsEmpty());
}

TEST(Entities, TakeTheirPlaceAnimationTexturesAndHours) {
    Studio studio;
    const std::string blue = studio.swatch({0, 0, 1, 1});
    // It faces -Y at rest. Animation 4, whose keys are in a file of their own, lifts it 2 yards in a second.
    const std::string beast =
        studio.model({.parts = {{demo::Mesh().card({}, {0.2F, 0, 0}, {0, 0, 0.2F}), {{""}}, {}, Part::kUnlit}},
                      .bones = {{.translation = {{{vec3(0)}, {vec3(0), vec3(0, 0, 2)}}}}},
                      .sequences = {{}, {.id = 4, .external = true}}});
    studio.open({Layer::Entities});
    studio.sky.gameTime = {60.5};
    Entity entity{beast, {10, 2, 0}, Degrees{-90}, 3, 4, {{11, blue}}, HourWindow{{22}, {2}}};
    studio.sky.hour = {1};
    studio.expectColour(studio.shoot({entity}), {10, 2.5, 3}, {0, 0, 1});
    entity.animation = 0;
    studio.expectColour(studio.shoot({entity}), {10, 2.5, 0}, {0, 0, 1});
    EXPECT_THAT(studio.stage->renderer.missingAssets(), testing::IsEmpty());
    studio.sky.hour = {2};
    EXPECT_EQ(countOf(studio.shoot({entity}), Layer::Entities), 0);
}

TEST(Entities, AMarkerStandsOnItsPointAndNeedsNeitherFileNorLight) {
    Studio studio;
    studio.open({Layer::Entities});
    const Entity marker{.position = {10, 0, -1}};
    const Capture lit = studio.shoot({marker});
    EXPECT_EQ(lit.objects.at(std::size_t(studio.at(lit.ids, {10, 0, 0}))).asset.name, "spawn marker");
    EXPECT_EQ(studio.at(lit.depth, {10, 0, -1.1}), 0);
    EXPECT_GT(studio.at(lit.image, {10, 0, 0}).r, 128);
    studio.sky.light.ambient = studio.sky.light.direct = Colour(0);
    EXPECT_EQ(studio.shoot({marker}).image, lit.image);
}

TEST(Entities, BillboardsAndRibbonsReachThePicture) {
    Studio studio;
    const std::string white = studio.swatch(glm::vec4(1));
    const std::string halo =
        studio.model({.parts = {{demo::Mesh().card({}, {0, 1, 0}, {0, 0, 1}), {{white}}, {}, Part::kUnlit}},
                      .bones = {{.flags = demo::Bone::kFacesEye}}});
    const std::string comet =
        studio.model({.bones = {{.translation = {{{vec3(0), vec3(0, 4, 0)}}}}},
                      .sequences = {{.ms = 4000}},
                      .ribbons = {{.texture = white, .colour = {0, 1, 0}, .halfWidth = 0.5F, .lifeSeconds = 2}}});
    studio.open({Layer::Entities});
    studio.sky.gameTime = {3};
    const Capture capture = studio.shoot({{halo, {10, -3, 0}, Degrees{77}}, {comet, {10, 0, 0}}});
    studio.expectColour(capture, {10, -3.9, 0.9}, Colour(1));
    for (const float y : {0.8F, 1.2F, 2.8F, 3.2F}) studio.expectColour(capture, {10, y, 0}, {0, y > 1 && y < 3, 0});
}

TEST(Entities, ParticlesStopAtAFramesLimit) {
    Studio studio;
    const demo::Emitter spray{.texture = studio.swatch(glm::vec4(1)),
                              .perSecond = 2000,
                              .lifeSeconds = 1,
                              .alphas = {1, 1, 1},
                              .radii = {1e-3F, 1e-3F, 1e-3F}};
    const std::string fountain = studio.model({.emitters = std::vector(200, spray)});
    studio.open({Layer::Entities});
    studio.shoot({{fountain, {10, 0, 0}}});
    EXPECT_NEAR(double(studio.stage->renderer.frame(studio.camera).triangles), 2 * 251'000, 2 * 1000);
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
void openPond(Studio& studio, const std::array<demo::Tile, 2>& tiles) {
    addTwoTiles(studio, "Pond", tiles);
    studio.open({Layer::Liquids, Layer::Entities}, "Pond");
    studio.sky.light.riverShallow = studio.sky.light.riverDeep = {0, 0, 0.5, 0.5};
}

Colour colourAt(const Studio& studio, const Capture& capture, const vec3& point) {
    const Rgb8 pixel = studio.at(capture.image, point);
    return Colour(pixel.r, pixel.g, pixel.b) / 255.F;
}

TEST(Liquids, AGlowThatCrossesTheSurfaceIsDimmedBeyondItAndWholeBeforeIt) {
    for (const float surface : {-3.F, 3.F}) {
        Studio studio;
        const std::string glow = cardProp(studio, "Glow", {0.4, 0, 0, 1}, demo::ModelBlend::Add).file;
        std::array<demo::Tile, 2> tiles;
        flood(tiles, 0, surface);
        openPond(studio, tiles);
        const Capture water = studio.shoot(), both = studio.shoot({{glow, {10, 0, surface}}});

        const vec3 before{10, 0.5, 0.8 * surface}, beyond{10, 0.5, 1.2 * surface};
        // From above, the mirrored sky hides more: water.frag's Fresnel term.
        const float mirror = surface < 0 ? 0.6F * std::pow(1 + glm::normalize(beyond).z, 4.F) : 0;
        studio.expectColour(both, before, colourAt(studio, water, before) + Colour(0.4, 0, 0));
        studio.expectColour(both, beyond, colourAt(studio, water, beyond) + Colour(0.4 * 0.5 * (1 - mirror), 0, 0));
    }
}

TEST(Liquids, AGlowBetweenTwoPoolsIsNotCoveredByTheLower) {
    Studio studio;
    const std::string glow = cardProp(studio, "Glow", {0.4, 0, 0, 1}, demo::ModelBlend::Add).file;
    std::array<demo::Tile, 2> tiles;
    flood(tiles, 0, -12);
    flood(tiles, 1, -18);
    openPond(studio, tiles);
    const vec3 fall{40, 0, -14};  // Lower than the first pool, but seen over its far edge, against the second.
    const Capture water = studio.shoot();
    ASSERT_NEAR(studio.at(water.depth, fall), 40.0 * 18 / 14, 1);
    studio.expectColour(studio.shoot({{glow, {fall.x, fall.y, fall.z}}}), fall,
                        colourAt(studio, water, fall) + Colour(0.4, 0, 0));
}

TEST(Horizon, OfNothingButHolesIsNotDrawn) {
    Studio studio;
    addTwoTiles(studio, "Void", {});
    formats::Bytes wdl = demo::encodeWdl(std::array{TileKey{31, 30}}, [](glm::vec2 /*place*/) { return 90.F; });
    std::fill(wdl.end() - 32, wdl.end(), std::byte{0xFF});  // The payload of MAHO.
    studio.files.add(R"(World\Maps\Void\Void.wdl)", wdl);
    studio.open({Layer::Horizon}, "Void");
    EXPECT_EQ(countOf(studio.shoot(), Layer::Horizon), 0);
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
