#include "changes/framing.hpp"

#include <algorithm>

#include "files/text.hpp"
#include "query/state.hpp"
#include "run/console.hpp"
#include "world/coordinates.hpp"

namespace skyproof::changes {
namespace {

constexpr Size kViewSize{960, 540};
constexpr Degrees kUsualFov{50}, kWidestFov{95};
constexpr double kLeastRadiusYards = 0.4;

struct Attempt {
    /// A group's radius is at most this many times that of its smallest member.
    double spread;
    std::array<double, 4> pitches;
};

constexpr std::array<Attempt, kFramingAttempts> kAttempts{{{7, {-30, -50, -12, -80}},
                                                           {4, {-15, -40, -70, 0}},
                                                           {2, {-45, -5, -85, 25}},
                                                           {4, {-35, -60, -10, -85}},
                                                           {2, {-25, -85, 0, 40}}}};

double radiusOf(const world::Box& box) {
    return std::max(glm::length(box.size()) / 2, kLeastRadiusYards);
}

bool looksAtSky(const Change& change) {
    return change.kind == Kind::Light || change.layer == Layer::Skybox;
}

/// The pitches to try, in order. Paint and water show best from above, and the shape of the ground from the side.
std::array<double, 4> pitchesFor(const Change& change, int attempt) {
    if (looksAtSky(change)) return {5, -5, -15, -40};
    if (change.kind == Kind::Paint || change.layer == Layer::Liquids) return {-55, -75, -35, -88};
    return kAttempts[attempt].pitches;
}

LayerSet layersToHide(const Change& change, int attempt) {
    if (change.isWholeTile()) return {Layer::Doodads};
    if (attempt < kFramingAttempts - 2 || looksAtSky(change)) return {};
    LayerSet hidden{Layer::Fog};
    for (const Layer layer : {Layer::Liquids, Layer::Doodads, Layer::Buildings, Layer::Terrain}) {
        // A building's doodads and liquids are drawn only with the building.
        const bool isNeeded = layer == change.layer ||
                              (layer == Layer::Doodads && change.layer == Layer::Buildings && change.followsSite) ||
                              (layer == Layer::Buildings && change.followsSite && change.layer != Layer::Terrain);
        if (!isNeeded && (layer != Layer::Terrain || attempt == kFramingAttempts - 1)) hidden.insert(layer);
    }
    return hidden;
}

/// A short view distance loads few tiles, and a long one keeps the change clear of the fog. So it is four times a near
/// change's distance, and only twice a far one's.
Yards viewDistanceFor(Yards change) {
    const double near = std::clamp(4 * change.value, 200.0, 300.0), middling = std::min(3 * change.value, 550.0),
                 far = std::min(2 * change.value, 5000.0);
    return {std::round(std::max({near, middling, far}))};
}

/// Changes that one view should show.
struct Group {
    std::vector<std::size_t> members;
    world::Box bounds;
};

class Framer {
public:
    Framer(const Revisions& revisions, std::span<const Change> changes, int attempt)
        : revisions_(revisions), changes_(changes), attempt_(attempt) {}

    const world::Box& siteOf(std::size_t index) const {
        return changes_[index].sites[std::size_t(attempt_) % changes_[index].sites.size()];
    }

    /// Takes the first pending change, and as many of its nearest neighbours as stay large enough in one view with it.
    Group takeGroup(std::vector<std::size_t>& pending) const {
        const std::size_t seed = pending.front();
        const auto distanceOf = [&](std::size_t index) {
            return glm::distance(siteOf(index).centre(), siteOf(seed).centre());
        };
        std::vector<std::size_t> neighbours;
        std::ranges::copy_if(pending, std::back_inserter(neighbours), [&](std::size_t index) {
            return index != seed && canShare(changes_[seed], changes_[index]);
        });
        std::ranges::stable_sort(neighbours, {}, distanceOf);

        Group group{{seed}, siteOf(seed)};
        double smallest = radiusOf(group.bounds);
        // Two tiles a side are as many as memory should hold.
        const double largest = changes_[seed].isWholeTile() ? 1.5 * world::kTileYards : std::max(smallest, 90.0);
        for (const std::size_t index : neighbours) {
            world::Box grown = group.bounds;
            grown.include(siteOf(index));
            const double least = std::min(smallest, radiusOf(siteOf(index)));
            if (radiusOf(grown) > std::min(kAttempts[attempt_].spread * least, largest)) continue;
            group.members.push_back(index);
            group.bounds = grown;
            smallest = least;
        }
        std::erase_if(pending, [&](std::size_t index) { return std::ranges::count(group.members, index) > 0; });
        return group;
    }

