#pragma once

#include <string>

#include "report/report.hpp"
#include "run/flight/flight.hpp"
#include "run/headless_renderer.hpp"
#include "run/timing/trace.hpp"

namespace skyproof::run {

struct PassPlan {
    std::string label;  ///< For the trace and the progress line.
    manifest::NamedBudget budget;
    manifest::Cache cache = manifest::Cache::Cold;
    Pacing pacing = Pacing::Lockstep;
    int settledFrames = 0;
};

/// Times one load: empties the renderer, flies in, draws until the picture is complete, and then draws `settledFrames`
/// more. The caller fills in the picture's hash. `trace` may be null.
report::LoadPass timePass(HeadlessRenderer& headless, const Flight& flight, const PassPlan& plan, Trace* trace);

}  // namespace skyproof::run
