#include "frame/draw_list.hpp"

#include <algorithm>
#include <iterator>

#include "frame/clutter_items.hpp"
#include "frame/object_items.hpp"
#include "frame/waterlines.hpp"
#include "objects/modes.h"

namespace skyproof::frame {
namespace {

/// Tests a tile whose heights are not known yet.
bool mayBeInView(TileKey tile, const FrameInputs& inputs, const View& view) {
    constexpr double kMostHeightYards = 2000;
    const glm::dvec3 corner = world::vectorOf(world::tileCorner(tile));
    const world::Box bounds{corner - glm::dvec3(world::kTileYards, world::kTileYards, kMostHeightYards),
                            corner + glm::dvec3(0, 0, kMostHeightYards)};
    return inputs.isVisible(inputs.relative(bounds), view);
}

std::vector<ObjectItem> itemsInView(const std::vector<ObjectItem>& items, const View& view) {
    std::vector<ObjectItem> inView;
    inView.reserve(items.size());
    std::ranges::copy_if(items, std::back_inserter(inView), [&](const ObjectItem& item) {
        return showsIn(item.visibility, view) && view.sees(item.bounds);
    });
    return inView;
}

/// Notes the waterline in each item that crosses one, and returns copies of those items.
std::vector<ObjectItem> cutAtWaterlines(std::vector<ObjectItem>& items, const Waterlines& waterlines) {
    std::vector<ObjectItem> cut;
    for (ObjectItem& item : items) {
        if (item.instance.depth != DEPTH_TESTED) continue;
        if (const std::optional height = waterlines.cutting(item.bounds)) {
            item.instance.perWaterline = 1 / *height;
            cut.push_back(item);
        }
    }
    return cut;
}

ObjectDraws cullObjects(const PosedObjects& posed, const View& view, const Waterlines& waterlines) {
    ObjectDraws draws;
    draws.instances.reserve(posed.solid.size() + posed.skyboxes.size() + posed.blended.size());
    draws.solid = solidCalls(itemsInView(posed.solid, view), draws);
    draws.overBlobs = solidCalls(itemsInView(posed.overBlobs, view), draws);
    if (view.isFromEye) {
        draws.stars = orderedCalls(posed.stars, draws);
        draws.skyboxes = orderedCalls(posed.skyboxes, draws);
    }
    std::vector<ObjectItem> blended = itemsInView(posed.blended, view);
    draws.beyondWater = orderedCalls(cutAtWaterlines(blended, waterlines), draws);
    draws.blended = orderedCalls(blended, draws);
    return draws;
}

}  // namespace

DrawList cull(const PosedScene& scene, const FrameInputs& inputs, const View& view, ObjectTable& objects) {
    DrawList list;
    for (const auto& [key, tile] : scene.tiles) {
        if (tile != nullptr) {
            addTerrain(list.terrain, *tile, inputs, view, objects, scene.objects.lamps);
        } else {
            list.missingTiles += int(mayBeInView(key, inputs, view));
        }
    }
    if (scene.horizon != nullptr && !inputs.camera.orthographicYards)
        list.horizon = horizonDraw(*scene.horizon, inputs, view, objects);
    list.liquids = liquidDraws(scene.liquids, inputs, view, objects);
    list.objects = cullObjects(scene.objects, view, Waterlines(list.liquids));
    std::vector<ObjectItem> clutter;
    for (const streaming::Resident* tile : scene.clutter)
        addClutter(clutter, *tile, inputs, view, scene.objects.lamps, objects);
    list.objects.clutter = orderedCalls(clutter, list.objects);
    if (view.isFromEye) {
        list.sky = skyDraws(inputs, view, objects, scene.art);
        list.blobs = scene.objects.blobs;
        if (const streaming::Resident* texture = scene.art[std::size_t(store::StockArt::Blob)])
            list.blobTexture = texture->part();

        // These have no pixels of their own. They are listed so that a capture says which programs drew it.
        const Look& look = inputs.scene.look;
        list.hasGlow = look.hasClientWorld() && inputs.shows(Layer::Glow);
        if (list.hasGlow) objects.add(Layer::Glow, "glow");
        if (inputs.hasCastShadows()) objects.add(Layer::Shadows, "shadows");
        if (!list.blobs.empty())
            objects.add([] { return DrawnObject{.layer = Layer::Shadows, .asset = {"blobs"}, .program = "blobs"}; });
    }
    return list;
}

DrawList cullCasters(const PosedScene& scene, const FrameInputs& inputs, const View& view, ObjectTable& objects) {
    const bool forGlitter = view.purpose == View::Purpose::Glitter;
    DrawList list;
    for (const auto& [key, tile] : scene.tiles) {
        if (tile != nullptr) addTerrain(list.terrain, *tile, inputs, view, objects);
    }
    if (forGlitter && scene.horizon != nullptr) list.horizon = horizonDraw(*scene.horizon, inputs, view, objects);
    std::vector<ObjectItem> casters;
    for (const auto* items : {&scene.objects.solid, &scene.objects.blended}) {
        for (const ObjectItem& item : *items) {
            const bool isWall = item.instance.lighting >= LIGHTING_BAKED;
            if (item.castsShadow && (isWall || !forGlitter) && view.sees(item.bounds))
                casters.push_back(casterOf(item));
        }
    }
    list.objects.solid = solidCalls(casters, list.objects);
    return list;
}

}  // namespace skyproof::frame
