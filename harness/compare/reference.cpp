#include "compare/reference.hpp"

#include <cmath>

#include <glm/geometric.hpp>

namespace skyproof::compare {

ReferenceScorer::ReferenceScorer(const Reference& reference, Size viewSize)
    : size_(reference.image ? reference.image->size : viewSize), landmarks_(reference.landmarks) {
    if (reference.image) structure_.emplace(*reference.image, reference.selection);
}

double ReferenceScorer::score(const Camera& camera, const Image& picture) const {
    const double miss = landmarkMiss(camera.eye, camera.pose).value;
    if (!structure_) return miss;
    const Pyramid pyramid = structure_->prepare(picture, camera, camera.pose.fov);
    return structure_->mismatch({&pyramid, 1}, camera.pose) + miss;
}

Degrees ReferenceScorer::landmarkMiss(WorldPoint eye, const Pose& pose) const {
    if (landmarks_.empty()) return {};
    const Camera camera{eye, pose, size_};
    double squares = 0;
    for (const Landmark& landmark : landmarks_) {
        const glm::dvec3 seen = camera.rayThrough(landmark.pixel), actual = landmark.world - eye;
        squares += std::pow(std::atan2(glm::length(glm::cross(seen, actual)), glm::dot(seen, actual)), 2);
    }
    return degreesFromRadians(std::sqrt(squares / double(landmarks_.size())));
}

double scoreAgainst(const Reference& reference, const Camera& camera, const Image& picture) {
    return ReferenceScorer(reference, camera.size).score(camera, picture);
}

}  // namespace skyproof::compare
