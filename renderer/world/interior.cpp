#include "world/interior.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

namespace skyproof::world {
namespace {

using formats::WmoGroup;

/// An eye this near a wall or a door may see past it, since the picture's near plane cuts into it.
constexpr float kEyeRadiusYards = 1;

struct SurfaceBelow {
    float height = -std::numeric_limits<float>::infinity();
    bool facesUp = false;
};

SurfaceBelow highestBelow(const ObjectMesh& mesh, const BuildingGroup& group, const glm::vec3& point) {
    SurfaceBelow highest;
    for (std::uint32_t i = 0; i < group.indexCount; i += 3) {
        const auto [a, b, c] = mesh.triangle(group.firstIndex + i, group.baseVertex);
        const auto area = [&](const glm::vec3& from, const glm::vec3& to) {
            return (from.x - point.x) * (to.y - point.y) - (from.y - point.y) * (to.x - point.x);
        };
        const glm::vec3 shares(area(b, c), area(c, a), area(a, b));
        const float total = shares.x + shares.y + shares.z;
        if (total == 0 || shares.x * total < 0 || shares.y * total < 0 || shares.z * total < 0) continue;
        const float height = glm::dot(shares, {a.z, b.z, c.z}) / total;
        // Of two coincident faces, the one that faces up is the floor.
        if (height <= point.z && std::pair(height, total > 0) > std::pair(highest.height, highest.facesUp)) {
            highest = {height, total > 0};
        }
    }
    return highest;
}

bool isRoom(const BuildingGroup& group) {
    return (group.flags & WmoGroup::kExterior) == 0;
}

/// The default fog, with the group's own faded in over it from their outer radius to their inner.
std::optional<InteriorFog> fogAt(const Building& building, const BuildingGroup& group, const glm::vec3& point,
                                 formats::WmoFog::Range formats::WmoFog::* kind) {
    if (building.fogs.empty()) return {};
    const auto fogOf = [&](const formats::WmoFog& stored) {
        const formats::WmoFog::Range& range = stored.*kind;
        return InteriorFog{Colour(range.colour) / 255.F, {range.endYards * range.startFraction}, {range.endYards}};
    };
    InteriorFog fog = fogOf(building.fogs.front());
    for (const std::uint8_t index : group.fogs) {
        const formats::WmoFog& local = building.fogs[index];
        const float yards = glm::distance(point, local.centre);
        if (yards >= local.outerRadius) continue;
        const float share =
            yards <= local.innerRadius ? 1 : (local.outerRadius - yards) / (local.outerRadius - local.innerRadius);
        const InteriorFog target = fogOf(local);
        fog = {glm::mix(fog.colour, target.colour, share), fog.start + (target.start - fog.start) * share,
               fog.end + (target.end - fog.end) * share};
    }
    return fog.end > Yards{0} ? std::optional(fog) : std::nullopt;
}

/// A rectangle in clip space. It starts empty.
struct ClipRect {
    glm::vec2 min{std::numeric_limits<float>::infinity()}, max{-std::numeric_limits<float>::infinity()};

