#include "run/photographer.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "report/digest.hpp"
#include "run/causes/recording.hpp"
#include "run/console.hpp"
#include "run/goldens.hpp"
#include "run/timing/figures.hpp"
#include "run/timing/pass.hpp"
#include "run/warnings.hpp"

namespace skyproof::run {
namespace {

/// A driver's family may be any text, and a class names a folder.
std::string classOf(std::string family) {
    std::ranges::replace_if(
        family,
        [](char c) {
            return !manifest::isValidName({&c, 1});
        },
        '-');
    return manifest::isValidName(family) ? family : "unknown";
}

}  // namespace

Photographer::Photographer(const manifest::Data& data, std::vector<manifest::NamedBudget> budgets,
                           const RunOptions& options)
    : options_(options), budgets_(std::move(budgets)) {
    if (options.captures) {
        device_ = {.renderer = "another renderer's captures", .deviceClass = "captures"};
    } else {
        world_ = openWorld(data);
        const auto start = Trace::Clock::now();
        const DeviceInfo& info = studio_.emplace(world_, options.studio).device();
        warmUpTime_ = Trace::Clock::now() - start;
        device_ = {info.vendor, info.renderer, info.version, info.software, classOf(info.family)};
    }
    device_.deviceClass = options.deviceClass.value_or(device_.deviceClass);
}

Shot Photographer::shoot(const manifest::Checkpoint& checkpoint, files::OutputFolder& out) {
    Shot shot{{.name = checkpoint.name,
               .description = checkpoint.description,
               .tags = checkpoint.tags,
               .tolerance = checkpoint.tolerance}};
    try {
        if (options_.captures) {
            shot.capture = Capture{compare::readPicture(*options_.captures / (checkpoint.name + ".png"))};
        } else {
            draw(checkpoint, shot, out);
        }
    } catch (const InputError& error) {
        shot.fault(error.what());
    }
    return shot;
}

void Photographer::draw(const manifest::Checkpoint& checkpoint, Shot& shot, files::OutputFolder& out) {
    const View& view = shot.view.emplace(resolve(*world_, checkpoint));
    shot.result.view = summaryOf(view);
    if (options_.isTimed()) {
        timePasses(checkpoint, shot, out);
    } else {
        studio_->show(view);
        shot.arriving = studio_->renderer().startCapture(view.camera, {.objects = true});
    }
    report::listProblems(studio_->renderer().problems(), shot.result);
    shot.result.warnings = warningsAbout(*world_, view);
    requireAssets(checkpoint, shot.result.missingAssets);
    judgeTimes(checkpoint, shot.result);
}

void Photographer::warmUp(const View& view) {
    if (!warmedUp_.emplace(view.camera.size, view.scene.quality.viewDistance).second) return;
    showProgress("warming up the shaders");
    const auto start = Trace::Clock::now();
    studio_->show(view);
    studio_->renderer().warmUp(view.camera.size);
    warmUpTime_ += Trace::Clock::now() - start;
}

void Photographer::timePasses(const manifest::Checkpoint& checkpoint, Shot& shot, files::OutputFolder& out) {
    const Flight flight(checkpoint, *shot.view);
    warmUp(*shot.view);
    std::map<std::string, Image> picturesByHash;
    for (const manifest::NamedBudget& budget : budgets_) {
        for (const manifest::Cache cache : {manifest::Cache::Cold, manifest::Cache::Warm}) {
            const PassPlan plan{.label = fmt::format("{} {} {}", checkpoint.name, budget.name, report::nameOf(cache)),
                                .budget = budget,
                                .cache = cache,
                                .pacing = options_.pacing,
                                .settledFrames = checkpoint.settledFrames};
            report::Pass pass = timePass(*studio_, flight, plan, options_.trace ? &trace_ : nullptr);
            Image picture = studio_->renderer().lastPicture();
            pass.pixelHash = hashOf(picture);
            picturesByHash.emplace(pass.pixelHash, std::move(picture));
            shot.result.passes.push_back(std::move(pass));
        }
    }
    shot.capture = studio_->capture(*shot.view, {.objects = true});
    shot.result.phaseEvents = flight.phaseEvents(shot.capture->sky.calendar);
    checkPassesAgree(picturesByHash, shot, out);
}

void Photographer::judgeTimes(const manifest::Checkpoint& checkpoint, report::Checkpoint& result) const {
    applyLimits(result, checkpoint.limits, device_.deviceClass);
    if (options_.baseline) applyBaseline(result, *options_.baseline, options_.maxSlowdown);
    if (options_.contest) holdContest(*options_.contest, result, options_.maxSlowdown);
}

}  // namespace skyproof::run
