// Resolves a checkpoint into render inputs. Needs no GL.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/streaming.hpp>
#include <skyproof/world.hpp>

#include "manifest/manifest.hpp"
#include "report/inputs.hpp"
#include "streaming/preloader.hpp"

namespace skyproof::run {

/// Opens the data roots, generating the demo world if one asks for it. Says on standard error if the demo world is used
/// only because no data was named.
std::shared_ptr<const World> openWorld(const manifest::Data& data);

/// Puts the demo world's folder in place of its built-in name.
std::vector<std::filesystem::path> realRoots(std::vector<std::filesystem::path> roots);

using report::RenderInputs;

/// Throws InputError for a map that the world lacks, or for `aboveGround` where there is no ground.
RenderInputs resolve(const World& world, const manifest::Checkpoint& checkpoint);

/// Starts to decode the tiles around a checkpoint. It ignores an InputError, such as an unknown map, which resolving or
/// drawing the checkpoint meets again.
void preload(streaming::Preloader& preloader, const World& world, const manifest::Checkpoint& checkpoint);

/// Throws InputError, naming the files, if any of `missing` is not allowed to be missing by the checkpoint.
void requireAssets(const manifest::Checkpoint& checkpoint, const std::vector<std::string>& missing);

}  // namespace skyproof::run
