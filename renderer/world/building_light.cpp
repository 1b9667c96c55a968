#include "world/building_light.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "world/interior.hpp"
#include "world/ray.hpp"

namespace skyproof::world {
namespace {

using formats::WmoGroup;
using formats::WmoRoot;

constexpr float kNeutralBakedLight = 127;

Colour colourOfBytes(const glm::u8vec4& bytes) {
    return Colour(bytes) / 255.F;
}

float distanceToEdge(const glm::vec3& point, const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 edge = to - from;
    const float along = edge == glm::vec3(0) ? 0 : glm::dot(point - from, edge) / glm::dot(edge, edge);
    return glm::distance(point, from + edge * std::clamp(along, 0.F, 1.F));
}

/// The distance from a point to a portal. It is 0 directly behind the opening, as seen from the link's own group.
float distanceToPortal(const glm::vec3& point, const Portal& portal, const formats::WmoPortalLink& link) {
    float nearest = std::numeric_limits<float>::infinity();
    bool leftOfAnEdge = false, rightOfAnEdge = false;
    for (std::size_t i = 0; i < portal.corners.size(); ++i) {
        const glm::vec3 &from = portal.corners[i], &to = portal.corners[(i + 1) % portal.corners.size()];
        nearest = std::min(nearest, distanceToEdge(point, from, to));
        const float side = glm::dot(glm::cross(to - from, point - from), portal.normal);
        leftOfAnEdge |= side > 0;
        rightOfAnEdge |= side < 0;
    }
    const bool facesOpening = leftOfAnEdge != rightOfAnEdge;
    return facesOpening ? std::max(0.F, float(link.side) * portal.signedDistance(point)) : nearest;
}

/// How much daylight reaches a point through the group's doors, from 0 to 1.
float daylightShare(const glm::vec3& point, const Building& building,
                    const std::vector<formats::WmoPortalLink>& links) {
    constexpr float kLossPerYard = 0.15F;
    float share = 0;
    for (const formats::WmoPortalLink& link : links) {
        const float yards = distanceToPortal(point, building.portals[link.portal], link);
        if (building.groups[link.farGroup].isOutdoors()) {
            share += std::max(0.F, 1 - kLossPerYard * yards);
        } else if (yards < 1) {
            return 0;
        }
    }
    return std::min(share, 1.F);
}

/// Halves a stored vertex colour. Except in transition batches, the stored alpha is extra brightness.
glm::u8vec4 fixedColour(const glm::u8vec4& stored, bool inTransition) {
    const glm::ivec3 rgb(stored);
    if (inTransition) return {rgb / 2, stored.w};
    return {glm::min((rgb + rgb * int(stored.w) / 64) / 2, 255), 255};
}

/// Splits a colour, given in bytes, into an ambient light that is not too bright and a direct one that is not too dim.
RoomLight splitRoomLight(const glm::vec3& bytes, float dimmestDirect) {
    constexpr float kBrightestAmbient = 96;
    const float brightest = std::max({1.F, bytes.x, bytes.y, bytes.z});
    const Colour colour = bytes / 255.F;
    return {colour * std::min(1.F, kBrightestAmbient / brightest), colour * std::max(1.F, dimmestDirect / brightest)};
}

}  // namespace

std::vector<glm::u8vec4> bakedColours(const WmoRoot& root, const WmoGroup& group, const Building& building,
                                      const std::vector<formats::WmoPortalLink>& links, Rules rules) {
    const bool fadesAtPortals = rules == Rules::Client || (root.flags & WmoRoot::kSkipsPortalFading) == 0;
    std::vector<glm::u8vec4> colours = group.colours;
    if (colours.empty()) {
        const bool unified = (root.flags & WmoRoot::kUnifiedLighting) != 0;
        colours.assign(group.positions.size(), {glm::vec3(unified ? 0 : kNeutralBakedLight), 255});
        return colours;
    }
    const std::size_t transitionEnd =
        group.transitionBatches == 0 ? 0 : group.batches[group.transitionBatches - 1U].lastVertex + 1U;
    for (std::size_t i = 0; i < colours.size(); ++i) {
        const bool inTransition = i < transitionEnd;
        if ((root.flags & WmoRoot::kSkipsColourFix) == 0) colours[i] = fixedColour(colours[i], inTransition);
        if (!inTransition || !fadesAtPortals) continue;
        const float share = daylightShare(group.positions[i], building, links);
        colours[i] = {glm::mix(glm::vec3(colours[i]), glm::vec3(kNeutralBakedLight), share) + 0.5F, 255 * share + 0.5F};
    }
    return colours;
}

BatchLight batchLight(const WmoRoot& root, const WmoGroup& group, std::size_t batch) {
    using Place = BatchLight::Place;
    using Sun = BatchLight::Sun;
    const formats::WmoMaterial& material = root.materials[group.batches[batch].material];
    const bool unlit = (material.flags & formats::WmoMaterial::kUnlit) != 0;
    const bool glows = (material.flags & formats::WmoMaterial::kGlowsAtNight) != 0;
    const Colour glow = glows ? colourOfBytes(material.glow) / 2.F : Colour(0);

    BatchLight light;
    if ((root.flags & WmoRoot::kUnifiedLighting) != 0) {
        const bool outdoors = (group.flags & (WmoGroup::kExterior | WmoGroup::kLitAsExterior)) != 0;
        light = {outdoors ? Place::Outdoors : Place::Indoors, unlit ? Sun::Ignored : Sun::Adds,
                 colourOfBytes(root.ambient) / 2.F, glow, unlit ? Colour(0) : glow};
    } else if (group.colours.empty()) {
        return {.sun = unlit ? Sun::Ignored : Sun::Multiplies, .outdoorGlow = unlit ? Colour(0) : glow};
    } else {
        const bool indoors = batch < std::size_t(group.transitionBatches) + group.interiorBatches;
        light = {.place = indoors ? Place::Indoors : Place::Outdoors, .outdoorGlow = glow};
    }
    if (batch < group.transitionBatches) light.place = Place::ByVertexAlpha;
    return light;
}

RoomLight roomLightOf(const BuildingDoodad& doodad) {
    return splitRoomLight(doodad.colour, 112);
}

std::optional<RoomLight> floorLightAt(const Building& building, const glm::vec3& point) {
    const std::optional holder = groupHolding(building, point);
    if (!holder || building.groups[*holder].isOutdoors()) return {};
    const ObjectMesh& mesh = building.mesh;
    Ray down{point, {0, 0, -1}, std::numeric_limits<double>::infinity()};
    glm::vec3 halved(kNeutralBakedLight);
    for (const BuildingBatch& batch : building.groups[*holder].batches) {
        if (!down.reaches(batch.bounds)) continue;
        for (std::uint32_t first = batch.firstIndex; first + 2 < batch.firstIndex + batch.indexCount; first += 3) {
            const auto [a, b, c] = mesh.triangle(first, batch.baseVertex);
            down.met = false;
            down.trace(a, b, c);
            if (!down.met) continue;
            halved = 255.F * batch.light.indoorAmbient;
            for (std::uint32_t i = first; i < first + 3; ++i)
                halved += glm::vec3(mesh.vertices[batch.baseVertex + mesh.indices[i]].colour) / 3.F;
        }
    }
    return splitRoomLight(glm::min(2.F * halved, 255.F), 168);
}

}  // namespace skyproof::world
