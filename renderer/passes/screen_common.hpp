// What the passes that work on a drawn picture share.
#pragma once

#include "common/bindings.h"
#include "passes/pass_context.hpp"

namespace skyproof::passes {

/// The state for a pass that works on pixels, whatever their depth.
constexpr gl::State screenState(gl::Blend blend) {
    return {.depthTest = false, .depthWrite = false, .cullBackFaces = false, .blend = blend};
}

/// Runs a program whose vertex shader is screen.vert.
inline void coverScreen(gl::Commands& commands, const gl::Program& program, const gl::State& state) {
    commands.use(program, state);
    commands.drawGenerated(3);
}

/// While this lives, the target is bound without its depth, and shaders may read that.
class ReadingDepth {
public:
    ReadingDepth(const gl::Target& target, const gl::Sampler& sampler) : target_(target) {
        target.resume(/*withDepth=*/false);
        target.depth().bind(UNIT_SCENE_DEPTH, sampler);
    }

    ReadingDepth(const ReadingDepth&) = delete;
    ReadingDepth& operator=(const ReadingDepth&) = delete;

    ~ReadingDepth() {
        glBindTextureUnit(UNIT_SCENE_DEPTH, 0);
        target_.resume();
    }

private:
    const gl::Target& target_;
};

/// The uniform of shadows/receiver.glsl.
inline glm::mat4 relativeFromClip(const frame::View& view) {
    return glm::inverse(glm::dmat4(view.clipFromRelative));
}

}  // namespace skyproof::passes
