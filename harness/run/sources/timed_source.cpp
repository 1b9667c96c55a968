#include "run/sources/timed_source.hpp"

#include <fmt/format.h>

#include "run/console.hpp"
#include "run/goldens.hpp"
#include "run/timing/load_pass.hpp"

namespace skyproof::run {

SourceFacts TimedSource::facts() const {
    SourceFacts facts = RenderedSource::facts();
    facts.warmUpTime += warmUpTime_;
    return facts;
}

void TimedSource::warmUp(const RenderInputs& view) {
    if (!warmedUp_.emplace(view.camera.size, view.scene.quality.viewDistance).second) return;
    showProgress("warming up the shaders");
    const auto start = Trace::Clock::now();
    headless().show(view);
    headless().renderer().warmUp(view.camera.size);
    warmUpTime_ += Trace::Clock::now() - start;
}

void TimedSource::draw(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out) {
    const Flight flight(checkpoint, *captured.view);
    warmUp(*captured.view);
    std::map<std::string, Image> picturesByHash;
    for (const manifest::NamedBudget& budget : budgets_) {
        for (const manifest::Cache cache : {manifest::Cache::Cold, manifest::Cache::Warm}) {
            const PassPlan plan{.label = fmt::format("{} {} {}", checkpoint.name, budget.name, report::nameOf(cache)),
                                .budget = budget,
                                .cache = cache,
                                .pacing = pacing_,
                                .settledFrames = checkpoint.settledFrames};
            report::LoadPass pass = timePass(headless(), flight, plan, trace_);
            Image picture = headless().renderer().lastPicture();
            pass.pixelHash = hashOf(picture);
            picturesByHash.emplace(pass.pixelHash, std::move(picture));
            captured.result.passes.push_back(std::move(pass));
        }
    }
    captured.capture = headless().capture(*captured.view, {.objects = true});
    captured.result.phaseEvents = flight.phaseEvents(captured.capture->sky.calendar);
    checkPassesAgree(picturesByHash, captured, out);
}

}  // namespace skyproof::run
