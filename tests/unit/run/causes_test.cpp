// Captures painted by hand, so that each test changes exactly one thing.
#include "run/causes/causes.hpp"

#include <gmock/gmock.h>

#include "compare/comparison.hpp"
#include "run/causes/outline.hpp"
#include "run/causes/recording.hpp"
#include "support/files.hpp"

namespace skyproof {
namespace {

using report::Change;
using testing::ElementsAre;
using testing::HasSubstr;

struct Patch {
    DrawnObject object;
    compare::Region box;
    Rgb8 colour;
};

/// It stands as many yards north as it is pixels from the left.
Patch treeAt(int x, std::uint32_t id, int side = 6) {
    return {{.layer = Layer::Doodads,
             .asset = {"World\\Oak.m2", Fingerprint{1}, Fingerprint{1}},
             .uniqueId = UniqueId{id},
             .placement = Placement{.position = {double(x), 0, 0}},
             .program = "objects",
             .size = {20}},
            {x, 40, side, side},
            {0, 0, 0}};
}

struct Painting {
    Patch dome{{Layer::Dome, {"dome"}}, {0, 0, 128, 64}, {20, 30, 90}};
    Patch moon{{Layer::Moons, {"White Lady"}}, {60, 8, 8, 8}, {255, 255, 255}};
    Patch ground{{Layer::Terrain,
                  {"Map_1_2.adt", Fingerprint{2}, Fingerprint{2}},
                  {{"Tileset\\Grass.blp", Fingerprint{3}, Fingerprint{3}}},
                  TileKey{1, 2},
                  {},
                  {},
                  "terrain"},
                 {0, 32, 128, 32},
                 {90, 200, 90}};
    std::vector<Patch> trees{treeAt(10, 1), treeAt(40, 2), treeAt(100, 3, 1), treeAt(110, 4, 1)};
    run::RenderInputs view{.camera = {.size = {128, 64}}};
    SkyFrame sky;
    std::vector<ShaderFile> shaders{{"terrain.frag", Fingerprint{4}, true, {"terrain"}}};
    std::vector<TileKey> listedTiles{{1, 2}};

    Capture capture() const {
        Capture result{.image = Image(view.camera.size),
                       .ids = Raster<ObjectId>(view.camera.size),
                       .sky = sky,
                       .solidIds = Raster<ObjectId>(view.camera.size)};
        std::vector patches{dome, moon, ground};
        patches.insert(patches.end(), trees.begin(), trees.end());
        for (const auto& [object, box, colour] : patches) {
            for (int i = 0; i < box.width * box.height; ++i) {
                result.image.at(box.x + i % box.width, box.y + i / box.width) = colour;
                result.ids.at(box.x + i % box.width, box.y + i / box.width) = ObjectId(result.objects.size());
            }
            if (!object.asset.name.empty()) result.objects.push_back(object);
        }
        return result;
    }
};

class Causes : public testing::Test {
protected:
    /// Between `golden_`, whose record goes through its file, and `now_`.
    std::vector<report::Cause> causes(run::CauseOrder lead = run::CauseOrder::LargestShare) const {
        const Capture before = golden_.capture(), after = now_.capture();
        report::Record record = run::recordOf(run::Inventory(before), golden_.view, golden_.shaders);
        record.pixelHash = "0";
        const test::ScratchFolder folder;
        const run::Golden golden{before.image, report::readRecord(folder.put("a.json", report::toJson(record)))};
        const run::Inventory inventory(after);
        const report::Record present = run::recordOf(inventory, now_.view, now_.shaders);
        return run::findCauses(golden, {now_.view, inventory, present, now_.shaders, now_.listedTiles},
                               compare::comparePictures(before.image, after.image), lead);
    }

    std::vector<std::string> sentences(run::CauseOrder lead = run::CauseOrder::LargestShare) const {
        std::vector<std::string> found;
        for (const report::Cause& cause : causes(lead)) {
            if (found.empty() || found.back() != cause.sentence) found.push_back(cause.sentence);
        }
        return found;
    }

    void expectOnly(Layer layer, Change change, const std::string& sentence) const {
        const auto found = causes();
        ASSERT_EQ(found.size(), 1);
        EXPECT_EQ(nameOf(found[0].layer), nameOf(layer));
        EXPECT_EQ(nameOf(found[0].change), nameOf(change));
        EXPECT_THAT(found[0].sentence, HasSubstr(sentence));
        EXPECT_EQ(found[0].share, 1);
    }

