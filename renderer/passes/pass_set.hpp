#pragma once

#include <optional>

#include "passes/blob_pass.hpp"
#include "passes/cloud_pass.hpp"
#include "passes/dome_pass.hpp"
#include "passes/flare_pass.hpp"
#include "passes/glow_pass.hpp"
#include "passes/horizon_pass.hpp"
#include "passes/liquid_pass.hpp"
#include "passes/moon_pass.hpp"
#include "passes/object_pass.hpp"
#include "passes/painted_sky_pass.hpp"
#include "passes/precipitation_pass.hpp"
#include "passes/reduce_pass.hpp"
#include "passes/shading.hpp"
#include "passes/shadow_pass.hpp"
#include "passes/star_pass.hpp"
#include "passes/sun_pass.hpp"
#include "passes/terrain_pass.hpp"

namespace skyproof::passes {

/// The passes of one shading. Those that it has no use for are not compiled.
struct PassSet {
    /// `shaders` must have the shading's macros.
    PassSet(gl::ShaderLibrary& shaders, const Shading& shading)
        : terrain(shaders, shading),
          horizon(shaders),
          liquids(shaders, shading),
          objects(shaders, shading),
          dome(shaders),
          stars(shaders),
          sun(shaders),
          moons(shaders),
          clouds(shaders),
          precipitation(shaders),
          flare(shaders) {
        if (shading.clientSky) paintedSky.emplace(shaders);
        if (shading.shadows) shadows.emplace(shaders);
        if (shading.clientWorld && !shading.shadows) blobs.emplace(shaders);
        if (shading.samples) reduce.emplace(shaders);
        if (shading.clientWorld) glow.emplace(shaders);
    }

    TerrainPass terrain;
    HorizonPass horizon;
    LiquidPass liquids;
    ObjectPass objects;
    DomePass dome;
    StarPass stars;
    SunPass sun;
    MoonPass moons;
    CloudPass clouds;
    PrecipitationPass precipitation;
    FlarePass flare;
    std::optional<PaintedSkyPass> paintedSky;
    std::optional<ShadowPass> shadows;
    std::optional<BlobPass> blobs;
    std::optional<ReducePass> reduce;
    std::optional<GlowPass> glow;
};

}  // namespace skyproof::passes
