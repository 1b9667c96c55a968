// Scores a view against a screenshot from another renderer, by structure and not by colour.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/image.hpp>

#include "compare/selection.hpp"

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

/// Lower is better, and 0 is a perfect match. The screenshot adds about 1 if it has nothing in common with the
/// picture, and the landmarks add their root-mean-square miss in degrees. The screenshot is taken to have the camera's
/// vertical field of view. Throws InputError if the selection does not fit it.
double scoreAgainst(const Reference& reference, const Camera& camera, const Image& picture);

}  // namespace skyproof::compare
