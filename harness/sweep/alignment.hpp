// Moves a camera towards a screenshot's, from one picture with depth. Each patch of the picture is a point of the
// world. The patches are looked for in the screenshot, and the camera on which most of them agree is found by random
// sample consensus with local optimisation (Fischler and Bolles, 1981; Chum, Matas and Kittler, 2003).
#pragma once

#include <vector>

#include <skyproof/capture.hpp>

#include "compare/patches.hpp"
#include "sweep/resection.hpp"

namespace skyproof::sweep {

/// The sizes, in samples, of the levels that suit a camera which is still far off, and one which is nearly right.
inline constexpr double kApproachSamples = 14'000, kSettleSamples = 60'000;
/// One picture can correct about this much. From further off, its patches look too different to be found.
inline constexpr Uncertainty kLongestStep{{12}, {4}};

struct Alignment {
    Camera camera;  ///< It has the screenshot's size.
    /// The mean over the patches of how well each fits where the camera puts it, from 0 to 1.
    double support = 0;
    /// How many patches fit well where the camera puts them, and better than anywhere else.
    std::size_t agreeing = 0;
    /// The camera's standard error, going by those patches.
    Uncertainty error;
};

/// The patches of one picture, and the places where each may be in the screenshot.
class PatchMatches {
public:
    /// `drawn` has depth. Its camera is within `reach` of the screenshot's, which says how far to look for each patch.
    PatchMatches(const compare::StructureMatcher& matcher, int level, const Capture& drawn, const Camera& camera,
                 Uncertainty reach);

    Alignment bestCamera() const { return consensus(reach_); }
    Alignment bestCameraAtSameEye() const { return consensus({Yards{0}, reach_.angle}); }

private:
    struct Match {
        Correspondence point;
        double correlation = 0;
    };
    /// A patch's matches, best first. There is at least one, and all are of one point of the world.
    using Patch = std::vector<Match>;
    struct Fit {
        const Match* match = nullptr;
        double merit = 0;
    };

    Alignment consensus(Uncertainty prior) const;
    std::vector<Camera> sampledCameras(Uncertainty prior) const;
    Camera optimised(Camera camera, Uncertainty prior) const;
    static Fit bestFit(const Patch& patch, const Projector& projector, double sigmas);
    double support(const Camera& camera, double sigmas) const;
    Alignment assessed(const Camera& camera) const;

    Camera camera_;
    Uncertainty reach_;
    std::vector<Patch> patches_;
    std::size_t sought_ = 0;  ///< How many patches were looked for, found or not.
};

}  // namespace skyproof::sweep
