#include "run/causes/recording.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <tuple>

#include "assets/fingerprint.hpp"
#include "assets/name.hpp"
#include "files/text.hpp"
#include "run/causes/conditions.hpp"

namespace skyproof::run {
namespace {

// Together they keep a record of the densest forest to some tens of kilobytes.
constexpr std::size_t kMostListedObjects = 200;
constexpr int kLeastListedPixels = 4;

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

Placement rounded(const Placement& placement) {
    using files::roundedTo;
    const auto& [x, y, z] = placement.position;
    Placement result{{roundedTo(2, x), roundedTo(2, y), roundedTo(2, z)}, {}, roundedTo(3, placement.scale)};
    for (int i = 0; i < 4; ++i) result.rotation[i] = roundedTo(3, placement.rotation[i]);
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
