#pragma once

#include <functional>

#include "run/options.hpp"

namespace skyproof::run {

/// Runs a manifest and writes its run folder, telling `onResult` of each checkpoint as it is judged. What finished
/// before an interrupt, or before a MachineError is thrown, is still reported, as incomplete.
report::Report runManifest(const manifest::Manifest& manifest, const RunOptions& options,
                           const std::function<void(const report::Checkpoint&)>& onResult);

}  // namespace skyproof::run
