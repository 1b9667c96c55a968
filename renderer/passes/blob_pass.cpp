#include "passes/blob_pass.hpp"

#include "passes/screen_common.hpp"
#include "passes/sky_common.hpp"

namespace skyproof::passes {

BlobPass::BlobPass(gl::ShaderLibrary& shaders)
    : shade_{{shaders, "blobs", "shadows/blob.vert", "shadows/blob.frag", {{"TRACES", 0}}}},
      trace_{{shaders, "blobs", "shadows/blob.vert", "shadows/blob.frag", {{"TRACES", 1}}}} {}

void BlobPass::draw(const PassContext& context, const frame::DrawList& list) const {
    if (list.blobs.empty()) return;
    const auto drawAll = [&](const Variant& variant, gl::Blend blend) {
        variant.relativeFromClip.set(relativeFromClip(context.view));
        variant.artLayer.set(list.blobTexture ? float(list.blobTexture->first) : -1);
        context.commands.use(variant.program, screenState(blend));
        for (const frame::Blob& blob : list.blobs) {
            variant.feet.set(blob.feet);
            variant.radius.set(blob.radius);
            variant.opacity.set(blob.opacity);
            variant.objectId.set(blob.caster);
            context.commands.drawGenerated(kQuadVertices);
        }
    };
    (list.blobTexture ? context.pools.texture(list.blobTexture->page) : unused_).bind(UNIT_STOCK_ART, smooth_);
    const ReadingDepth reading(context.target, exact_);
    drawAll(shade_, gl::Blend::Premultiplied);
    if (context.target.hasIds()) {
        context.target.beginCasterIds();
        drawAll(trace_, gl::Blend::Off);
    }
}

}  // namespace skyproof::passes
