#include "sweep/refine.hpp"

#include <algorithm>
#include <cmath>

#include "compare/parallel.hpp"
#include "sweep/grid.hpp"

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
/// Bounds the work for a narrow view or a small region, at the price of a shorter reach.
constexpr int kMostScanSteps = 24;
constexpr int kLargestCubeSide = 1024, kLargestPictureSide = 3072;

/// The largest difference in yaw, pitch or half the field of view.
Degrees apart(const Pose& a, const Pose& b) {
    return {std::max({std::abs(std::remainder((a.yaw - b.yaw).value, 360)), std::abs((a.pitch - b.pitch).value),
                      std::abs((a.fov - b.fov).value) / 2})};
}

Degrees zoomed(Degrees fov, double ratio) {
    return degreesFromRadians(2 * std::atan(std::tan(radians(fov) / 2) * ratio));
}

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

Pose fitLandmarks(const compare::ReferenceScorer& scorer, WorldPoint eye, const Pose& start) {
    // One landmark says nothing of the field of view.
    const bool fovIsFree = scorer.landmarks().size() > 1;
    const auto allowed = [&](const Pose& pose) { return Pose{pose.yaw, pose.pitch, fovIsFree ? pose.fov : start.fov}; };
    const PoseCost cost = [&](const Pose& pose) { return std::pow(scorer.landmarkMiss(eye, allowed(pose)).value, 2); };
    // Facing a landmark puts the search in the right valley, however far off the start is.
    Pose pose = Pose::facing(scorer.landmarks().front().world - eye, start.fov);
    pose.yaw = start.yaw + Degrees{std::remainder((pose.yaw - start.yaw).value, 360)};
    for (const Degrees stride : {Degrees{10}, Degrees{1}}) pose = allowed(descend(cost, pose, stride, {1e-7}).pose);
    return pose;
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

private:
    /// Each stage looks at fewer poses than the one before, one level finer.
    std::vector<ScoredPose> search(std::span<const Pyramid> cube, std::span<const Pose> starts,
                                   const SearchSettings& effort) const {
        const int coarse = level(effort.finer), middle = level(effort.finer + 1), fine = level(effort.finer + 2);
        const Degrees spacing = matcher_.sampleAngle(coarse, starts.front().fov);

        std::vector<ScoredPose> poses = latticeAround(starts, effort);
        improveAll(poses, [&](std::size_t i) { return ScoredPose{poses[i].pose, cost(cube, poses[i].pose, coarse)}; });
        poses = bestDistinct(std::move(poses), effort.candidates, spacing * 1.5);
        improveAll(poses, [&](std::size_t i) { return polish(cube, poses[i].pose, middle, 0.2); });
        poses = bestDistinct(std::move(poses), kFinalists, spacing);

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
            faces.emplace_back(draw_(camera), camera, 1);
        }
        return faces;
    }

    /// A pose's picture with just the detail that a level uses, and a margin in which to move.
    Pyramid drawAround(const Pose& pose, int atLevel) const {
        constexpr double kMargin = 1.12;
        const Degrees fov = std::min(zoomed(pose.fov, kMargin), kWidestFov);
        const Size shape = matcher_.screenshotSize();
        const double height = 2 * std::tan(radians(fov) / 2) * matcher_.focalLengthFor(atLevel, pose.fov);
        const double scale =
            std::min(height / shape.height, double(kLargestPictureSide) / std::max(shape.width, shape.height));
        const Size size{int(std::ceil(shape.width * scale)), int(std::ceil(shape.height * scale))};
        const Camera camera{eye_, {pose.yaw, pose.pitch, fov}, size};
        return matcher_.prepare(draw_(camera), camera, pose.fov);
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

Refinement refine(const compare::ReferenceScorer& scorer, WorldPoint eye, std::span<const Pose> starts,
                  const Draw& draw) {
    if (scorer.landmarks().empty()) return PictureSearch(scorer, eye, draw).from(starts);
    const Pose fitted = fitLandmarks(scorer, eye, starts.front());
    if (scorer.structure()) return PictureSearch(scorer, eye, draw).from({&fitted, 1});
    return {fitted, {{fitted, scorer.landmarkMiss(eye, fitted).value}}};
}

}  // namespace skyproof::sweep
