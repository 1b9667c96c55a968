#include "sweep/eye_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include <fmt/core.h>

#include "sweep/alignment.hpp"
#include "sweep/angles.hpp"
#include "sweep/landmarks.hpp"
#include "world/coordinates.hpp"

namespace skyproof::sweep {
namespace {

/// The client's camera looks at a pivot this far above a human's feet. It starts 5.55 yards from the pivot, and zooms
/// from 0 to 15 unless the player allows more. A search from one of these eyes reaches those between them.
constexpr double kPivotYards = 1.9;
constexpr std::array kZoomYards{5.55, 13.0, 0.0, 22.0, 32.0, 44.0};

/// This many of the starting eyes are tried a second time, without doodads, before the rest.
constexpr std::size_t kLikelyEyes = 3;

/// Ends any climb that goes on gaining a little. A right camera takes about four steps.
constexpr int kLongestClimb = 6;
/// An approach ends with a step that multiplies the support by less than this.
constexpr double kLeastGain = 1.1;
/// A camera that has been approached is this close. It has settled when a step is shorter than `kSettledStep`.
constexpr Uncertainty kApproached{{2}, {1}}, kSettledStep{{0.05}, {0.03}};

/// In trials, wrong cameras settled with a support under 0.05, and right ones with over 0.2. A small or bare picture
/// has so few patches that it can reach that by chance, so enough of them must agree too.
constexpr double kPlausibleSupport = 0.1;
constexpr std::size_t kPlausiblePatches = 30;
/// A camera with less support than this is not worth drawing in more detail.
constexpr double kPromisingSupport = 0.04;
/// Two eyes are the same within this distance, and another eye with this share of the best one's support is its rival.
constexpr Yards kSameEye{1};
constexpr double kRivalShare = 0.7;
/// A camera is doubted if its standard error is more than this.
constexpr Uncertainty kLargestError{{0.5}, {0.5}};

Yards yardsBetween(const WorldPoint& a, const WorldPoint& b) {
    return {glm::length(a - b)};
}

WorldPoint nearestWithin(const EyeBounds& bounds, const WorldPoint& eye) {
    const Yards away = yardsBetween(eye, bounds.centre);
    return away <= bounds.reach ? eye : bounds.centre + (eye - bounds.centre) * (bounds.reach / away);
}

bool isWithin(Uncertainty amount, Uncertainty limit) {
    return amount.eye <= limit.eye && amount.angle <= limit.angle;
}

/// The camera, doubted if `evidence` leaves it too free.
FoundEye foundWith(const Camera& camera, Uncertainty error, std::string_view evidence) {
    if (isWithin(error, kLargestError)) return {camera.eye, camera.pose};
    return {camera.eye, camera.pose,
            fmt::format("{} fix the camera only to about {:.1f} yards and {:.1f} degrees; that takes both near and far "
                        "ones, spread over the picture",
                        evidence, error.eye.value, error.angle.value)};
}

class ScreenshotSearch {
public:
    ScreenshotSearch(const compare::StructureMatcher& matcher, const EyeBounds& bounds, const Draw& draw)
        : matcher_(matcher), roaming_{bounds.centre, bounds.reach + kLongestStep.eye}, draw_(draw) {}

    /// Searches from an eye, at which the screenshot may have been taken in any of these poses.
    void tryFrom(WorldPoint eye, std::span<const Pose> poses) {
        // The ground's textures repeat once a cell, so an eye that is a few cells from the right one is plausible too.
        // Each new best must therefore beat its four neighbours.
        bool isNewBest = follow(eye, poses);
        for (int i = 0; i < kLongestClimb && isNewBest; ++i) {
            const Camera best = plausible_.front().camera;
            isNewBest = false;
            for (const glm::dvec3 way : {glm::dvec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}})
                isNewBest |= follow(best.eye + way * world::kCellYards, {&best.pose, 1});
        }
    }

    bool hasPlausibleEye() const { return !plausible_.empty(); }
    bool hasClearBest() const { return hasPlausibleEye() && !hasRival(); }

