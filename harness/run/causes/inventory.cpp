#include "run/causes/inventory.hpp"

#include <algorithm>
#include <set>

#include "assets/name.hpp"

namespace skyproof::run {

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

}  // namespace skyproof::run
