// From a checkpoint to what a renderer is told. Needs no GL.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/streaming.hpp>
#include <skyproof/world.hpp>

#include "manifest/manifest.hpp"
#include "report/inputs.hpp"

namespace skyproof::run {

/// Makes the demo world if a root asks for it, and says on standard error when that is for want of any other.
std::shared_ptr<const World> openWorld(const manifest::Data& data);

using report::RenderInputs;

/// Throws InputError for a map that the world lacks, or for `aboveGround` where there is no ground.
RenderInputs resolve(const World& world, const manifest::Checkpoint& checkpoint);

/// Throws InputError, naming them, if any of these absent files is not one that the checkpoint may do without.
void requireAssets(const manifest::Checkpoint& checkpoint, const std::vector<std::string>& missing);

}  // namespace skyproof::run