    FoundEye result() const {
        if (plausible_.empty()) {
            return {nearestMiss_->camera.eye, nearestMiss_->camera.pose,
                    "no position is clearly the screenshot's; check the position and the pose, search further, or give "
                    "landmarks"};
        }
        const Alignment& best = plausible_.front();
        FoundEye found = foundWith(best.camera, best.error, "the things that match the screenshot");
        if (found.doubt.empty() && hasRival()) {
            const WorldPoint& eye = plausible_[1].camera.eye;
            found.doubt =
                fmt::format("the best position is not clearly better than {:.2f},{:.2f},{:.2f}", eye.x, eye.y, eye.z);
        }
        return found;
    }

private:
    bool hasRival() const {
        return plausible_.size() > 1 && plausible_[1].support > plausible_[0].support * kRivalShare;
    }

    bool isKnown(const WorldPoint& eye) const {
        return std::ranges::any_of(plausible_, [&](const Alignment& known) {
            return yardsBetween(eye, known.camera.eye) < kSameEye + known.error.eye;
        });
    }

    /// Takes one step from each pose, and follows the most promising to its end. Returns whether that is a new best.
    bool follow(WorldPoint eye, std::span<const Pose> poses) {
        std::vector<Alignment> firstSteps;
        for (const Pose& pose : poses) firstSteps.push_back(step({eye, pose}, kApproachSamples, kLongestStep));
        const Alignment approached = approach(std::ranges::max(firstSteps, {}, &Alignment::support));
        if (!nearestMiss_ || approached.support > nearestMiss_->support) nearestMiss_ = approached;
        if (approached.support < kPromisingSupport || isKnown(approached.camera.eye)) return false;
        const Alignment settled = settle(approached);
        if (settled.support < kPlausibleSupport || settled.agreeing < kPlausiblePatches || isKnown(settled.camera.eye))
            return false;
        const auto place = std::ranges::upper_bound(plausible_, settled.support, std::greater{}, &Alignment::support);
        const bool isBest = place == plausible_.begin();
        plausible_.insert(place, settled);
        return isBest;
    }

    /// Draws from a camera, and lets the patches of that picture move it.
    Alignment step(const Camera& from, double samples, Uncertainty reach) const {
        const int level = matcher_.levelWith(samples);
        const Camera camera = cameraForLevel(matcher_, level, nearestWithin(roaming_, from.eye), from.pose);
        return PatchMatches(matcher_, level, draw_(camera, {.depth = true}), camera, reach).bestCamera();
    }

    /// Far patches match first. They bring the eye closer, from where nearer ones match too.
    Alignment approach(Alignment reached) const {
        for (int i = 0; i < kLongestClimb && !isKnown(reached.camera.eye); ++i) {
            const Alignment next = step(reached.camera, kApproachSamples, kLongestStep);
            if (next.support <= reached.support * kLeastGain)
                return std::ranges::max(reached, next, {}, &Alignment::support);
            reached = next;
        }
        return reached;
    }

    Alignment settle(Alignment reached) const {
        for (int i = 0; i < kLongestClimb; ++i) {
            const Camera from = reached.camera;
            reached = step(from, kSettleSamples, kApproached);
            const Uncertainty moved{yardsBetween(from.eye, reached.camera.eye), apart(from.pose, reached.camera.pose)};
            if (isWithin(moved, kSettledStep) || reached.support < kPromisingSupport) break;
        }
        return reached;
    }

