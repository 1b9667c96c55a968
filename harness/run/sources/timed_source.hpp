#pragma once

#include <optional>
#include <tuple>

#include "run/sources/rendered_source.hpp"
#include "run/timing/trace.hpp"

namespace skyproof::run {

/// Loads each checkpoint cold and warm under every budget, timing every frame, and then captures it.
class TimedSource final : public RenderedSource {
public:
    /// `trace` may be null.
    TimedSource(std::shared_ptr<const World> world, const DrawOptions& options,
                std::vector<manifest::NamedBudget> budgets, Pacing pacing, Trace* trace)
        : RenderedSource(std::move(world), options), budgets_(std::move(budgets)), pacing_(pacing), trace_(trace) {}

    SourceFacts facts() const override;
    bool needsQuiet() const override { return true; }

private:
    void draw(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out) override;
    void warmUp(const RenderInputs& view);

    std::vector<manifest::NamedBudget> budgets_;
    Pacing pacing_;
    Trace* trace_;
    /// The picture's size, the view distance and the look of the last warm-up, which is repeated if any changes.
    std::optional<std::tuple<Size, Yards, Look, bool>> warmedUpFor_;
    Milliseconds warmUpTime_{};
};

}  // namespace skyproof::run
