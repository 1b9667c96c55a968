#include "passes/object_pass.hpp"

#include <bit>
#include <string_view>

#include "common/bindings.h"
#include "objects/modes.h"
#include "world/effects.hpp"

namespace skyproof::passes {

using frame::ObjectInstance;
using frame::ObjectMix;
using frame::ObjectShader;
using world::ObjectVertex;

namespace {

/// The rasteriser's steps to a pixel if they are fewer than the 256 that objects/snap.glsl aims at, and otherwise 0.
/// GL_SUBPIXEL_BITS cannot tell: Zink reports 4 over finer rasterisers too, where the wider margin only adds error.
int coarseSubpixelSteps() {
    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return renderer.find("SwiftShader") != std::string_view::npos ? 16 : 0;
}

gl::Defines objectDefines(ObjectShader shader) {
    using enum ObjectShader;
    const bool wall = shader == Wall || shader == WallKeyed, rigid = shader == Rigid || shader == RigidKeyed;
    return {{"WALL", wall},
            {"POSED", !wall && !rigid},
            {"KEYED", shader == WallKeyed || shader == RigidKeyed || shader == PosedKeyed},
            {"BLENDED", shader == Blended},
            {"GENERAL", shader == General},
            {"COARSE_SUBPIXEL_STEPS", coarseSubpixelSteps()}};
}

/// Enough for the most quads of one emitter: a head and a tail for each particle.
std::vector<std::uint16_t> indicesOfQuads() {
    std::vector<std::uint16_t> indices;
    for (int quad = 0; quad < 2 * (world::kMostParticles + 1); ++quad) {
        for (const int corner : {0, 2, 1, 1, 2, 3}) indices.push_back(std::uint16_t(4 * quad + corner));
    }
    return indices;
}

gl::Blend blendOfMix(ObjectMix mix) {
    return mix == ObjectMix::Replace         ? gl::Blend::Off
           : mix == ObjectMix::Premultiplied ? gl::Blend::Premultiplied
                                             : gl::Blend::Multiply2x;
}

}  // namespace

ObjectPass::ObjectPass(gl::ShaderLibrary& shaders)
    : vertices_({sizeof(ObjectVertex),
                 {{3, GL_FLOAT, offsetof(ObjectVertex, position)},
                  {4, GL_SHORT, offsetof(ObjectVertex, normal), gl::Read::Normalised},
                  {4, GL_FLOAT, offsetof(ObjectVertex, uv)},
                  {4, GL_UNSIGNED_BYTE, offsetof(ObjectVertex, colour), gl::Read::Normalised},
                  {4, GL_UNSIGNED_BYTE, offsetof(ObjectVertex, bones), gl::Read::Integer},
                  {4, GL_UNSIGNED_BYTE, offsetof(ObjectVertex, boneWeights), gl::Read::Normalised}}},
                {sizeof(ObjectInstance),
                 {{4, GL_FLOAT, offsetof(ObjectInstance, rows)},
                  {4, GL_FLOAT, offsetof(ObjectInstance, rows) + sizeof(glm::vec4)},
                  {4, GL_FLOAT, offsetof(ObjectInstance, rows) + 2 * sizeof(glm::vec4)},
                  {4, GL_FLOAT, offsetof(ObjectInstance, tint)},
                  {4, GL_FLOAT, offsetof(ObjectInstance, indoorLight)},
                  {4, GL_FLOAT, offsetof(ObjectInstance, otherLight)},
                  {4, GL_UNSIGNED_INT, offsetof(ObjectInstance, lighting), gl::Read::Integer},
                  {3, GL_UNSIGNED_INT, offsetof(ObjectInstance, firstBone), gl::Read::Integer}}}),
      unused_(GL_RGBA8, {2, 2}, 2, 1) {
    for (int shader = 0; shader <= int(ObjectShader::General); ++shader) {
        variants_.push_back(
            {{shaders, "objects", "objects/object.vert", "objects/object.frag", objectDefines(ObjectShader(shader))}});
    }
    quadIndices_.replace(indicesOfQuads(), GL_STATIC_DRAW);
    vertices_.setInstances(instances_);
}

void ObjectPass::warmUp(const PassContext& context, const WarmUpResources& resources) {
    context.commands.primeVertexArray(vertices_);
    // A driver may copy part of a line, a whole line and several lines with different shaders.
    for (const std::size_t lines : {1, 2, 8})
        uploadPoses({.poses = std::vector<glm::vec4>(lines * POSES_PER_LINE + 3)});
    // Drivers compile for pixels only when there are some, so this is a triangle in front of the eye.
    const glm::vec3 ahead = context.inputs.camera.pose.forward() * 100.0;
    uploadPoses({.effectVertices = {{ahead}, {ahead + glm::vec3(0, 1, 0)}, {ahead + glm::vec3(0, 0, 1)}}});
    frame::ObjectDraws draws{.instances = {{}}};
    for (frame::ObjectPipeline pipeline : frame::objectPipelines()) {
        pipeline.twoSided = true;
        draws.solid.push_back({.pipeline = pipeline,
                               .texturePages = {resources.texture.page, resources.texture.page},
                               .commands = {{.indexCount = 3}}});
    }
    uploadInstances(draws);
    draw(context, draws.solid);
}

void ObjectPass::uploadPoses(const frame::PosedObjects& posed) {
    effectVertices_.replace(posed.effectVertices);

    const std::vector<glm::vec4>& rows = posed.poses;
    constexpr int kFewestLines = 16;
    const int wholeLines = int(rows.size() / POSES_PER_LINE), rest = int(rows.size() % POSES_PER_LINE);
    if (wholeLines >= poseLines_) {
        poseLines_ = std::max(kFewestLines, int(std::bit_ceil(unsigned(wholeLines) + 1)));
        poses_.emplace(GL_RGBA32F, Size{POSES_PER_LINE, poseLines_});
    }
    gl::resetUnpacking();
    glTextureSubImage2D(poses_->name(), 0, 0, 0, POSES_PER_LINE, wholeLines, GL_RGBA, GL_FLOAT, rows.data());
    glTextureSubImage2D(poses_->name(), 0, 0, wholeLines, rest, 1, GL_RGBA, GL_FLOAT,
                        rows.data() + (rows.size() - rest));
}

void ObjectPass::draw(const PassContext& context, const std::vector<frame::ObjectCall>& calls, Side side) {
    if (calls.empty()) return;
    poses_->bind(UNIT_OBJECT_POSES, exact_);
    for (const frame::ObjectCall& call : calls) {
        const frame::ObjectPipeline& pipeline = call.pipeline;
        for (GLuint stage = 0; stage < call.texturePages.size(); ++stage) {
            const streaming::PageId page = call.texturePages[stage];
            (page == streaming::PageId::None ? unused_ : context.pools.texture(page))
                .bind(UNIT_OBJECT_TEXTURES + stage, pipeline.clamps ? clamping_ : repeating_);
        }
        const bool isEffect = call.vertexPage == streaming::PageId::None;
        vertices_.setVertices(isEffect ? effectVertices_ : context.pools.buffer(call.vertexPage));
        vertices_.setIndices(isEffect ? quadIndices_ : context.pools.buffer(call.indexPage));
        const Variant& variant = variants_[std::size_t(pipeline.shader)];
        variant.beyondWater.set(side == Side::BeyondWater);
        context.commands.use(variant.program, {.depthWrite = pipeline.depthWrite,
                                               .cullBackFaces = !pipeline.twoSided,
                                               .blend = blendOfMix(pipeline.mix)});
        context.commands.multiDraw(vertices_, gl::IndexType::U16, call.commands);
    }
}

}  // namespace skyproof::passes
