#include "run/photographer.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <skyproof/error.hpp>

#include "assets/file_system.hpp"
#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "query/state.hpp"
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

/// None if the WDT is damaged, as a scene may allow.
std::vector<TileKey> tilesListedFor(const World& world, const Scene& scene) {
    query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
    const formats::Wdt* wdt = lookup.wdt(scene.map);
    return wdt != nullptr ? wdt->tiles() : std::vector<TileKey>();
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
        device_ = {info.vendor,   info.renderer,        info.version,
                   info.software, classOf(info.family), report::hexOf(studio_->deviceFingerprint())};
        warmUpTime_ = Trace::Clock::now() - start;
    }
    device_.deviceClass = options.deviceClass.value_or(device_.deviceClass);
}

Shot Photographer::shoot(const manifest::Checkpoint& checkpoint, files::OutputFolder& out) {
    Shot shot{{.name = checkpoint.name,
               .description = checkpoint.description,
               .tags = checkpoint.tags,
               .tolerance = checkpoint.tolerance,
               .region = checkpoint.area.region}};
    try {
        if (options_.captures) {
            readCapture(checkpoint, shot);
        } else {
            draw(checkpoint, shot, out);
        }
    } catch (const InputError& error) {
        shot.fault(error.what());
    }
    if (world_) checkDataStayed(shot);
    if (!options_.isTimed() && !checkpoint.limits.empty()) {
        shot.result.notices.push_back(fmt::format("the limits were not applied, since {} times nothing",
                                                  options_.captures ? "--captures" : "--images-only"));
    }
    return shot;
}

std::map<std::string, Fingerprint> Photographer::filesRead() const {
    return world_ ? world_->files().log().contents() : std::map<std::string, Fingerprint>();
}

void Photographer::readCapture(const manifest::Checkpoint& checkpoint, Shot& shot) const {
    const auto file = *options_.captures / (checkpoint.name + ".png");
    const files::Bytes content = files::read(file, compare::kMaxPictureFileBytes);
    shot.capture = Capture{compare::decodePicture(content, file.string())};
    shot.alpha = compare::decodeAlpha(content);
    if (!checkpoint.statesSize || shot.capture->image.size == checkpoint.size) return;
    shot.result.wantedSize = checkpoint.size;
    shot.result.warnings.push_back(fmt::format("the picture is {}x{}, and the checkpoint's size is {}x{}",
                                               shot.capture->image.size.width, shot.capture->image.size.height,
                                               checkpoint.size.width, checkpoint.size.height));
}

/// An edit explains any other fault of the shot, such as passes that disagree, so it takes their place.
void Photographer::checkDataStayed(Shot& shot) {
    constexpr std::size_t kMostNamed = 8;
    const std::set edited = world_->files().log().takeEdited();
    if (edited.empty()) return;
    const auto last = std::next(edited.begin(), std::ptrdiff_t(std::min(edited.size(), kMostNamed)));
    shot.result.messages.clear();
    shot.fault(fmt::format("the data was edited during the run: {}{}; run again", fmt::join(edited.begin(), last, ", "),
                           last != edited.end() ? " and more" : ""));
    studio_->renderer().dropCaches();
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
    shot.listedTiles = tilesListedFor(*world_, view.scene);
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
    if (options_.isTimed()) applyLimits(result, checkpoint.limits, device_.deviceClass);
    if (options_.baseline) applyBaseline(result, *options_.baseline, options_.maxSlowdown);
    if (options_.contest) holdContest(*options_.contest, result, options_.maxSlowdown);
}

}  // namespace skyproof::run
