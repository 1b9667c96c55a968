// Finds pops: changes between two frames that the camera's motion and the clock do not explain.
#pragma once

#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/capture.hpp>

#include "report/report.hpp"

namespace skyproof::run {

/// A frame of a flight, captured with its depth and its objects.
struct FlownFrame {
    Camera camera;
    Capture capture;
};

/// Carries one frame forward to the next one's camera, and compares the two with FLIP. What animates, and what the
/// motion has newly uncovered, is left out. Both frames must outlive this.
class FramePair {
public:
    FramePair(const FlownFrame& before, const FlownFrame& after);

    /// The later frame as the earlier one predicts it. A pixel that is left out equals the later frame's.
    const Image& expected() const { return expected_; }
    const compare::Comparison& comparison() const { return comparison_; }
    /// The objects that have the strongest errors, the largest share first.
    std::vector<report::Cause> causes() const;

    /// The object that is to blame if a pixel differs. It is the earlier frame's if it is gone, and otherwise the later
    /// frame's.
    struct Suspect {
        ObjectId id{};
        report::Change change = report::Change::Renderer;

        friend auto operator<=>(const Suspect&, const Suspect&) = default;
    };

private:
    const FlownFrame &before_, &after_;
    Image expected_;
    Raster<Suspect> suspects_;
    compare::Comparison comparison_;
};

}  // namespace skyproof::run
