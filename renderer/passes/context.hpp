#pragma once

#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>

#include "frame/object_table.hpp"
#include "frame/view.hpp"
#include "gl/commands.hpp"
#include "gl/pools.hpp"
#include "gl/target.hpp"

namespace skyproof::passes {

/// What every pass draws with. The target and the blocks of common/camera.glsl and common/light.glsl are bound.
///
/// A pass is constructed from a gl::ShaderLibrary. Its `warmUp` draws once with each of its programs and states, since
/// drivers make machine code at the first draw.
struct PassContext {
    gl::Commands& commands;
    const gl::Target& target;
    const gl::GpuPools& pools;
    const frame::View& view;
    const SkyFrame& sky;
    LayerSet hidden;
    frame::ObjectTable& objects;
    std::future<Raster<ObjectId>>* solidIds = nullptr;  ///< Where to put them, if they are wanted.
};

}  // namespace skyproof::passes
