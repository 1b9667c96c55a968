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
#include "run/timing/load_pass.hpp"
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
        const DeviceInfo& info = headless_.emplace(world_, options.headless).device();
        device_ = {info.vendor,   info.renderer,        info.version,
                   info.software, classOf(info.family), report::hexOf(headless_->deviceFingerprint())};
        warmUpTime_ = Trace::Clock::now() - start;
    }
    device_.deviceClass = options.deviceClass.value_or(device_.deviceClass);
}

CapturedCheckpoint Photographer::shoot(const manifest::Checkpoint& checkpoint, files::OutputFolder& out) {
    CapturedCheckpoint captured{{.name = checkpoint.name,
                                 .description = checkpoint.description,
                                 .tags = checkpoint.tags,
                                 .tolerance = checkpoint.tolerance,
                                 .region = checkpoint.area.region}};
    try {
        if (options_.captures) {
            readCapture(checkpoint, captured);
        } else {
            draw(checkpoint, captured, out);
        }
    } catch (const InputError& error) {
        captured.fault(error.what());
    }
    if (world_) checkDataStayed(captured);
    if (!options_.isTimed() && !checkpoint.limits.empty()) {
        captured.result.notices.push_back(fmt::format("the limits were not applied, since {} times nothing",
                                                      options_.captures ? "--captures" : "--images-only"));
    }
    return captured;
}

std::map<std::string, Fingerprint> Photographer::filesRead() const {
    return world_ ? world_->files().log().contents() : std::map<std::string, Fingerprint>();
}

void Photographer::readCapture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured) const {
    const auto file = *options_.captures / (checkpoint.name + ".png");
    const files::Bytes content = files::read(file, compare::kMaxPictureFileBytes);
    captured.capture = Capture{compare::decodePicture(content, file.string())};
    captured.alpha = compare::decodeAlpha(content);
    if (!checkpoint.statesSize || captured.capture->image.size == checkpoint.size) return;
    captured.result.wantedSize = checkpoint.size;
    captured.result.warnings.push_back(
        fmt::format("the picture is {}x{}, and the checkpoint's size is {}x{}", captured.capture->image.size.width,
                    captured.capture->image.size.height, checkpoint.size.width, checkpoint.size.height));
}

/// An edit explains any other fault of the captured, such as passes that disagree, so it takes their place.
void Photographer::checkDataStayed(CapturedCheckpoint& captured) {
    constexpr std::size_t kMostNamed = 8;
    const std::set edited = world_->files().log().takeEdited();
    if (edited.empty()) return;
    const auto last = std::next(edited.begin(), std::ptrdiff_t(std::min(edited.size(), kMostNamed)));
    captured.result.messages.clear();
    captured.fault(fmt::format("the data was edited during the run: {}{}; run again",
                               fmt::join(edited.begin(), last, ", "), last != edited.end() ? " and more" : ""));
    headless_->renderer().dropCaches();
}

void Photographer::draw(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                        files::OutputFolder& out) {
    const RenderInputs& view = captured.view.emplace(resolve(*world_, checkpoint));
    captured.result.view = summaryOf(view);
    if (options_.isTimed()) {
        timePasses(checkpoint, captured, out);
    } else {
        headless_->show(view);
        captured.arriving = headless_->renderer().startCapture(view.camera, {.objects = true});
    }
    captured.listedTiles = tilesListedFor(*world_, view.scene);
    report::listProblems(headless_->renderer().problems(), captured.result);
    captured.result.warnings = warningsAbout(*world_, view);
    requireAssets(checkpoint, captured.result.missingAssets);
    judgeTimes(checkpoint, captured.result);
}

void Photographer::warmUp(const RenderInputs& view) {
    if (!warmedUp_.emplace(view.camera.size, view.scene.quality.viewDistance).second) return;
    showProgress("warming up the shaders");
    const auto start = Trace::Clock::now();
    headless_->show(view);
    headless_->renderer().warmUp(view.camera.size);
    warmUpTime_ += Trace::Clock::now() - start;
}

void Photographer::timePasses(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                              files::OutputFolder& out) {
    const Flight flight(checkpoint, *captured.view);
    warmUp(*captured.view);
    std::map<std::string, Image> picturesByHash;
    for (const manifest::NamedBudget& budget : budgets_) {
        for (const manifest::Cache cache : {manifest::Cache::Cold, manifest::Cache::Warm}) {
            const PassPlan plan{.label = fmt::format("{} {} {}", checkpoint.name, budget.name, report::nameOf(cache)),
                                .budget = budget,
                                .cache = cache,
                                .pacing = options_.pacing,
                                .settledFrames = checkpoint.settledFrames};
            report::LoadPass pass = timePass(*headless_, flight, plan, options_.trace ? &trace_ : nullptr);
            Image picture = headless_->renderer().lastPicture();
            pass.pixelHash = hashOf(picture);
            picturesByHash.emplace(pass.pixelHash, std::move(picture));
            captured.result.passes.push_back(std::move(pass));
        }
    }
    captured.capture = headless_->capture(*captured.view, {.objects = true});
    captured.result.phaseEvents = flight.phaseEvents(captured.capture->sky.calendar);
    checkPassesAgree(picturesByHash, captured, out);
}

void Photographer::judgeTimes(const manifest::Checkpoint& checkpoint, report::Checkpoint& result) const {
    if (options_.isTimed()) applyLimits(result, checkpoint.limits, device_.deviceClass);
    if (options_.baseline) applyBaseline(result, *options_.baseline, options_.maxSlowdown);
    if (options_.builds) compareBuilds(*options_.builds, result, options_.maxSlowdown);
}

}  // namespace skyproof::run
