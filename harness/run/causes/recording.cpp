#include "run/causes/recording.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "assets/fingerprint.hpp"
#include "assets/name.hpp"
#include "files/text.hpp"

namespace skyproof::run {
namespace {

/// Rounds the position to `decimals` places, and the rotation and the scale to `finer` more.
Placement rounded(const Placement& placement, int decimals, int finer) {
    using files::roundedTo;
    const auto& [x, y, z] = placement.position;
    Placement result{{roundedTo(decimals, x), roundedTo(decimals, y), roundedTo(decimals, z)},
                     {},
                     roundedTo(decimals + finer, placement.scale)};
    for (int i = 0; i < 4; ++i) result.rotation[i] = roundedTo(decimals + finer, placement.rotation[i]);
    return result;
}

report::RecordedAsset recordAsset(const Inventory& inventory, const std::vector<ObjectId>& members,
                                  const Scene& scene) {
    const DrawnObject& first = inventory.object(members.front());
    report::RecordedAsset asset{first.layer, first.asset.name, hashesOf(inventory, members, report::kRecordVersion),
                                first.tile};
    Coverage whole;
    for (const ObjectId id : members) {
        const DrawnObject& object = inventory.object(id);
        const Coverage& coverage = inventory.coverage(id);
        whole.add(coverage);
        if (!object.placement) continue;
        if (coverage.pixels == 0) {
            asset.hidden.push_back(shortHashOfPlace(*object.placement));
            continue;
        }
        asset.objects.push_back({object.uniqueId, rounded(*object.placement, 3, 2), coverage.box});
        if (object.entity) asset.objects.back().entity = scene.entities.at(*object.entity);
    }
    // By place and not by id, so that an editor which renumbers them does not reorder the file.
    std::ranges::stable_sort(asset.objects, {}, [](const auto& o) { return std::tie(o.placement.position, o.id); });
    std::ranges::sort(asset.hidden);
    asset.pixels = whole.pixels;
    if (whole.pixels > 0) asset.box = whole.box;
    if (!asset.objects.empty()) asset.size = Yards{files::roundedTo(2, first.size.value)};
    return asset;
}

}  // namespace

Fingerprint hashOfPlace(const Placement& placement) {
    const auto [position, rotation, scale] = rounded(placement, 2, 1);
    const std::array numbers{position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w, scale};
    return assets::fingerprint(std::as_bytes(std::span(numbers)));
}

std::uint32_t shortHashOfPlace(const Placement& placement) {
    return std::uint32_t(std::uint64_t(hashOfPlace(placement)) % 10'000'000);
}

std::vector<report::Hashes> hashesOf(const Inventory& inventory, const std::vector<ObjectId>& members, int version) {
    if (version == 1) {
        std::set<Fingerprint> contents;
        for (const ObjectId id : members) contents.insert(inventory.object(id).asset.content);
        const std::vector list(contents.begin(), contents.end());
        const Fingerprint all = list.size() == 1 ? list.front() : assets::fingerprint(std::as_bytes(std::span(list)));
        return {{all, all}};
    }
    std::set<report::Hashes> distinct;
    for (const ObjectId id : members) {
        const DrawnObject& object = inventory.object(id);
        distinct.insert(object.inSight ? report::Hashes{object.asset.decoded, *object.inSight}
                                       : hashesOf(object.asset, version));
    }
    distinct.erase(report::Hashes{});  // A part of the sky has no file.
    return {distinct.begin(), distinct.end()};
}

report::Hashes hashesOf(const AssetVersion& texture, int version) {
    return {texture.content, version == 1 ? texture.content : texture.decoded};
}

std::vector<AssetVersion> filesUsedBy(const DrawnObject& object) {
    std::vector<AssetVersion> files = object.textures;
    std::ranges::copy(object.sources, std::back_inserter(files));
    return files;
}

report::Record recordOf(const Inventory& inventory, const RenderInputs& view, std::span<const ShaderFile> shaders) {
    report::Record record{.inputs = view, .sky = report::asStored(inventory.capture().sky)};
    record.inputs->scene.entities.clear();
    for (const ShaderFile& shader : shaders) {
        if (!inventory.objectsShadedBy(shader).empty()) record.shaders[shader.name] = shader.code;
    }
    for (const auto& [key, members] : inventory.assets()) {
        record.assets.push_back(recordAsset(inventory, members, view.scene));
        if (record.assets.back().pixels == 0) continue;
        for (const ObjectId id : members) {
            for (const AssetVersion& texture : filesUsedBy(inventory.object(id))) {
                record.textures[assets::AssetName(texture.name).key()] = hashesOf(texture, record.version);
            }
        }
    }
    return record;
}

report::ViewSummary summaryOf(const RenderInputs& view) {
    return {view.scene.map.folder, view.camera.eye, view.camera.pose, view.camera.size, view.environment.gameTime};
}

}  // namespace skyproof::run
