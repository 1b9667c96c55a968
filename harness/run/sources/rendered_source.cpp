#include "run/sources/rendered_source.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "assets/file_system.hpp"
#include "query/state.hpp"
#include "report/digest.hpp"
#include "run/causes/recording.hpp"
#include "run/flight/inspection.hpp"
#include "run/interrupt.hpp"
#include "run/warnings.hpp"

namespace skyproof::run {
namespace {

/// A driver's family may be any text, and a class names a folder.
std::string classOf(std::string family) {
    std::ranges::replace_if(family, [](char c) { return !manifest::isValidName({&c, 1}); }, '-');
    return manifest::isValidName(family) ? family : "unknown";
}

/// Empty if the WDT is damaged, as a scene may allow.
std::vector<TileKey> tilesListedFor(const World& world, const Scene& scene) {
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    const formats::Wdt* wdt = lookup.wdt(scene.map);
    return wdt != nullptr ? wdt->tiles() : std::vector<TileKey>();
}

}  // namespace

RenderedSource::RenderedSource(std::shared_ptr<const World> world, const DrawOptions& options, bool withDepth)
    : headless_(std::move(world), options), preloader_(headless_.world().state().store), withDepth_(withDepth) {
    const DeviceInfo& info = headless_.device();
    facts_.device = {info.vendor,   info.renderer,        info.version,
                     info.software, classOf(info.family), serial::hexOf(headless_.deviceFingerprint())};
    facts_.shaders = headless_.renderer().shaders();
    facts_.warmUpTime = std::chrono::steady_clock::now() - opened_;
}

SourceFacts RenderedSource::facts() const {
    SourceFacts facts = facts_;
    facts.filesRead = headless_.world().files().log().contents();
    return facts;
}

void RenderedSource::preload(const manifest::Checkpoint& later) {
    run::preload(preloader_, headless_.world(), later);
}

void RenderedSource::capture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                             files::OutputFolder& out) {
    try {
        captured.view = resolve(headless_.world(), checkpoint);
        captured.result.view = summaryOf(*captured.view);
        draw(checkpoint, captured, out);
        captured.shaders = headless_.renderer().shaders();
        describeWorld(checkpoint, captured);
        if (checkpoint.path && !inspection_.budgets.empty()) followRoute(checkpoint, captured, out);
    } catch (const InputError& error) {
        captured.fault(error.what());
    }
    checkDataUnchanged(captured);
}

/// Notes what the view that was drawn last lacks, and what is odd about it.
void RenderedSource::describeWorld(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured) {
    captured.listedTiles = tilesListedFor(headless_.world(), captured.view->scene);
    report::listProblems(headless_.renderer().problems(), captured.result);
    captured.result.warnings = warningsAbout(headless_.world(), *captured.view);
    requireAssets(checkpoint, captured.result.missingAssets);
}

void RenderedSource::followRoute(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                                 files::OutputFolder& out) {
    const Flight flight(checkpoint, *captured.view);
    for (const int frame : flight.keyframes()) {
        stopIfInterrupted();
        CapturedCheckpoint& keyframe = captured.addKeyframe(checkpoint, frame);
        try {
            keyframe.view = flight.at(frame);
            keyframe.result.view = summaryOf(*keyframe.view);
            keyframe.capture = headless_.capture(*keyframe.view, {.objects = true});
            keyframe.shaders = headless_.renderer().shaders();
            describeWorld(checkpoint, keyframe);
        } catch (const InputError& error) {
            keyframe.fault(error.what());
        }
    }

    const auto limitsPop = [](const manifest::Limit& limit) { return limit.ceilings.contains(manifest::Measure::Pop); };
    if (!inspection_.ofEveryFlight && std::ranges::none_of(checkpoint.limits, limitsPop)) return;
    const manifest::NamedBudget tightest =
        std::ranges::min(inspection_.budgets, {}, [&](const manifest::NamedBudget& each) {
            return std::pair(!checkpoint.isTimedUnder(each), each.budget.uploadBytesPerFrame);
        });
    inspectFlight(headless_, flight, tightest, captured.result, out, inspection_.frames);
}

void RenderedSource::draw(const manifest::Checkpoint& /*checkpoint*/, CapturedCheckpoint& captured,
                          files::OutputFolder& /*out*/) {
    headless_.show(*captured.view);
    captured.arriving =
        headless_.renderer().startCapture(captured.view->camera, {.depth = withDepth_, .objects = true});
}

/// An edit during the run explains any other error, such as passes that disagree, so it replaces their messages.
void RenderedSource::checkDataUnchanged(CapturedCheckpoint& captured) {
    constexpr std::size_t kMostNamed = 8;
    const std::set edited = headless_.world().files().log().takeEdited();
    if (edited.empty()) return;
    const auto last = std::next(edited.begin(), std::ptrdiff_t(std::min(edited.size(), kMostNamed)));
    captured.result.messages.clear();
    captured.fault(fmt::format("the data was edited during the run: {}{}; run again",
                               fmt::join(edited.begin(), last, ", "), last != edited.end() ? " and more" : ""));
    preloader_.stop(headless_.world().state().readTimeout);
    headless_.renderer().dropCaches();
}

}  // namespace skyproof::run
