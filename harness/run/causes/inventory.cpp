#include "run/causes/inventory.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <tuple>

#include "assets/fingerprint.hpp"
#include "assets/name.hpp"
#include "run/causes/conditions.hpp"

namespace skyproof::run {
namespace {

// Together they keep a record of the densest forest to some tens of kilobytes.
constexpr std::size_t kMostListedObjects = 200;
constexpr int kLeastListedPixels = 4;

double roundedTo(double value, double steps) {
    return std::round(value * steps) / steps + 0.0;  // Adding zero turns -0 into 0.
}

int listingThreshold(const Inventory& inventory) {
    std::vector<int> sizes;
    for (const ObjectId id : inventory.objectsIn(LayerSet{}.others())) {
        if (inventory.object(id).placement) sizes.push_back(inventory.coverage(id).pixels);
    }
    if (sizes.size() <= kMostListedObjects) return kLeastListedPixels;
    std::ranges::nth_element(sizes, sizes.begin() + kMostListedObjects, std::greater{});
    return std::max(sizes[kMostListedObjects] + 1, kLeastListedPixels);
}

/// Several objects of one name, such as a tile's liquids, may each have their own content.
Fingerprint contentOf(const Inventory& inventory, const std::vector<ObjectId>& members) {
    std::set<Fingerprint> contents;
    for (const ObjectId id : members) contents.insert(inventory.object(id).asset.content);
    if (contents.size() == 1) return *contents.begin();
    const std::vector list(contents.begin(), contents.end());
    return assets::fingerprint(std::as_bytes(std::span(list)));
}

report::RecordedAsset recordAsset(const Inventory& inventory, const std::vector<ObjectId>& members, int threshold) {
    const DrawnObject& first = inventory.object(members.front());
    report::RecordedAsset asset{first.layer, first.asset.name, contentOf(inventory, members)};
    Coverage whole;
    report::Unlisted unlisted;
    for (const ObjectId id : members) {
        const DrawnObject& object = inventory.object(id);
        const Coverage& coverage = inventory.coverage(id);
        whole.add(coverage);
        if (!object.placement) continue;
        if (coverage.pixels >= threshold) {
            asset.objects.push_back({object.uniqueId, rounded(*object.placement), coverage.box});
        } else {
            tally(unlisted, *object.placement);
        }
    }
    // By place and not by id, so that an editor which renumbers them does not reorder the file.
    std::ranges::stable_sort(asset.objects, {}, [](const auto& o) { return std::tie(o.placement.position, o.id); });
    asset.pixels = whole.pixels;
    if (whole.pixels > 0) asset.box = whole.box;
    if (unlisted.count > 0) asset.unlisted = unlisted;
    return asset;
}

}  // namespace

void Coverage::add(const compare::Region& region, int count) {
    if (count == 0) return;
    if (pixels == 0) box = region;
    const int right = std::max(box.x + box.width, region.x + region.width);
    const int bottom = std::max(box.y + box.height, region.y + region.height);
    const int left = std::min(box.x, region.x), top = std::min(box.y, region.y);
    box = {left, top, right - left, bottom - top};
    pixels += count;
}

AssetKey keyOf(Layer layer, const std::string& name) {
    return {layer, assets::AssetName(name).key()};
}

Inventory::Inventory(const Capture& capture) : capture_(capture), coverage_(capture.objects.size()) {
    const Raster<ObjectId>& ids = capture.ids;
    for (int y = 0; y < ids.size.height; ++y) {
        for (int x = 0, end = 0; x < ids.size.width; x = end) {
            while (end < ids.size.width && ids.at(end, y) == ids.at(x, y)) ++end;
            const auto index = std::size_t(ids.at(x, y));
            if (index < coverage_.size()) coverage_[index].add({x, y, end - x, 1}, end - x);
        }
    }
    for (std::size_t i = 0; i < capture.objects.size(); ++i) {
        assets_[keyOf(capture.objects[i].layer, capture.objects[i].asset.name)].push_back(ObjectId(i));
    }
}

std::optional<ObjectId> Inventory::objectAt(std::size_t pixel) const {
    const ObjectId id = capture_.ids.pixels[pixel];
    return std::size_t(id) < coverage_.size() ? std::optional(id) : std::nullopt;
}

Layer Inventory::layerAt(std::size_t pixel) const {
    const auto id = objectAt(pixel);
    return id ? object(*id).layer : Layer::Dome;
}

std::vector<ObjectId> Inventory::objectsIn(LayerSet layers) const {
    std::vector<ObjectId> ids;
    for (std::size_t i = 0; i < capture_.objects.size(); ++i) {
        if (layers.contains(capture_.objects[i].layer)) ids.push_back(ObjectId(i));
    }
    return ids;
}

std::vector<TileKey> Inventory::visibleTiles() const {
    std::set<TileKey> tiles;
    for (std::size_t i = 0; i < capture_.objects.size(); ++i) {
        if (capture_.objects[i].tile && coverage_[i].pixels > 0) tiles.insert(*capture_.objects[i].tile);
    }
    return {tiles.begin(), tiles.end()};
}

Placement rounded(const Placement& placement) {
    const auto& [x, y, z] = placement.position;
    Placement result{{roundedTo(x, 100), roundedTo(y, 100), roundedTo(z, 100)}, {}, roundedTo(placement.scale, 1000)};
    for (int i = 0; i < 4; ++i) result.rotation[i] = roundedTo(placement.rotation[i], 1000);
    return result;
}

void tally(report::Unlisted& unlisted, const Placement& placement, int sign) {
    const auto [position, rotation, scale] = rounded(placement);
    const std::array numbers{position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w, scale};
    const auto hash = std::uint64_t(assets::fingerprint(std::as_bytes(std::span(numbers))));
    unlisted.count += sign;
    unlisted.places = Fingerprint{std::uint64_t(unlisted.places) + std::uint64_t(sign) * hash};
}

report::Record recordOf(const Inventory& inventory, const View& view) {
    report::Record record{.view = summaryOf(view),
                          .conditions = conditionsOf(view, inventory.capture().sky),
                          .listedFromPixels = listingThreshold(inventory)};
    for (std::size_t i = 0; i < kLayerNames.size(); ++i) {
        if (view.scene.hidden.contains(Layer(i))) record.hidden.push_back(Layer(i));
    }
    for (const auto& [key, members] : inventory.assets()) {
        record.assets.push_back(recordAsset(inventory, members, record.listedFromPixels));
        if (record.assets.back().pixels == 0) continue;
        for (const ObjectId id : members) {
            for (const AssetVersion& texture : inventory.object(id).textures) {
                record.textures[assets::AssetName(texture.name).key()] = texture.content;
            }
        }
    }
    return record;
}

report::View summaryOf(const View& view) {
    return {view.scene.map.folder, view.camera.eye, view.camera.pose, view.camera.size, view.environment.gameTime};
}

}  // namespace skyproof::run
