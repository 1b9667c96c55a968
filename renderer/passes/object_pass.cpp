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
            {"POSED", !wall && !rigid && shader != Clutter},
            {"KEYED", shader == WallKeyed || shader == RigidKeyed || shader == PosedKeyed},
            {"BLENDED", shader == Blended},
            {"GENERAL", shader == General},
            {"CLUTTER", shader == Clutter},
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

ObjectPass::ObjectPass(gl::ShaderLibrary& shaders, const Shading& shading)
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
                  {3, GL_UNSIGNED_INT, offsetof(ObjectInstance, firstBone), gl::Read::Integer},
                  {4, GL_UNSIGNED_INT, offsetof(ObjectInstance, groundNormal), gl::Read::Integer},
                  {3, GL_FLOAT, offsetof(ObjectInstance, ambientGain)}}}),
      unused_(GL_RGBA8, {2, 2}, 2, 1) {
    using enum ObjectShader;
    const auto compile = [&](const char* label, const char* fragmentFile, ObjectShader shader) {
        return gl::Program(shaders, label, "objects/object.vert", fragmentFile, objectDefines(shader));
    };
    for (const ObjectShader shader : {Wall, WallKeyed, RigidKeyed, PosedKeyed, Rigid, Posed, Blended, General}) {
        variants_.emplace(shader, Variant{compile("objects", "objects/object.frag", shader)});
    }
    if (shading.clutter) variants_.emplace(Clutter, Variant{compile("clutter", "objects/object.frag", Clutter)});
    if (shading.shadows) {
        for (const ObjectShader shader : {Rigid, Posed, RigidKeyed, PosedKeyed}) {
            casters_.emplace(shader, compile("shadows", "shadows/object.frag", shader));
        }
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
        if (!variants_.contains(pipeline.shader)) continue;
        pipeline.twoSided = true;
        draws.solid.push_back({.pipeline = pipeline,
                               .texturePages = {resources.texture.page, resources.texture.page},
                               .commands = {{.indexCount = 3}}});
    }
    uploadInstances(draws);
    draw(context, draws.solid);
}

void ObjectPass::warmUpCasters(const PassContext& context, const WarmUpResources& resources) {
    // `warmUp` has left its triangle and its instance.
    for (const auto& [shader, program] : casters_) {
        drawCasters(context, {{.pipeline = {.shader = shader},
                               .texturePages = {resources.texture.page, resources.texture.page},
                               .commands = {{.indexCount = 3}}}});
    }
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

void ObjectPass::bindInputs(const PassContext& context, const frame::ObjectCall& call) {
    for (GLuint stage = 0; stage < call.texturePages.size(); ++stage) {
        const streaming::PageId page = call.texturePages[stage];
        (page == streaming::PageId::None ? unused_ : context.pools.texture(page))
            .bind(UNIT_OBJECT_TEXTURES + stage, call.pipeline.clamps ? clamping_ : repeating_);
    }
    const bool isEffect = call.vertexPage == streaming::PageId::None;
    vertices_.setVertices(isEffect ? effectVertices_ : context.pools.buffer(call.vertexPage));
    vertices_.setIndices(isEffect ? quadIndices_ : context.pools.buffer(call.indexPage));
}

void ObjectPass::draw(const PassContext& context, const std::vector<frame::ObjectCall>& calls, Side side) {
    if (calls.empty()) return;
    poses_->bind(UNIT_OBJECT_POSES, exact_);
    for (const frame::ObjectCall& call : calls) {
        const frame::ObjectPipeline& pipeline = call.pipeline;
        const Variant& variant = variants_.at(pipeline.shader);
        bindInputs(context, call);
        variant.beyondWater.set(side == Side::BeyondWater);
        context.commands.use(variant.program, {.depthWrite = pipeline.depthWrite,
                                               .cullBackFaces = !pipeline.twoSided,
                                               .blend = blendOfMix(pipeline.mix)});
        context.commands.multiDraw(vertices_, gl::IndexType::U16, call.commands);
    }
}

void ObjectPass::drawCasters(const PassContext& context, const std::vector<frame::ObjectCall>& calls) {
    if (calls.empty()) return;
    poses_->bind(UNIT_OBJECT_POSES, exact_);
    for (const frame::ObjectCall& call : calls) {
        bindInputs(context, call);
        context.commands.use(casters_.at(call.pipeline.shader), kCasterState);
        context.commands.multiDraw(vertices_, gl::IndexType::U16, call.commands);
    }
}

}  // namespace skyproof::passes
