#include "run/timing/load_pass.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <thread>

#include <fmt/core.h>

#include "files/text.hpp"
#include "run/console.hpp"
#include "run/heap.hpp"
#include "run/interrupt.hpp"
#include "run/timing/figures.hpp"

namespace skyproof::run {
namespace {

using Clock = Trace::Clock;

double toMicrosecond(Milliseconds time) {
    return files::roundedTo(3, time.count());
}

report::Frame frameOf(const FrameStats& stats) {
    return {.ms = toMicrosecond(stats.time),
            .streamMs = toMicrosecond(stats.streamTime),
            .waitMs = toMicrosecond(stats.waitTime),
            .poolMs = toMicrosecond(stats.poolTime),
            .gpuMs = stats.gpuTime ? std::optional(toMicrosecond(*stats.gpuTime)) : std::nullopt,
            .uploadBytes = stats.uploadBytes,
            .attaches = stats.attaches,
            .draws = stats.draws,
            .triangles = stats.triangles,
            .residentTiles = stats.residentTiles,
            .missingTiles = stats.missingTiles};
}

/// A frame's total time in each section. Waiting is left out, as it is from the frame's time.
std::vector<report::SectionTime> sectionTimesOf(const FrameStats& stats) {
    std::map<std::string_view, Milliseconds> totals;
    for (const Section& section : stats.sections) totals[section.name] += section.duration;
    totals.erase("wait");
    std::vector<report::SectionTime> times;
    times.reserve(totals.size());
    for (const auto& [name, total] : totals) times.push_back({std::string(name), toMicrosecond(total)});
    std::ranges::stable_sort(times, std::greater{}, &report::SectionTime::ms);
    return times;
}

class PassRecorder {
public:
    PassRecorder(HeadlessRenderer& headless, const Flight& flight, const PassPlan& plan, Trace* trace)
        : headless_(headless), flight_(flight), plan_(plan), trace_(trace) {}

    report::LoadPass record() && {
        const Clock::time_point start = Clock::now();
        while (frameCount() < flight_.frames()) drawFrame();
        do {
            drawFrame();
        } while (!headless_.renderer().settled());
        pass_.framesToSettle = frameCount();
        pass_.settleMs = toMicrosecond(Clock::now() - start);
        for (int i = 0; i < plan_.settledFrames; ++i) {
            for (const Section& section : drawFrame().gpuSections)
                settledGpuMs_[section.name].push_back(toMicrosecond(section.duration));
        }

        if (trace_ != nullptr) trace_->addPass(plan_.label, start, Clock::now());
        pass_.metrics = headless_.renderer().metrics();
        for (const auto& [name, times] : settledGpuMs_)
            pass_.gpuPasses.push_back({std::string(name), percentile(times, 50)});
        std::ranges::stable_sort(pass_.gpuPasses, std::greater{}, &report::SectionTime::ms);
        summarise(pass_);
        return std::move(pass_);
    }

private:
    int frameCount() const { return int(pass_.frames.size()); }

    FrameStats drawFrame() {
        stopIfInterrupted();
        const int index = frameCount();
        const RenderInputs view = flight_.at(index);
        headless_.show(view);
        headless_.renderer().setSkySmoothing(flight_.smoothingAt(index));
        if (index % 10 == 0) showProgress(fmt::format("{}, frame {}", plan_.label, index));
        if (plan_.pacing == Pacing::Realtime && index > 0)
            std::this_thread::sleep_until(lastStart_ + flight_.framePeriod());

        lastStart_ = Clock::now();
        FrameStats stats = headless_.renderer().frame(view.camera);
        if (trace_ != nullptr) trace_->addFrame(index, lastStart_, stats);
        if (index > 0 && index < flight_.frames() && stats.residentTiles != pass_.frames.back().residentTiles)
            trimHeap();
        pass_.frames.push_back(frameOf(stats));
        if (index == 0 || pass_.frames.back().ms > pass_.frames[std::size_t(pass_.worstFrame.index)].ms) {
            pass_.worstFrame = {index, sectionTimesOf(stats)};
        }
        return stats;
    }

    HeadlessRenderer& headless_;
    const Flight& flight_;
    const PassPlan& plan_;
    Trace* trace_;
    Clock::time_point lastStart_;
    std::map<std::string_view, std::vector<double>> settledGpuMs_;
    report::LoadPass pass_{.budget = plan_.budget.name, .cache = plan_.cache};
};

}  // namespace

report::LoadPass timePass(HeadlessRenderer& headless, const Flight& flight, const PassPlan& plan, Trace* trace) {
    if (plan.cache == manifest::Cache::Cold) {
        headless.renderer().dropCaches();
    } else {
        headless.renderer().unload();
    }
    headless.renderer().setBudget(plan.budget.budget, plan.pacing);
    return PassRecorder(headless, flight, plan, trace).record();
}

}  // namespace skyproof::run
