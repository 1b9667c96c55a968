// Scores a view against a screenshot from another renderer, by structure and not by colour.
#pragma once

#include <optional>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/image.hpp>

#include "compare/selection.hpp"
#include "compare/structure.hpp"

namespace skyproof::compare {

/// A place in the world, and where a picture shows it. The centre of pixel (0, 0) is (0.5, 0.5).
struct Landmark {
    WorldPoint world;
    glm::dvec2 pixel{};
};

/// A screenshot of any size. The selection and the landmarks are in its pixels, or in the view's if there is none.
struct Reference {
    std::optional<Image> image;
    Selection selection;
    std::vector<Landmark> landmarks;
};

/// Scores any number of poses against one reference. Threads may share it.
class ReferenceScorer {
public:
    /// Throws InputError if the selection does not fit the screenshot.
    ReferenceScorer(const Reference& reference, Size viewSize);

    /// Lower is better, and 0 is a perfect match. The screenshot adds about 1 if it has nothing in common with the
    /// picture, and the landmarks add their miss. The screenshot is taken to have the camera's vertical field of view.
    double score(const Camera& camera, const Image& picture) const;
    /// The root mean square of the angles between the landmarks and the rays through their pixels; 0 if there are none.
    Degrees landmarkMiss(WorldPoint eye, const Pose& pose) const;

    /// The matcher for the screenshot, or none if there is no screenshot.
    const std::optional<StructureMatcher>& structure() const { return structure_; }
    const std::vector<Landmark>& landmarks() const { return landmarks_; }
    /// The size of the picture that the landmarks' pixels are in.
    Size size() const { return size_; }

private:
    Size size_;
    std::optional<StructureMatcher> structure_;
    std::vector<Landmark> landmarks_;
};

/// See `ReferenceScorer::score`.
double scoreAgainst(const Reference& reference, const Camera& camera, const Image& picture);

}  // namespace skyproof::compare