    Framing frame(const Group& group) const {
        const Change& first = changes_[group.members.front()];
        Framing framing{.map = first.map,
                        .conditions = first.conditions,
                        .hidden = layersToHide(first, attempt_),
                        .plainLight = attempt_ == kFramingAttempts - 1 && !looksAtSky(first),
                        .changes = group.members};
        if (first.isWholeTile()) {
            const glm::dvec3 size = group.bounds.size();
            framing.camera = {world::pointAt(group.bounds.centre() + glm::dvec3(0, 0, 2000)),
                              {{0}, {-90}},
                              kViewSize,
                              Yards{std::round(1.3 * std::max(size.x, size.y * 9 / 16))}};
            // This reaches just past the group's edge, so that the tiles beside it are drawn too.
            framing.viewDistance = {std::round(std::max(size.x, size.y) / 2 + 10)};
        } else {
            framing.camera = bestCamera(group, framing.hidden);
            const double yards = glm::length(world::pointAt(group.bounds.centre()) - framing.camera.eye);
            framing.viewDistance = looksAtSky(first) ? Yards{600} : viewDistanceFor(Yards{yards});
        }
        const auto hundredths = [](double value) { return files::roundedTo(2, value); };
        const auto [eye, pose] = std::pair(framing.camera.eye, framing.camera.pose);
        framing.camera.eye = {hundredths(eye.x), hundredths(eye.y), hundredths(eye.z)};
        framing.camera.pose = {
            {hundredths(pose.yaw.value)}, {hundredths(pose.pitch.value)}, {hundredths(pose.fov.value)}};
        return framing;
    }

private:
    bool canShare(const Change& a, const Change& b) const {
        return a.map == b.map && a.conditions == b.conditions && a.isWholeTile() == b.isWholeTile() &&
               layersToHide(a, attempt_) == layersToHide(b, attempt_) && !looksAtSky(a) && !looksAtSky(b);
    }

    /// Casts rays outwards from a change, in the revision that has it, to find how far the view is clear.
    struct Sightline {
        const World& world;
        Scene scene;
        WorldPoint from;
        const Change& change;
        const world::Box& site;
        bool fromOutside;  ///< A part of a building may face out, as a roof does, or in, as a room does.

        double clearYards(const glm::dvec3& direction, double yards) const {
            Scene within = scene;
            within.quality.viewDistance = {yards};
            for (const Hit& hit : world.castRay(within, from, direction)) {
                // A building's own walls do hide what changed inside it, but a doodad at the site is what is looked at.
                const bool isAtSite =
                    site.distanceTo(world::vectorOf(from + glm::normalize(direction) * hit.distance.value)) < 0.1;
                const bool isItself = change.followsSite ? isAtSite && (hit.layer == Layer::Doodads ||
                                                                        (hit.layer == Layer::Buildings && fromOutside))
                                                         : world::modelName(hit.asset) == change.subject.file;
                if (!isItself && (hit.layer != change.layer || hit.layer != Layer::Liquids)) return hit.distance.value;
            }
            return yards;
        }
    };

    Sightline sightlineTo(std::size_t index, LayerSet hidden) const {
        const Change& change = changes_[index];
        const World& world = change.kind == Kind::Gone ? revisions_.before() : revisions_.after();
        const Scene scene{.map = world.findMap(change.map), .hidden = hidden, .allowsDamage = true};
        // Start from the part that is above the ground, unless all of it is below, as in a cave.
        WorldPoint from = world::pointAt(siteOf(index).centre());
        const std::optional ground = world.groundHeightIn(scene, from);
        if (ground && (ground->value < siteOf(index).max.z + 0.5 || change.layer == Layer::Terrain))
            from.z = std::max(from.z, ground->value + 0.3);
        return {world, scene, from, change, siteOf(index), attempt_ % 2 == 1};
    }

