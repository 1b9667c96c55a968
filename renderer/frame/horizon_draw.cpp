#include "frame/horizon_draw.hpp"

#include <glm/geometric.hpp>

#include "assets/fingerprint.hpp"
#include "store/horizon_asset.hpp"

namespace skyproof::frame {

HorizonDraw horizonDraw(const streaming::Resident& horizon, const FrameInputs& inputs, const View& view,
                        ObjectTable& objects) {
    constexpr Yards kBeyondViewDistance{2400};
    const auto* asset = horizon.as<store::HorizonAsset>();
    if (asset == nullptr) return {};
    const streaming::Location vertices = horizon.part(asset->vertexPart), indices = horizon.part(asset->indexPart);
    const Yards from = inputs.scene.quality.viewDistance, to = from + kBeyondViewDistance;

    HorizonDraw draw{vertices.page, indices.page};
    Fingerprint inSight{};
    for (const store::HorizonAsset::Tile& tile : asset->tiles) {
        const EyeBox box = inputs.relative(tile.bounds);
        if (tile.indices.count == 0 || box.distance() > to.value || !view.sees(box)) continue;
        if (glm::length(glm::max(-box.min, box.max)) < from.value) continue;
        inSight = assets::combine(inSight, tile.decoded);
        draw.boxes.push_back(box);
        draw.commands.push_back({.indexCount = tile.indices.count,
                                 .firstIndex = indices.first + tile.indices.first,
                                 .baseVertex = vertices.first + tile.firstVertex});
    }
    if (!draw.commands.empty())
        draw.id = objects.addPartOf(&horizon, [&] {
            return DrawnObject{
                .layer = Layer::Horizon, .asset = asset->version, .program = "horizon", .inSight = inSight};
        });
    return draw;
}

}  // namespace skyproof::frame
