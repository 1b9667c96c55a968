// Draws a grid of poses from one eye, ranks them against a reference, and writes a folder that shows it all.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compare/reference.hpp"
#include "sweep/refine.hpp"
#include "sweep/result.hpp"

namespace skyproof::sweep {

struct Job {
    std::string name;
    Camera camera;  ///< The view's camera. Each point replaces its pose.
    std::vector<SweepPoint> points;
    compare::Reference reference;         ///< With neither a screenshot nor landmarks, nothing is ranked.
    std::filesystem::path referenceFile;  ///< Where the screenshot was read from.
    bool refine = false;                  ///< Needs a screenshot or landmarks to rank by.
    std::optional<Yards> eyeReach;        ///< How far refining may move the eye. With none it stays where it is.
    bool embedReference = false;          ///< Copies the screenshot into the folder, instead of linking to it.
    std::filesystem::path folder;
};

/// Gives the settled picture of a camera at a time. It is called on the thread that calls `sweep`.
using DrawAt = std::function<Capture(const Camera&, GameTime, DrawRequest)>;

/// Pictures are scored and written on other threads while the next is drawn.
Result sweep(const Job& job, const DrawAt& draw);

}  // namespace skyproof::sweep
