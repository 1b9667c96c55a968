#include "sweep/refine.hpp"

#include <algorithm>
#include <cmath>

#include "compare/parallel.hpp"
#include "sweep/angles.hpp"
#include "sweep/grid.hpp"
#include "sweep/landmarks.hpp"

namespace skyproof::sweep {
namespace {

using compare::Pyramid;

/// How hard a search looks.
struct SearchSettings {
    int finer = 0;               ///< The scan's level, as `PictureSearch::level` counts.
    double stepSamples = 0;      ///< The scan's step in yaw and pitch, in samples.
    double zoomStep = 0;         ///< The scan's step in the field of view, as a ratio.
    std::size_t candidates = 0;  ///< How many local minima of the scan are refined.
    std::size_t starts = 0;      ///< The most starting poses that are scanned around.
};

/// Where little of the reference matches, chance agreements drown it at a coarse level, but not at finer ones.
constexpr SearchSettings kQuick{0, 0.7, 1.06, 24, 24}, kThorough{1, 0.9, 1.04, 48, 2};
/// No wrong pose scores this well, so a quick search that does is not repeated.
constexpr double kConvincingScore = 0.6;
/// How many candidates are drawn again in more detail.
constexpr std::size_t kFinalists = 3;
/// From a wrong eye the right pose seldom leads by much, so more are kept.
constexpr std::size_t kRoughPoses = 6;
/// Bounds the work for a narrow view or a small region, at the price of a shorter reach.
constexpr int kMostScanSteps = 24;
constexpr int kLargestCubeSide = 1024, kLargestPictureSide = 3072;

/// The best few, leaving out any that lies within `spacing` of a better one.
std::vector<ScoredPose> bestDistinct(std::vector<ScoredPose> poses, std::size_t most, Degrees spacing) {
    std::ranges::stable_sort(poses, {}, &ScoredPose::score);
    std::vector<ScoredPose> kept;
    for (const ScoredPose& next : poses) {
        if (kept.size() == most) break;
        const auto crowds = [&](const ScoredPose& better) { return apart(better.pose, next.pose) < spacing; };
        if (std::ranges::none_of(kept, crowds)) kept.push_back(next);
    }
    return kept;
}

class PictureSearch {
public:
    PictureSearch(const compare::ReferenceScorer& scorer, WorldPoint eye, const Draw& draw)
        : scorer_(scorer), matcher_(*scorer.structure()), eye_(eye), draw_(draw) {}

    Refinement from(std::span<const Pose> starts) const {
        const std::vector<Pyramid> cube = drawCube(starts.front());
        std::vector<ScoredPose> finalists = search(cube, starts, kQuick);
        if (finalists.front().score > kConvincingScore) finalists = search(cube, starts, kThorough);
        const Pyramid closest = drawAround(finalists.front().pose, 0);
        return {polish({&closest, 1}, finalists.front().pose, 0, 0.02).pose, finalists};
    }

    std::vector<ScoredPose> roughlyFrom(std::span<const Pose> starts) const {
        return scan(drawCube(starts.front()), starts, kQuick, kRoughPoses);
    }

private:
    /// The best few poses that the cube alone can tell. Each stage looks at fewer than the one before, one level finer.
    std::vector<ScoredPose> scan(std::span<const Pyramid> cube, std::span<const Pose> starts,
                                 const SearchSettings& effort, std::size_t most) const {
        const int coarse = level(effort.finer), middle = level(effort.finer + 1);
        const Degrees spacing = matcher_.sampleAngle(coarse, starts.front().fov);

        std::vector<ScoredPose> poses = latticeAround(starts, effort);
        improveAll(poses, [&](std::size_t i) { return ScoredPose{poses[i].pose, cost(cube, poses[i].pose, coarse)}; });
        poses = bestDistinct(std::move(poses), effort.candidates, spacing * 1.5);
        improveAll(poses, [&](std::size_t i) { return polish(cube, poses[i].pose, middle, 0.2); });
        return bestDistinct(std::move(poses), most, spacing);
    }

    /// Scans, and then draws the best few poses again to tell them apart one level finer.
    std::vector<ScoredPose> search(std::span<const Pyramid> cube, std::span<const Pose> starts,
                                   const SearchSettings& effort) const {
        const int fine = level(effort.finer + 2);
        const Degrees spacing = matcher_.sampleAngle(level(effort.finer), starts.front().fov);
        std::vector<ScoredPose> poses = scan(cube, starts, effort, kFinalists);
        std::vector<Pyramid> pictures;
        pictures.reserve(poses.size());
        for (const ScoredPose& finalist : poses) pictures.push_back(drawAround(finalist.pose, fine));
        improveAll(poses, [&](std::size_t i) { return polish({&pictures[i], 1}, poses[i].pose, fine, 0.1); });
        return bestDistinct(std::move(poses), kFinalists, spacing);
    }

    /// The level `finer` steps finer than the second coarsest. The coarsest helps rank a grid, but fits too many poses.
    int level(int finer) const { return std::max(matcher_.levels() - 2 - finer, 0); }

    double cost(std::span<const Pyramid> pictures, const Pose& pose, int atLevel) const {
        return matcher_.mismatch(pictures, pose, atLevel) + scorer_.landmarkMiss(eye_, pose).value;
    }

