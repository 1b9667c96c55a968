#pragma once

#include "frame/draw_list.hpp"
#include "passes/pass_context.hpp"

namespace skyproof::passes {

/// Darkens what is already drawn under each creature.
class BlobPass {
public:
    explicit BlobPass(gl::ShaderLibrary& shaders);

    void draw(const PassContext& context, const frame::DrawList& list) const;

private:
    struct Variant {
        gl::Program program;
        gl::Uniform<glm::mat4> relativeFromClip{program, "relativeFromClip"};
        gl::Uniform<glm::vec3> feet{program, "feet"};
        gl::Uniform<float> radius{program, "radius"}, opacity{program, "opacity"}, artLayer{program, "artLayer"};
        gl::Uniform<ObjectId> objectId{program, "objectId"};
    };

    Variant shade_, trace_;
    gl::Texture unused_{GL_RGBA8, {2, 2}, 1, 1};
    gl::Sampler smooth_{gl::Filter::Bilinear, gl::Wrap::Clamp, gl::Wrap::Clamp};
    gl::Sampler exact_{gl::Filter::Nearest, gl::Wrap::Clamp, gl::Wrap::Clamp};
};

}  // namespace skyproof::passes
