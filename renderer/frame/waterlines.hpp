// A blended item must be drawn before the water that it is seen through, and after the water behind it. An item that
// crosses the surface is therefore drawn twice, clipped at the waterline each time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frame/liquid_draws.hpp"

namespace skyproof::frame {

class Waterlines {
public:
    explicit Waterlines(std::span<const LiquidDraw> liquids);

    /// The eye-relative height past which an item lies beyond every liquid that can share a pixel with it. Returns none
    /// if the item overlaps no liquid in the picture, or does not reach that height.
    std::optional<float> cutting(const EyeSphere& thing) const;

private:
    /// The cone of view directions that a sphere covers.
    struct Cone {
        explicit Cone(const EyeSphere& sphere);
        bool meets(const Cone& other) const;

        glm::vec3 axis{0};
        float sine = 0, cosine = 0;  ///< The sine and cosine of the half-angle.
        bool surroundsEye = false;
    };

    struct Patch {
        float yards = 0;  ///< How far the patch reaches below or above the eye.
        Cone cone;
    };

    static std::optional<float> farthestMet(std::span<const Patch> patches, const EyeSphere& thing, float reachYards);

    std::vector<Patch> below_, above_;  // Farthest first.
};

}  // namespace skyproof::frame