    static ClipRect whole() { return {glm::vec2(-1), glm::vec2(1)}; }
    bool empty() const { return min.x > max.x || min.y > max.y; }
    ClipRect within(const ClipRect& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    ClipRect joined(const ClipRect& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }
    friend bool operator==(const ClipRect&, const ClipRect&) = default;
};

ClipRect windowOf(const Portal& portal, const glm::mat4& clipFromBuilding) {
    ClipRect window;
    std::size_t behind = 0;
    for (const glm::vec3& corner : portal.corners) {
        const glm::vec4 clip = clipFromBuilding * glm::vec4(corner, 1);
        if (clip.w > 1e-3F) {
            window = window.joined({glm::vec2(clip) / clip.w, glm::vec2(clip) / clip.w});
        } else {
            ++behind;
        }
    }
    return behind > 0 && behind < portal.corners.size() ? ClipRect::whole() : window;
}

/// The groups that an eye may see without looking through a portal.
std::vector<bool> groupsInPlainSight(const Building& building, const glm::vec3& eye) {
    Box shell;
    for (const BuildingGroup& group : building.groups) {
        if (!isRoom(group)) shell.include(group.bounds);
    }
    const std::optional<std::size_t> holder = groupHolding(building, eye);
    const bool indoors = holder && !building.groups[*holder].isOutdoors();
    std::vector<bool> plain;
    for (const BuildingGroup& group : building.groups) {
        // Nothing but terrain covers a cave or a cellar, and nothing at all covers a dungeon.
        const bool covered = !shell.empty() && shell.distanceTo(group.bounds.min) < kEyeRadiusYards &&
                             shell.distanceTo(group.bounds.max) < kEyeRadiusYards;
        plain.push_back(group.isOutdoors() || (group.flags & WmoGroup::kAlwaysDrawn) != 0 || group.links.empty() ||
                        group.bounds.distanceTo(eye) < kEyeRadiusYards || (!indoors && !covered));
    }
    return plain;
}

}  // namespace

std::optional<std::size_t> groupHolding(const Building& building, const glm::vec3& point) {
    constexpr float kRoomsWinWithinYards = 0.05F;
    const auto holds = [&](const BuildingGroup& group) { return group.bounds.contains(point); };
    std::optional<std::size_t> holder;
    SurfaceBelow highest;
    for (std::size_t i = 0; i < building.groups.size(); ++i) {
        if (!holds(building.groups[i])) continue;
        SurfaceBelow surface = highestBelow(building.mesh, building.groups[i], point);
        if (isRoom(building.groups[i])) surface.height += kRoomsWinWithinYards;
        if (surface.height <= highest.height) continue;
        highest = surface;
        holder = i;
    }
    return highest.facesUp ? holder : std::nullopt;
}

std::optional<Interior> interiorAt(const Building& building, const glm::vec3& point) {
    const std::optional<std::size_t> holder = groupHolding(building, point);
    if (!holder || !isRoom(building.groups[*holder])) return {};
    const BuildingGroup& group = building.groups[*holder];
    const auto showsSkybox = [&](std::size_t i) { return (building.groups[i].flags & WmoGroup::kShowsSkybox) != 0; };
    const bool hasSkybox =
        showsSkybox(*holder) || std::ranges::any_of(group.links, showsSkybox, &formats::WmoPortalLink::farGroup);
    Interior interior{.skybox = hasSkybox ? building.skybox : assets::AssetName()};
    if (!group.isOutdoors()) {
        interior.fog = fogAt(building, group, point, &formats::WmoFog::air);
        interior.underWaterFog = fogAt(building, group, point, &formats::WmoFog::underWater);
    }
    return interior;
}

std::vector<bool> groupsInSight(const Building& building, const glm::vec3& eye, const glm::mat4& clipFromBuilding) {
    std::vector<bool> inSight = groupsInPlainSight(building, eye);
    // An absent group leaves a hole where its walls were.
    if (building.lacksGroups) inSight.assign(inSight.size(), true);

    // Each group keeps the rectangle around all the portals onto it. Rectangles only grow, so cycles of rooms converge.
    std::vector<ClipRect> windows(inSight.size());
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < inSight.size(); ++i) {
        if (!inSight[i]) continue;
        windows[i] = ClipRect::whole();
        pending.push_back(i);
    }
    while (!pending.empty()) {
        const std::size_t near = pending.back();
        pending.pop_back();
        for (const formats::WmoPortalLink& link : building.groups[near].links) {
            const Portal& portal = building.portals[link.portal];
            if (float(link.side) * portal.signedDistance(eye) < -kEyeRadiusYards) continue;
            const ClipRect through = windowOf(portal, clipFromBuilding).within(windows[near]);
            ClipRect& far = windows[link.farGroup];
            if (through.empty() || far.joined(through) == far) continue;
            far = far.joined(through);
            inSight[link.farGroup] = true;
            pending.push_back(link.farGroup);
        }
    }
    return inSight;
}

void traceLiquid(Ray& ray, const BuildingGroup& group) {
    if (!group.liquid || !ray.reaches(group.liquid->bounds)) return;
    ray.trace(group.liquid->indices, [&](std::uint32_t index) { return group.liquid->vertices[index].position; });
}

}  // namespace skyproof::world
