#include "sweep/resection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sweep/angles.hpp"
#include "sweep/grid.hpp"

namespace skyproof::sweep {
namespace {

/// A change of camera: the eye's x, y and z in yards, yaw and pitch in radians, and the logarithm of the focal length.
constexpr std::size_t kUnknowns = 6;
using Change = std::array<double, kUnknowns>;

Camera changed(Camera camera, const Change& change) {
    Pose& pose = camera.pose;
    camera.eye = camera.eye + glm::dvec3(change[0], change[1], change[2]);
    pose.yaw = pose.yaw + degreesFromRadians(change[3]);
    pose.pitch = std::clamp(pose.pitch + degreesFromRadians(change[4]), -kSteepestPitch, kSteepestPitch);
    pose.fov = std::clamp(zoomed(pose.fov, std::exp(-change[5])), kNarrowestFov, kWidestFov);
    return camera;
}

/// How fast a point's pixel moves with each unknown.
std::array<glm::dvec2, kUnknowns> pixelRates(const Projector& projector, const WorldPoint& point) {
    const glm::dvec3 offset = point - projector.eye, seen = offset * projector.axes;
    const double scale = projector.focalLength / seen.z;
    const auto rate = [&](const glm::dvec3& motion) {
        return glm::dvec2(motion.x - seen.x / seen.z * motion.z, seen.y / seen.z * motion.z - motion.y) * scale;
    };
    // The point moves against the eye, and turns against the camera.
    return {rate(glm::dvec3(-1, 0, 0) * projector.axes),
            rate(glm::dvec3(0, -1, 0) * projector.axes),
            rate(glm::dvec3(0, 0, -1) * projector.axes),
            rate(glm::dvec3(offset.y, -offset.x, 0) * projector.axes),
            rate({0, -seen.z, seen.y}),
            glm::dvec2(seen.x, -seen.y) * scale};
}

/// The normal equations of a least-squares problem that is linearised at one camera.
class NormalEquations {
public:
    /// Starts with the prior alone, at a camera that is `sofar` from the prior's centre.
    NormalEquations(Uncertainty prior, const Change& sofar) {
        constexpr double kStillYards = 1e-9;
        for (std::size_t i = 0; i < kUnknowns; ++i) {
            const double sigma = i < 3 ? std::max(prior.eye.value, kStillYards) : radians(prior.angle);
            matrix_[i][i] = 1 / (sigma * sigma);
            vector_[i] = -matrix_[i][i] * sofar[i];
            cost_ += matrix_[i][i] * sofar[i] * sofar[i];
        }
    }

    void add(std::span<const Correspondence> points, const Camera& camera, double outlierSigmas) {
        // A point behind the eye costs what a miss of this many standard deviations does.
        constexpr double kSigmasBehind = 1e5;
        const Projector projector(camera);
        const double knee = outlierSigmas * outlierSigmas;
        for (const Correspondence& point : points) {
            const std::optional pixel = projector.pixelOf(point.world);
            const glm::dvec2 miss = point.pixel - pixel.value_or(point.pixel);
            const double squared = pixel ? glm::dot(miss, point.information * miss) : kSigmasBehind * kSigmasBehind;
            cost_ += knee * std::log1p(squared / knee);
            if (!pixel) continue;
            const std::array rates = pixelRates(projector, point.world);
            for (std::size_t i = 0; i < kUnknowns; ++i) {
                const glm::dvec2 weighted = point.information * rates[i] / (1 + squared / knee);
                vector_[i] += glm::dot(weighted, miss);
                for (std::size_t j = i; j < kUnknowns; ++j) matrix_[i][j] += glm::dot(weighted, rates[j]);
            }
        }
    }

    double cost() const { return cost_; }
    Change bestChange() const { return solved(vector_); }
    double variance(std::size_t unknown) const {
        Change unit{};
        unit[unknown] = 1;
        return solved(unit)[unknown];
    }

private:
    /// Gaussian elimination. The prior makes the matrix positive definite, so no pivoting is needed.
    Change solved(Change values) const {
        std::array upper = matrix_;
        for (std::size_t i = 0; i < kUnknowns; ++i) {
            for (std::size_t row = i + 1; row < kUnknowns; ++row) {
                const double factor = upper[i][row] / upper[i][i];
                for (std::size_t j = row; j < kUnknowns; ++j) upper[row][j] -= factor * upper[i][j];
                values[row] -= factor * values[i];
            }
        }
        for (std::size_t i = kUnknowns; i-- > 0;) {
            for (std::size_t j = i + 1; j < kUnknowns; ++j) values[i] -= upper[i][j] * values[j];
            values[i] /= upper[i][i];
        }
        return values;
    }

    std::array<Change, kUnknowns> matrix_{};  ///< It is symmetric, so only its upper triangle is filled.
    Change vector_{};
    double cost_ = 0;
};

}  // namespace

Projector::Projector(const Camera& camera)
    : eye(camera.eye),
      axes(camera.pose.right(), camera.pose.up(), camera.pose.forward()),
      focalLength(camera.focalLength()),
      centre(camera.size.width / 2.0, camera.size.height / 2.0) {}

std::optional<glm::dvec2> Projector::pixelOf(const WorldPoint& point) const {
    constexpr double kNearestYards = 0.01;
    const glm::dvec3 seen = inView(point);
    if (seen.z < kNearestYards) return std::nullopt;
    return centre + glm::dvec2(seen.x, -seen.y) * (focalLength / seen.z);
}

Camera resect(std::span<const Correspondence> points, const Camera& start, Uncertainty prior, double outlierSigmas,
              int steps) {
    const auto linearisedAt = [&](const Change& change) {
        NormalEquations equations(prior, change);
        equations.add(points, changed(start, change), outlierSigmas);
        return equations;
    };
    Change best{};
    NormalEquations atBest = linearisedAt(best);
    double stride = 1;  // Halved whenever a step overshoots.
    for (int step = 0; step < steps; ++step) {
        Change tried = atBest.bestChange();
        for (std::size_t i = 0; i < kUnknowns; ++i) tried[i] = best[i] + stride * tried[i];
        if (const NormalEquations atTried = linearisedAt(tried); atTried.cost() < atBest.cost()) {
            best = tried;
            atBest = atTried;
            stride = 1;
        } else {
            stride /= 2;
        }
    }
    return changed(start, best);
}

Uncertainty standardError(std::span<const Correspondence> points, const Camera& camera) {
    NormalEquations equations(kAnyCamera, {});
    equations.add(points, camera, kNoOutliers);
    const double eyeVariance = equations.variance(0) + equations.variance(1) + equations.variance(2);
    const double fovVariance = equations.variance(5) * std::pow(std::sin(radians(camera.pose.fov)), 2);
    const double angleVariance = std::max({equations.variance(3), equations.variance(4), fovVariance});
    return {{std::sqrt(eyeVariance)}, degreesFromRadians(std::sqrt(angleVariance))};
}

}  // namespace skyproof::sweep
