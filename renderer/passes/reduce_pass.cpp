#include "passes/reduce_pass.hpp"

#include "passes/screen_common.hpp"

namespace skyproof::passes {

void ReducePass::draw(gl::Commands& commands, const gl::Target& samples, gl::Target& picture) const {
    commands.use(program_, {.cullBackFaces = false});  // Before the clear, which needs depth writes.
    picture.begin(/*withIds=*/false);
    samples.colour().bind(UNIT_SCENE_COLOUR, exact_);
    samples.depth().bind(UNIT_SCENE_DEPTH, exact_);
    pictureSize_.set({picture.size().width, picture.size().height});
    commands.drawGenerated(3);
    glBindTextureUnit(UNIT_SCENE_COLOUR, 0);
    glBindTextureUnit(UNIT_SCENE_DEPTH, 0);
}

}  // namespace skyproof::passes
