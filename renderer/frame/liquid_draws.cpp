#include "frame/liquid_draws.hpp"

#include <algorithm>

#include "assets/fingerprint.hpp"
#include "world/liquid_types.hpp"

namespace skyproof::frame {

namespace {

const streaming::Resident& frameAt(const streaming::Resident& liquid, GameTime time) {
    const auto frame = std::size_t(glm::fract(time / world::kLiquidLoop) * double(liquid.needs.size()));
    return *liquid.needs[std::min(frame, liquid.needs.size() - 1)];
}

/// `firstIndex` is where the draw's commands count from.
DrawnObject describeLiquid(DrawnObject object, const world::LiquidMesh& mesh, const streaming::Resident& liquid,
                           const LiquidDraw& draw, std::uint32_t firstIndex) {
    object.layer = Layer::Liquids;
    object.asset.content = assets::fingerprint(std::as_bytes(std::span(mesh.vertices)), Fingerprint(mesh.type));
    object.asset.content = assets::fingerprint(std::as_bytes(std::span(mesh.indices)), object.asset.content);
    object.asset.decoded = assets::combine(object.asset.content, liquid.asset->version.decoded);

    std::vector<world::LiquidVertex> corners;
    for (const DrawCommand& command : draw.commands) {
        for (const std::uint32_t index :
             std::span(mesh.indices).subspan(command.firstIndex - firstIndex, command.indexCount))
            corners.push_back(mesh.vertices[index]);
    }
    object.inSight = assets::fingerprint(std::as_bytes(std::span(corners)), liquid.asset->version.decoded);
    if (draw.indoorColour) {
        const std::span colour = std::as_bytes(std::span(&*draw.indoorColour, 1));
        object.asset.decoded = assets::fingerprint(colour, object.asset.decoded);
        object.inSight = assets::fingerprint(colour, *object.inSight);
    }
    return object;
}

void followClientRules(LiquidDraw& draw, const formats::LiquidType& type, const world::BuildingGroup* group,
                       GameTime time) {
    constexpr float kRiverDeepensBy = 255.F / 42;
    draw.scroll = glm::fract(glm::dvec2(type.scroll) * time.value);
    draw.ramp = group != nullptr ? glm::vec2(1, 0) : glm::vec2(0, type.deepensFast ? kRiverDeepensBy : 1);
    if (group != nullptr && !group->isOutdoors()) draw.indoorColour = group->waterColour;
}

void addLiquid(std::vector<LiquidDraw>& draws, const PlacedLiquid& placed, const FrameInputs& inputs, const View& view,
               ObjectTable& objects) {
    const streaming::Resident& owner = *placed.owner;
    const store::LiquidSurface& surface = *placed.surface;
    const std::optional<Placement>& placement = placed.identity.placement;
    const glm::dmat4 worldFromSurface = placement ? world::worldFromModel(*placement) : glm::dmat4(1);

    const auto boxOf = [&](const world::Box& bounds) {
        return inputs.relative(placement ? bounds.transformed(worldFromSurface) : bounds);
    };

    const auto isSeen = [&](const auto& patch) { return inputs.isVisible(boxOf(patch.bounds), view); };
    if (std::ranges::none_of(surface.patches, isSeen)) return;

    const streaming::Location vertices = owner.part(surface.vertexPart), indices = owner.part(surface.indexPart);
    LiquidDraw draw{.vertexPage = vertices.page, .indexPage = indices.page};
    for (const store::LiquidSurface::Patch& patch : surface.patches) {
        const EyeBox box = boxOf(patch.bounds);
        if (!inputs.isVisible(box, view)) continue;
        draw.patches.push_back(box);
        const std::uint32_t first = indices.first + patch.indices.first;
        if (draw.commands.empty() || draw.commands.back().firstIndex + draw.commands.back().indexCount != first) {
            draw.commands.push_back({.firstIndex = first, .baseVertex = vertices.first});
        }
        draw.commands.back().indexCount += patch.indices.count;
    }

    const streaming::Resident& liquid = *owner.needs[surface.liquidNeed];
    const streaming::Resident& texture = frameAt(liquid, inputs.sky.gameTime);
    glm::dmat4 fromEye = worldFromSurface;
    fromEye[3] -= glm::dvec4(world::vectorOf(inputs.camera.eye), 0);
    draw.relativeFromSurface = fromEye;
    const formats::LiquidType& type = liquid.as<store::LiquidAsset>()->type;
    draw.kind = type.kind;
    if (inputs.scene.look.hasClientWorld()) followClientRules(draw, type, placed.group, inputs.sky.gameTime);
    draw.texture = texture.part();
    draw.hasTexture = texture.asset->version.content != Fingerprint{};
    draw.id = objects.add([&] {
        DrawnObject described = describeLiquid(placed.identity, surface.mesh, liquid, draw, indices.first);
        described.program = draw.isMolten() ? "molten" : inputs.scene.look.hasClientSky() ? "client water" : "water";
        described.textures = {texture.asset->version};
        return described;
    });
    draw.distanceYards = boxOf(surface.mesh.bounds).distance();
    draws.push_back(std::move(draw));
}

}  // namespace

std::vector<LiquidDraw> liquidDraws(std::span<const PlacedLiquid> liquids, const FrameInputs& inputs, const View& view,
                                    ObjectTable& objects) {
    std::vector<LiquidDraw> draws;
    for (const PlacedLiquid& liquid : liquids) {
        if (showsIn(liquid.visibility, view)) addLiquid(draws, liquid, inputs, view, objects);
    }
    std::ranges::sort(draws, std::less{},
                      [](const LiquidDraw& draw) { return std::pair(-draw.distanceYards, draw.id); });
    return draws;
}

}  // namespace skyproof::frame