    Painting golden_, now_;
};

TEST_F(Causes, AMovedTreeOwnsBothItsPlaces) {
    now_.trees[1] = treeAt(90, 2);
    expectOnly(Layer::Doodads, Change::Moved, "World/Oak.m2 #2 moved 50.0 yards");
    EXPECT_EQ(causes()[0].bounds, (compare::Region{40, 40, 56, 6}));
    EXPECT_EQ(causes()[0].outline.size(), 2);
}

TEST_F(Causes, RenumberedIdsMisleadNobody) {
    now_.trees = {treeAt(10, 4), treeAt(43, 1), treeAt(100, 2, 1), treeAt(110, 3, 1)};
    expectOnly(Layer::Doodads, Change::Moved, "#1 moved 3.0 yards");
}

TEST_F(Causes, TurningAndScalingAreMeasured) {
    now_.trees[0] = treeAt(10, 1, 9);
    now_.trees[0].object.placement->rotation = {0, 0, std::sin(radians({30})), std::cos(radians({30}))};
    now_.trees[0].object.placement->scale = 1.5;
    expectOnly(Layer::Doodads, Change::Turned, "#1 turned 60 degrees and was scaled from 1 to 1.5");
}

TEST_F(Causes, AGoneTreeIsNotTakenForASmallOne) {
    now_.trees.erase(now_.trees.begin() + 1);
    expectOnly(Layer::Doodads, Change::Gone, "#2 is gone");
}

TEST_F(Causes, ANewTreeIsFoundHoweverSmall) {
    now_.trees.push_back(treeAt(70, 9, 1));
    expectOnly(Layer::Doodads, Change::New, "#9 is new");
}

TEST_F(Causes, ATreeOfOnePixelIsMissedByName) {
    now_.trees.pop_back();
    expectOnly(Layer::Doodads, Change::Gone, "#4 is gone");
}

TEST_F(Causes, ATreeThatWasHiddenIsNotNew) {
    golden_.trees.push_back(treeAt(11, 8, 0));
    now_.trees.push_back(treeAt(11, 8, 2));
    now_.trees.erase(now_.trees.begin());
    expectOnly(Layer::Doodads, Change::Gone, "#1 is gone");
}

TEST_F(Causes, ACrowdIsToldAsOne) {
    for (int i = 0; i < 4; ++i) now_.trees.push_back(treeAt(55 + 8 * i, 10 + i));
    EXPECT_EQ(causes().at(0).sentence, "4 copies of World/Oak.m2 are new");
}

TEST_F(Causes, AChangedTextureIsNamedInPlaceOfItsUser) {
    now_.ground.colour = {200, 90, 90};
    now_.ground.object.textures[0] = {"Tileset\\Grass.blp", Fingerprint{9}, Fingerprint{9}};
    expectOnly(Layer::Terrain, Change::Texture, "Tileset/Grass.blp changed");
}

TEST_F(Causes, LoweredGroundOwnsTheSkyThatItUncovers) {
    now_.ground.box = {0, 36, 128, 28};
    now_.ground.object.asset = {"Map_1_2.adt", Fingerprint{9}, Fingerprint{9}};
    expectOnly(Layer::Terrain, Change::File, "the terrain of Map_1_2.adt changed");
}

TEST_F(Causes, AMoonCanBeGone) {
    now_.moon = {};
    expectOnly(Layer::Moons, Change::Gone, "the White Lady is gone");
}

TEST_F(Causes, FogIsBlamedAndNotWhatItCovers) {
    now_.ground.colour = {150, 200, 150};
    now_.sky.light.fogEnd = Yards{90};
    expectOnly(Layer::Fog, Change::Fog, "0..90 yards");
}

TEST_F(Causes, AShorterViewIsBlamedInTheLayerThatItThinned) {
    now_.trees = {};
    now_.view.scene.quality.doodadDistance = Yards{5};
    expectOnly(Layer::Doodads, Change::Setting, "the quality changed");
}

TEST_F(Causes, ATurnedCameraHasThePixelsAndOtherChangesAreStillListed) {
    now_.ground.box = {0, 30, 128, 34};
    now_.ground.object.asset = {"Map_1_2.adt", Fingerprint{9}, Fingerprint{9}};
    now_.view.camera.pose.yaw = Degrees{358};
    EXPECT_THAT(sentences(), ElementsAre("the camera changed yaw by -2 degrees", "the terrain of Map_1_2.adt changed"));
}

TEST_F(Causes, NeitherASlightTurnNorASettingHidesWhatWent) {
    now_.trees.erase(now_.trees.begin() + 1);
    now_.view.camera.pose.yaw = Degrees{0.001};
    now_.view.scene.quality.doodadDistance = Yards{299};
    EXPECT_THAT(sentences(), ElementsAre("World/Oak.m2 #2 is gone", HasSubstr("the quality changed"),
                                         HasSubstr("the camera changed yaw")));
}

TEST_F(Causes, WhatATurnTakesOutOfSightIsNotGone) {
    now_.trees.erase(now_.trees.begin());
    now_.view.camera.pose.yaw = Degrees{-30};
    EXPECT_THAT(sentences(), ElementsAre("the camera changed yaw by -30 degrees"));
}

TEST_F(Causes, ANewSizeIsInEveryLayer) {
    now_.view.camera.size = {130, 64};
    EXPECT_THAT(sentences(), ElementsAre("the picture's size changed from 128x64 to 130x64"));
    EXPECT_EQ(causes().size(), 4);
}

TEST_F(Causes, ATileThatTheWdtDroppedIsNotCalledGone) {
    now_.ground = {};
    now_.listedTiles = {};
    expectOnly(Layer::Terrain, Change::File, ".wdt no longer lists the tile 1,2");
}

TEST_F(Causes, AShaderIsNamedAndAFileSavedAgainIsNot) {
    now_.ground.colour = {90, 90, 200};
    now_.ground.object.textures[0].content = Fingerprint{9};
    now_.shaders[0].code = Fingerprint{9};
    expectOnly(Layer::Terrain, Change::Renderer, "the shader terrain.frag changed");
}

TEST_F(Causes, TwoChangesOnTheSamePixelsAreBothListed) {
    now_.ground.colour = {90, 90, 200};
    now_.ground.object.textures[0] = {"Tileset\\Grass.blp", Fingerprint{9}, Fingerprint{9}};
    now_.shaders[0].code = Fingerprint{9};
    EXPECT_THAT(sentences(), ElementsAre("Tileset/Grass.blp changed", "the shader terrain.frag changed"));
}

TEST_F(Causes, AnEntitysFieldsAreCompared) {
    for (Painting* painting : {&golden_, &now_}) {
        painting->trees[0].object.layer = Layer::Entities;
        painting->trees[0].object.uniqueId.reset();
        painting->trees[0].object.entity = 0;
        painting->view.scene.entities = {{.textures = {{11, "Red.blp"}}}};
    }
    now_.trees[0].colour = {255, 255, 255};
    now_.view.scene.entities[0].textures[11] = "White.blp";
    expectOnly(Layer::Entities, Change::Setting, R"(World/Oak.m2 changed textures.11 from "Red.blp" to "White.blp")");
}

TEST_F(Causes, TheHeadlineIsWhatFailed) {
    now_.ground.colour = {90, 190, 90};
    now_.trees.erase(now_.trees.begin() + 1);
    EXPECT_THAT(sentences(), ElementsAre(HasSubstr("unexplained"), HasSubstr("is gone")));
    for (const run::CauseOrder lead : {run::CauseOrder::WorstWindow, run::CauseOrder::ChangedInput})
        EXPECT_THAT(sentences(lead), ElementsAre(HasSubstr("is gone"), HasSubstr("unexplained")));
}

TEST_F(Causes, WithNoDataChangedTheRendererIsBlamedInTheRightLayer) {
    now_.ground.colour = {90, 150, 90};
    expectOnly(Layer::Terrain, Change::Renderer, "unexplained: no input that shows here changed");
    now_ = {};
    now_.moon.box = {};
    expectOnly(Layer::Moons, Change::Renderer, "unexplained");
    now_.moon.box = {62, 8, 8, 8};
    expectOnly(Layer::Moons, Change::Renderer, "unexplained");
}

TEST(Outlines, FollowTheEdgesOfTheCellsThatHoldWeight) {
    run::Outliner outliner({9, 9});
    for (const auto& [x, y] : {std::pair{6, 6}, {8, 6}, {8, 8}}) outliner.add(x, y, 1);
    EXPECT_THAT(outliner.polygons(), ElementsAre(ElementsAre(6, 6, 9, 6, 9, 9, 8, 9, 8, 8, 6, 8)));
}

}  // namespace
}  // namespace skyproof
