#include "world/building.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "world/building_light.hpp"
#include "world/model.hpp"

namespace skyproof::world {
namespace {

using formats::WmoGroup;
using formats::WmoMaterial;
using formats::WmoRoot;

/// Converts a WMO's blend mode. WMOs and M2s number their modes differently.
Blend blendOfWmo(std::uint32_t mode) {
    using enum Blend;
    constexpr std::array kModes{Opaque, AlphaKey, Alpha, Add, Multiply, Multiply2x, MultiplyAdd};
    return mode < kModes.size() ? kModes[mode] : Alpha;
}

/// Gives each texture one slot in the mesh, on its first use.
class TextureSlots {
public:
    explicit TextureSlots(ObjectMesh& mesh) : mesh_(mesh) {}

    std::uint16_t of(const std::string& name) {
        const auto [slot, isNew] = slots_.emplace(assets::AssetName(name), std::uint16_t(mesh_.textures.size()));
        if (isNew) mesh_.textures.push_back({slot->first});
        return slot->second;
    }

private:
    ObjectMesh& mesh_;
    std::map<assets::AssetName, std::uint16_t> slots_;
};

Material materialOfWmo(const WmoMaterial& stored, Rules rules, TextureSlots& slots) {
    constexpr std::uint32_t kDiffuse = 0, kEnvironment = 3, kEnvironmentMetal = 5, kTwoLayers = 6;
    const Blend blend = blendOfWmo(stored.blend);
    Material material{.blend = blend,
                      .fogged = (stored.flags & WmoMaterial::kUnfogged) == 0,
                      .twoSided = (stored.flags & WmoMaterial::kTwoSided) != 0,
                      .depthWrite = blend <= Blend::AlphaKey};
    const auto addStage = [&](const std::string& texture, Combine combine, formats::Coordinates coordinates) {
        material.stages.push_back({slots.of(texture), combine, coordinates, (stored.flags & WmoMaterial::kClampsU) == 0,
                                   (stored.flags & WmoMaterial::kClampsV) == 0});
    };
    const bool usesAlpha = blend != Blend::Opaque && (stored.shader == kDiffuse || stored.shader > kTwoLayers);
    addStage(stored.textures[0], usesAlpha ? Combine::Mod : Combine::Opaque, formats::Coordinates::FirstSet);
    const std::string& second = stored.textures[1];
    if (second.empty()) return material;
    const auto mirrored = rules == Rules::Client ? formats::Coordinates::Reflection : formats::Coordinates::SphereMap;
    if (stored.shader == kEnvironment) addStage(second, Combine::Reflect, mirrored);
    if (stored.shader == kEnvironmentMetal) addStage(second, Combine::ReflectMetal, mirrored);
    if (stored.shader == kTwoLayers) addStage(second, Combine::MixLayers, formats::Coordinates::SecondSet);
    return material;
}

LiquidMesh liquidOfGroup(const formats::WmoLiquid& stored, Rules rules) {
    constexpr std::uint32_t kMagma = 19, kSlime = 20;
    const bool flows = stored.type == kMagma || stored.type == kSlime;
    formats::LiquidPatch patch{
        .type = formats::LiquidTypeId(stored.type), .rows = stored.cells.y, .columns = stored.cells.x};
    for (const std::uint8_t flags : stored.cellFlags) patch.wet.push_back(formats::WmoLiquid::isWet(flags));
    for (const auto& [data, height] : stored.vertices) {
        patch.heights.push_back(height);
        patch.depths.push_back(flows ? 255 : data.x);
        if (!flows) continue;
        const glm::vec2 steps(std::int16_t(data.x | data.y << 8), std::int16_t(data.z | data.w << 8));
        patch.texCoords.push_back(steps * formats::kLiquidTexCoordStep);
    }
    LiquidMesh mesh{.type = patch.type};
    appendLiquid(mesh, patch, {stored.corner, {0, kCellYards}, {kCellYards, 0}},
                 rules == Rules::Client ? kClientBuildingMapping : LiquidMapping{});
    return mesh;
}

void appendGroupVertices(const WmoGroup& stored, const std::vector<glm::u8vec4>& colours, ObjectMesh& mesh) {
    for (std::size_t i = 0; i < stored.positions.size(); ++i) {
        ObjectVertex vertex{.position = stored.positions[i], .colour = colours[i]};
        if (!stored.normals.empty()) vertex.normal = packNormal(stored.normals[i]);
        if (!stored.uvs[0].empty()) vertex.uv.fill(stored.uvs[0][i]);
        if (!stored.uvs[1].empty()) vertex.uv[1] = stored.uvs[1][i];
        if (!stored.layerColours.empty()) vertex.layerMix = std::int16_t(stored.layerColours[i].w * 32767 / 255);
        mesh.vertices.push_back(vertex);
    }
}

void reserveFor(std::span<const std::optional<WmoGroup>> groups, ObjectMesh& mesh) {
    std::size_t vertices = 0, indices = 0;
    for (const std::optional<WmoGroup>& group : groups) {
        vertices += group ? group->positions.size() : 0;
        indices += group ? group->indices.size() : 0;
    }
    mesh.vertices.reserve(vertices);
    mesh.indices.reserve(indices);
}

void addGroup(const WmoRoot& root, const WmoGroup& stored, BuildingGroup& group, Building& building, Rules rules,
              TextureSlots& slots) {
    ObjectMesh& mesh = building.mesh;
    group.firstIndex = std::uint32_t(mesh.indices.size());
    group.indexCount = std::uint32_t(stored.indices.size());
    group.baseVertex = std::uint32_t(mesh.vertices.size());
    group.fogs = stored.fogs;
    appendGroupVertices(stored, bakedColours(root, stored, building, group.links, rules), mesh);
    mesh.indices.insert(mesh.indices.end(), stored.indices.begin(), stored.indices.end());
    for (const glm::vec3& position : stored.positions) group.bounds.include(position);

    for (std::size_t i = 0; i < stored.batches.size(); ++i) {
        const formats::WmoBatch& record = stored.batches[i];
        if (record.indexCount == 0) continue;
        WmoMaterial material = root.materials[record.material];
        // The client never alpha-tests a transition batch.
        if (rules == Rules::Client && i < stored.transitionBatches && blendOfWmo(material.blend) == Blend::AlphaKey)
            material.blend = 0;
        BuildingBatch batch{{group.firstIndex + record.firstIndex, record.indexCount, group.baseVertex,
                             materialOfWmo(material, rules, slots)},
                            batchLight(root, stored, i)};
        batch.light.isWindow = rules == Rules::Client && (material.flags & WmoMaterial::kWindow) != 0;
        for (const auto index : std::span(stored.indices).subspan(record.firstIndex, record.indexCount)) {
            batch.bounds.include(stored.positions[index]);
        }
        group.batches.push_back(std::move(batch));
    }
    if (LiquidMesh liquid = stored.liquid ? liquidOfGroup(*stored.liquid, rules) : LiquidMesh();
        !liquid.indices.empty()) {
        building.bounds.include(liquid.bounds);
        group.liquid = std::move(liquid);
        if (stored.liquid->material < root.materials.size())
            group.waterColour = Colour(root.materials[stored.liquid->material].waterColour) / 255.F;
    }
    building.bounds.include(group.bounds);
}

}  // namespace

std::vector<std::uint32_t> Building::doodadsShown(std::size_t set) const {
    const auto inSet = [&](std::size_t which, std::uint32_t doodad) {
        return which < doodadSets.size() && doodad - doodadSets[which].first < doodadSets[which].count;
    };
    std::vector<std::uint32_t> shown;
    for (std::uint32_t i = 0; i < doodads.size(); ++i) {
        const bool drawable = !doodads[i].groups.empty() && !doodadModels[doodads[i].model].empty();
        if (drawable && (inSet(0, i) || inSet(set, i))) shown.push_back(i);
    }
    return shown;
}

std::size_t Building::bytes() const {
    std::size_t total = sizeof(Building) + mesh.bytes() + doodads.size() * sizeof(BuildingDoodad);
    for (const BuildingGroup& group : groups) {
        total += sizeof(group) + group.batches.size() * sizeof(BuildingBatch);
        if (!group.liquid) continue;
        total += std::span(group.liquid->vertices).size_bytes() + std::span(group.liquid->indices).size_bytes();
    }
    return total;
}

Building makeBuilding(const WmoRoot& root, std::vector<std::optional<WmoGroup>> groups, Rules rules) {
    Building building{.lacksGroups = std::ranges::any_of(groups, std::logical_not{}),
                      .fogs = root.fogs,
                      .doodadSets = root.doodadSets};
    // Some files hold a comment here instead of a model's name.
    if (const assets::AssetName skybox = modelName(root.skybox); skybox.key().ends_with(".m2"))
        building.skybox = skybox;
    for (const formats::WmoPortal& portal : root.portals) {
        Portal& added = building.portals.emplace_back(Portal{{}, portal.normal, portal.offset});
        for (int i = 0; i < portal.cornerCount; ++i)
            added.corners.push_back(root.portalCorners[portal.firstCorner + i]);
    }
    for (const std::string& model : root.doodadModels) building.doodadModels.push_back(modelName(model));
    for (const formats::WmoDoodad& doodad : root.doodads) building.doodads.push_back({doodad});
    // Lighting one group needs the flags of its neighbours.
    for (std::size_t i = 0; i < groups.size(); ++i) {
        building.groups.push_back({.flags = groups[i] ? groups[i]->flags : root.groupFlags[i]});
    }

    reserveFor(groups, building.mesh);
    TextureSlots slots(building.mesh);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (!groups[i] || groups[i]->name == "antiportal") continue;
        const WmoGroup stored = std::move(*groups[i]);
        BuildingGroup& group = building.groups[i];
        group.links = stored.links;
        addGroup(root, stored, group, building, rules, slots);
        for (const std::uint16_t doodad : stored.doodads) {
            building.doodads[doodad].groups.push_back(std::uint16_t(i));
            building.doodads[doodad].outdoors |= group.isOutdoors();
        }
    }
    return building;
}

std::optional<Building> loadBuilding(assets::Loader& loader, const assets::AssetName& name, Rules rules) {
    const std::optional<WmoRoot> root = loader.parse(name, formats::parseWmoRoot);
    if (!root) return {};

    std::vector<std::optional<WmoGroup>> groups(root->groupFlags.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups[i] = loader.parse(name.withEnding(fmt::format("_{:03}.wmo", i)),
                                 [&](const formats::Reader& file) { return formats::parseWmoGroup(file, *root); });
    }

    Building building = makeBuilding(*root, std::move(groups), rules);
    building.name = name;
    building.content = loader.content();
    return building;
}

Placement placementOf(const BuildingDoodad& doodad, const Placement& building) {
    const glm::dvec4& q = building.rotation;
    const glm::dquat outer(q.w, q.x, q.y, q.z), both = outer * glm::dquat(doodad.rotation);
    return {building.position + outer * glm::dvec3(doodad.position) * building.scale,
            {both.x, both.y, both.z, both.w},
            building.scale * doodad.scale};
}

}  // namespace skyproof::world
