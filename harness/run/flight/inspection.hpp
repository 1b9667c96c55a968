#pragma once

#include <span>

#include "files/output_folder.hpp"
#include "run/flight/flight.hpp"
#include "run/headless_renderer.hpp"

namespace skyproof::run {

/// Flies once more, untimed, and looks at every frame: it fills in the checkpoint's pop score and filmstrip, and writes
/// their pictures. The flight starts with its first point loaded, as after a loading screen, and streams under the
/// budget from there. Every frame is also written to `frames`, unless that is null.
void inspectFlight(HeadlessRenderer& headless, const Flight& flight, const manifest::NamedBudget& budget,
                   report::Checkpoint& result, files::OutputFolder& out, files::OutputFolder* frames);

/// Fails the checkpoint's pop score if it is over a limit.
void applyPopLimits(report::Checkpoint& checkpoint, std::span<const manifest::Limit> limits,
                    const std::string& deviceClass);

}  // namespace skyproof::run
