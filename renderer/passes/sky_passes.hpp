#pragma once

#include <functional>

#include "passes/cloud_pass.hpp"
#include "passes/dome_pass.hpp"
#include "passes/flare_pass.hpp"
#include "passes/moon_pass.hpp"
#include "passes/precipitation_pass.hpp"
#include "passes/sky_block.hpp"
#include "passes/star_pass.hpp"
#include "passes/sun_pass.hpp"

namespace skyproof::passes {

/// The parts of the sky, in their order. None has any geometry: each is made from its vertices' indices.
class SkyPasses {
public:
    explicit SkyPasses(const gl::ShaderLibrary& shaders);

    void warmUp(const PassContext& context);
    /// Follows the opaque world, and fills what that has left empty. `drawSkyboxes` is called just after the dome.
    void drawBackground(const PassContext& context, const std::function<void()>& drawSkyboxes = {});
    /// Comes last in a frame whose background has been drawn.
    void drawForeground(const PassContext& context) const;

private:
    gl::UniformBuffer<SkyBlock> block_;
    DomePass dome_;
    StarPass stars_;
    SunPass sun_;
    MoonPass moons_;
    CloudPass clouds_;
    PrecipitationPass precipitation_;
    FlarePass flare_;
};

}  // namespace skyproof::passes