    Camera bestCamera(const Group& group, LayerSet hidden) const {
        constexpr std::size_t kMostSightlines = 5;
        constexpr int kBearings = 8;
        std::vector<Sightline> sightlines;
        for (std::size_t i = 0, count = std::min(group.members.size(), kMostSightlines); i < count; ++i)
            sightlines.push_back(sightlineTo(group.members[i * group.members.size() / count], hidden));
        const bool isAlone = sightlines.size() == 1;
        const WorldPoint centre = isAlone ? sightlines.front().from : world::pointAt(group.bounds.centre());
        // The margin shows some of the surroundings, which tell a reviewer where this is.
        const double radius = radiusOf(group.bounds) + glm::length(centre - world::pointAt(group.bounds.centre()));
        const double wanted = (isAlone && attempt_ == 0 ? 1.6 : 1.1) * radius / std::tan(radians(kUsualFov) / 2);

        std::pair<double, Camera> best{-1, {}};
        for (const double pitch : pitchesFor(sightlines.front().change, attempt_)) {
            for (int n = 0; n < kBearings && best.first < 1; ++n) {
                Pose pose{{std::fmod(135 + 157.5 * attempt_ + 135.0 * n, 360)}, {pitch}, kUsualFov};
                double yards = wanted, score = 0;
                if (isAlone) {
                    // In a tight place, such as a room, the eye comes closer and the view gets wider.
                    const double clear = sightlines.front().clearYards(-pose.forward(), wanted + 1);
                    yards = std::clamp(clear - std::min(1.0, clear / 4), 0.3, wanted);
                    pose.fov = std::clamp(degreesFromRadians(2 * std::atan(radius / yards)), kUsualFov, kWidestFov);
                    score = yards / wanted;
                } else {
                    const auto isClear = [&](const Sightline& line) {
                        const glm::dvec3 toEye = (centre + -pose.forward() * yards) - line.from;
                        return line.clearYards(toEye, glm::length(toEye)) >= glm::length(toEye);
                    };
                    score = double(std::ranges::count_if(sightlines, isClear)) / double(sightlines.size());
                }
                if (score > best.first) best = {score, {centre + -pose.forward() * yards, pose, kViewSize}};
            }
        }
        return best.second;
    }

    const Revisions& revisions_;
    std::span<const Change> changes_;
    int attempt_;
};

}  // namespace

std::vector<Framing> frameChanges(const Revisions& revisions, std::span<const Change> changes,
                                  std::vector<std::size_t> pending, int attempt, std::size_t most) {
    constexpr std::size_t kRayCacheBytes = std::size_t{128} << 20;  // Holds the models of the tiles that rays cross.
    const Framer framer(revisions, changes, attempt);
    const auto sizeOf = [&](std::size_t index) {
        return looksAtSky(changes[index]) ? HUGE_VAL : radiusOf(framer.siteOf(index));
    };
    std::ranges::stable_sort(pending, std::greater{}, sizeOf);
    std::vector<Group> groups;
    while (!pending.empty() && groups.size() < most) groups.push_back(framer.takeGroup(pending));

    // Views of one tile come together, so that it is loaded once.
    std::ranges::stable_sort(groups, {}, [&](const Group& group) {
        const Change& first = changes[group.members.front()];
        return std::tuple(first.map, layersToHide(first, attempt),
                          world::tileOf(world::pointAt(group.bounds.centre())));
    });
    for (const World* world : {&revisions.before(), &revisions.after()})
        world->state().store.setAllowance(kRayCacheBytes);
    std::vector<Framing> framings;
    for (const Group& group : groups) {
        run::showProgress(fmt::format("Aiming view {} of {}", framings.size() + 1, groups.size()));
        framings.push_back(framer.frame(group));
    }
    return framings;
}

}  // namespace skyproof::changes
