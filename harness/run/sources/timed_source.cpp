#include "run/sources/timed_source.hpp"

#include <utility>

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
    const std::tuple wanted(view.camera.size, view.scene.quality.viewDistance, view.scene.look,
                            view.scene.hasCastShadows());
    if (std::exchange(warmedUpFor_, wanted) == wanted) return;
    showProgress("warming up the shaders");
    const auto start = Trace::Clock::now();
    headless().show(view);
    headless().renderer().warmUp(view.camera.size);
    warmUpTime_ += Trace::Clock::now() - start;
}

void TimedSource::draw(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out) {
    const Flight flight(checkpoint, *captured.view);
    warmUp(*captured.view);
    headless().show(*captured.view);
    headless().renderer().reservePools(captured.view->camera);
    std::map<std::string, Image> picturesByHash;
    for (const manifest::NamedBudget& budget : budgets_) {
        if (!checkpoint.isTimedUnder(budget)) continue;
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
    // A GPU may compile a shader differently when it also writes object ids, so the passes are held to a picture
    // without them.
    const Image plain = headless().capture(*captured.view).image;
    checkPassesAgree(picturesByHash, [&](const Image& picture) { return picture == plain; }, captured, out);
}

}  // namespace skyproof::run