    ScoredPose polish(std::span<const Pyramid> pictures, const Pose& start, int atLevel,
                      double precisionSamples) const {
        const Degrees sample = matcher_.sampleAngle(atLevel, start.fov);
        return descend([&](const Pose& pose) { return cost(pictures, pose, atLevel); }, start, sample * 0.7,
                       sample * precisionSamples);
    }

    template <typename Improve>
    static void improveAll(std::vector<ScoredPose>& poses, Improve improve) {
        compare::forEachIndex(poses.size(), [&](std::size_t i) { poses[i] = improve(i); });
    }

    /// The faces overlap a little, so that every direction has pixels on all sides.
    std::vector<Pyramid> drawCube(const Pose& start) const {
        constexpr Degrees kFaceFov{96};
        constexpr double kRoomToZoom = 1.5;
        const double side =
            2 * std::tan(radians(kFaceFov) / 2) * matcher_.focalLengthFor(level(1), start.fov) * kRoomToZoom;
        const int pixels = int(std::clamp<double>(side, 64, kLargestCubeSide));
        std::vector<Pyramid> faces;
        for (const auto& [turn, pitch] : {std::pair{0, 0}, {90, 0}, {-90, 0}, {0, -90}, {0, 90}, {180, 0}}) {
            const Camera camera{eye_, {start.yaw + Degrees{double(turn)}, {double(pitch)}, kFaceFov}, {pixels, pixels}};
            faces.emplace_back(draw_(camera, {}).image, camera, 1);
        }
        return faces;
    }

    /// A pose's picture with just the detail that a level uses, and a margin in which to move.
    Pyramid drawAround(const Pose& pose, int atLevel) const {
        constexpr double kMargin = 1.12;
        const Camera camera = cameraForLevel(matcher_, atLevel, eye_, pose, kMargin);
        return matcher_.prepare(draw_(camera, {}).image, camera, pose.fov);
    }

    /// The fields of view within reach, in even steps of zoom.
    static std::vector<Degrees> fovsAround(Degrees start, double zoomStep) {
        constexpr int kMostZoomSteps = 14;
        std::vector<Degrees> fovs;
        for (int step = -kMostZoomSteps; step <= kMostZoomSteps; ++step) {
            const Degrees fov = zoomed(start, std::pow(zoomStep, step));
            if (std::abs((fov - start).value) > kSearchReach.value) continue;
            fovs.push_back(std::clamp(fov, kNarrowestFov, kWidestFov));
        }
        return fovs;
    }

    std::vector<ScoredPose> latticeAround(std::span<const Pose> starts, const SearchSettings& effort) const {
        std::vector<ScoredPose> lattice;
        std::vector<ScoredPose> inOrder;
        for (const Pose& start : starts) inOrder.push_back({start, 0});
        for (const ScoredPose& centre : bestDistinct(inOrder, effort.starts, kSearchReach * 0.75)) {
            const Pose& start = centre.pose;
            for (const Degrees fov : fovsAround(start.fov, effort.zoomStep)) {
                const Degrees step = matcher_.sampleAngle(level(effort.finer), fov) * effort.stepSamples;
                const int steps = int(std::min<double>(std::ceil(kSearchReach / step), kMostScanSteps));
                for (int up = -steps; up <= steps; ++up) {
                    const Degrees pitch = start.pitch + step * up;
                    if (pitch < -kSteepestPitch || pitch > kSteepestPitch) continue;
                    for (int left = -steps; left <= steps; ++left)
                        lattice.push_back({{start.yaw + step * left, pitch, fov}});
                }
            }
        }
        return lattice;
    }

    const compare::ReferenceScorer& scorer_;
    const compare::StructureMatcher& matcher_;
    WorldPoint eye_;
    const Draw& draw_;
};

}  // namespace

Camera cameraForLevel(const compare::StructureMatcher& matcher, int level, WorldPoint eye, const Pose& pose,
                      double margin) {
    const Degrees fov = std::min(zoomed(pose.fov, margin), kWidestFov);
    const Size shape = matcher.screenshotSize();
    const double height = 2 * std::tan(radians(fov) / 2) * matcher.focalLengthFor(level, pose.fov);
    const double scale =
        std::min(height / shape.height, double(kLargestPictureSide) / std::max(shape.width, shape.height));
    const Size size{int(std::ceil(shape.width * scale)), int(std::ceil(shape.height * scale))};
    return {eye, {pose.yaw, pose.pitch, fov}, size};
}

std::vector<ScoredPose> roughPoses(const compare::ReferenceScorer& scorer, WorldPoint eye, std::span<const Pose> starts,
                                   const Draw& draw) {
    if (scorer.landmarks().empty()) return PictureSearch(scorer, eye, draw).roughlyFrom(starts);
    const Pose fitted = poseFromLandmarks(scorer, eye, starts.front());
    return PictureSearch(scorer, eye, draw).roughlyFrom({&fitted, 1});
}

Refinement refine(const compare::ReferenceScorer& scorer, WorldPoint eye, std::span<const Pose> starts,
                  const Draw& draw) {
    if (scorer.landmarks().empty()) return PictureSearch(scorer, eye, draw).from(starts);
    const Pose fitted = poseFromLandmarks(scorer, eye, starts.front());
    if (scorer.structure()) return PictureSearch(scorer, eye, draw).from({&fitted, 1});
    return {fitted, {{fitted, scorer.landmarkMiss(eye, fitted).value}}};
}

}  // namespace skyproof::sweep