    const compare::StructureMatcher& matcher_;
    EyeBounds roaming_;  ///< Wider than the bounds, so that an eye just outside them is found and can be reported.
    const Draw& draw_;
    std::optional<Alignment> nearestMiss_;
    std::vector<Alignment> plausible_;  ///< Distinct eyes, the best first.
};

FoundEye eyeOfLandmarks(const compare::ReferenceScorer& scorer, std::span<const WorldPoint> eyes, const Pose& start) {
    const auto [camera, error] = cameraFromLandmarks(scorer, eyes, start);
    return foundWith(camera, error, "the landmarks");
}

FoundEye unboundedEye(const compare::ReferenceScorer& scorer, const EyeBounds& bounds, const Pose& likeliest,
                      std::span<const Pose> starts, const Draw& draw) {
    const std::vector<WorldPoint> eyes = startingEyes(bounds, likeliest);
    if (!scorer.structure()) return eyeOfLandmarks(scorer, eyes, likeliest);
    bool withoutDoodads = false;
    const Draw drawing = [&](const Camera& camera, DrawRequest request) {
        request.withoutDoodads = withoutDoodads;
        return draw(camera, request);
    };
    ScreenshotSearch search(*scorer.structure(), bounds, drawing);
    if (scorer.landmarks().size() >= kLandmarksForEye) {
        FoundEye fitted = eyeOfLandmarks(scorer, eyes, likeliest);
        search.tryFrom(fitted.eye, {&fitted.pose, 1});
        if (search.hasPlausibleEye()) return search.result();
        if (fitted.doubt.empty()) return fitted;
    }
    const auto tryEach = [&](std::span<const WorldPoint> some) {
        for (const WorldPoint& eye : some) {
            if (search.hasClearBest()) return;
            // Where all is near, a wrong eye misleads the search for a pose, and the guess is the better start.
            std::vector<Pose> poses{likeliest};
            std::ranges::transform(roughPoses(scorer, eye, starts, drawing), std::back_inserter(poses),
                                   &ScoredPose::pose);
            search.tryFrom(eye, poses);
        }
    };
    const std::span first = std::span(eyes).first(kLikelyEyes);
    tryEach(first);
    // Trees may hide the view from a wrong eye, or be missing from a screenshot that was taken with low settings.
    withoutDoodads = true;
    if (!search.hasPlausibleEye()) tryEach(first);
    withoutDoodads = false;
    tryEach(std::span(eyes).subspan(kLikelyEyes));
    return search.result();
}

}  // namespace

std::vector<WorldPoint> startingEyes(const EyeBounds& bounds, const Pose& pose) {
    const WorldPoint pivot = bounds.centre + glm::dvec3(0, 0, kPivotYards);
    std::vector<WorldPoint> eyes;
    for (const double zoom : kZoomYards) {
        const WorldPoint eye = pivot + pose.forward() * -zoom;
        if (yardsBetween(eye, bounds.centre) <= bounds.reach) eyes.push_back(eye);
    }
    if (eyes.empty()) eyes.push_back(bounds.centre);

    // The rest are half the reach away. The lower eyes come late, as they may be under the ground.
    const std::array<glm::dvec3, 11> rightUpAhead{{{0, 0, 1},
                                                   {2, 1, 0},
                                                   {-2, 1, 0},
                                                   {0, 1, 0},
                                                   {2, -1, 0},
                                                   {-2, -1, 0},
                                                   {0, -1, 0},
                                                   {1, 0, 1},
                                                   {-1, 0, 1},
                                                   {0, 1, 1},
                                                   {0, -1, 1}}};
    const glm::dmat3 axes(pose.right(), pose.up(), pose.forward());
    for (const glm::dvec3& way : rightUpAhead)
        eyes.push_back(bounds.centre + axes * glm::normalize(way) * (bounds.reach.value / 2));
    return eyes;
}

FoundEye searchEye(const compare::ReferenceScorer& scorer, const EyeBounds& bounds, const Pose& likeliest,
                   std::span<const Pose> starts, const Draw& draw) {
    FoundEye found = unboundedEye(scorer, bounds, likeliest, starts, draw);
    const Yards away = yardsBetween(found.eye, bounds.centre);
    if (found.doubt.empty() && away > bounds.reach + kSettledStep.eye) {
        found.doubt = fmt::format(
            "the eye seems to be {:.1f} yards from the position given, which is further than --search-position allows",
            away.value);
    }
    found.eye = nearestWithin(bounds, found.eye);
    return found;
}

}  // namespace skyproof::sweep
