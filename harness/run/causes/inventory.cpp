#include "run/causes/inventory.hpp"

#include <algorithm>
#include <set>

#include "assets/name.hpp"

namespace skyproof::run {
namespace {

/// The number of consecutive pixels, starting at `first`, that have the same ids. It is at most `most`.
int runLength(const Capture& capture, std::size_t first, int most) {
    const auto isSame = [first](const Raster<ObjectId>& ids, int step) {
        return ids.pixels.empty() || ids.pixels[first + std::size_t(step)] == ids.pixels[first];
    };
    int length = 1;
    while (length < most && isSame(capture.ids, length) && isSame(capture.solidIds, length) &&
           isSame(capture.casterIds, length))
        ++length;
    return length;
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
    const Size size = capture.ids.size;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0, length = 0; x < size.width; x += length) {
            const std::size_t pixel = std::size_t(y) * std::size_t(size.width) + std::size_t(x);
            length = runLength(capture, pixel, size.width - x);
            for (const std::optional<ObjectId>& id : objectsAt(pixel)) {
                if (id) coverage_[std::size_t(*id)].add({x, y, length, 1}, length);
            }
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

std::optional<ObjectId> Inventory::objectBehind(std::size_t pixel) const {
    const ObjectId id = capture_.solidIds.pixels[pixel];
    const bool isOther = id != ObjectId{} && id != capture_.ids.pixels[pixel];
    return isOther && std::size_t(id) < coverage_.size() ? std::optional(id) : std::nullopt;
}

std::optional<ObjectId> Inventory::casterAt(std::size_t pixel) const {
    if (capture_.casterIds.pixels.empty()) return std::nullopt;
    const ObjectId id = capture_.casterIds.pixels[pixel];
    const bool isOther = id != ObjectId{} && id != capture_.ids.pixels[pixel] && id != capture_.solidIds.pixels[pixel];
    return isOther ? std::optional(id) : std::nullopt;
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

std::vector<ObjectId> Inventory::objectsShadedBy(const ShaderFile& shader) const {
    std::vector<ObjectId> ids;
    for (std::size_t i = 0; i < capture_.objects.size(); ++i) {
        if (shader.programs.contains(capture_.objects[i].program)) ids.push_back(ObjectId(i));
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
