#pragma once

#include <compare>

#include "frame/frame_inputs.hpp"
#include "gl/shader_library.hpp"

namespace skyproof::passes {

/// The parts of a look that decide which shaders are compiled.
struct Shading {
    bool clientWorld = false, clientSky = false, specular = false, shadows = false, clutter = false, samples = false;

    static Shading of(const Scene& scene) {
        const Look& look = scene.look;
        return {look.hasClientWorld(),  look.hasClientSky(),     look.specular,
                scene.hasCastShadows(), look.clutterDensity > 0, look.samples > 1};
    }

    static Shading of(const frame::FrameInputs& inputs) {
        Shading shading = of(inputs.scene);
        shading.shadows = inputs.hasCastShadows();
        return shading;
    }

    /// shaders/common/preamble.glsl says what each does.
    gl::Defines defines() const {
        return {{"CLIENT_WORLD", clientWorld}, {"CLIENT_SKY", clientSky}, {"SPECULAR", specular}, {"SHADOWS", shadows}};
    }

    friend auto operator<=>(const Shading&, const Shading&) = default;
};

}  // namespace skyproof::passes
