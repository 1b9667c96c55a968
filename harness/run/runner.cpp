#include "run/runner.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <exception>
#include <map>
#include <thread>

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "assets/fingerprint.hpp"
#include "files/files.hpp"
#include "files/text.hpp"
#include "run/choice.hpp"
#include "run/console.hpp"
#include "run/flight/inspection.hpp"
#include "run/goldens.hpp"
#include "run/interrupt.hpp"
#include "run/itinerary.hpp"
#include "run/judging_queue.hpp"
#include "run/run_folder.hpp"
#include "run/sources/folder_source.hpp"
#include "run/sources/timed_source.hpp"
#include "run/timing/figures.hpp"

namespace skyproof::run {
namespace {

namespace fs = std::filesystem;
using OnResult = std::function<void(const report::Checkpoint&)>;

/// Regions, masks and files of landmarks are checked before anything is drawn, and all at once.
void checkAreas(const manifest::Manifest& manifest, const Checkpoints& checkpoints) {
    std::string problems;
    for (const manifest::Checkpoint* checkpoint : checkpoints) {
        try {
            if (const auto selection = checkpoint->area.load(); !selection.isWhole())
                selection.resolve(checkpoint->size);
            if (const auto& reference = checkpoint->reference; reference && !reference->isAbsent()) reference->load();
        } catch (const InputError& error) {
            problems += fmt::format("{}{}: {}: {}", problems.empty() ? "" : "\n", manifest.file.string(),
                                    checkpoint->name, error.what());
        }
    }
    if (!problems.empty()) throw InputError(problems);
}

/// The run folder's pictures are deleted at the start, so no input may be among them.
void checkFolders(const manifest::Manifest& manifest, const RunOptions& options) {
    const auto refuse = [&](const fs::path& input) {
        throw InputError(fmt::format("--out {} overlaps {}; give another", options.out.string(), input.string()));
    };
    if (files::routeWithin(manifest.golden, options.out) == ".") refuse(manifest.golden);
    if (options.frames && files::routeWithin(*options.frames, options.out) == ".") refuse(*options.frames);
    for (const char* own : {"captures", "goldens", "diffs"}) {
        if (files::routeWithin(options.out / own, manifest.golden)) refuse(manifest.golden);
        if (options.captures && files::routeWithin(options.out / own, *options.captures)) refuse(*options.captures);
    }
    if (std::error_code ignored; options.captures && !fs::is_directory(*options.captures, ignored)) {
        throw InputError(fmt::format("--captures {}: there is no such folder", options.captures->string()));
    }
}

/// `budgets` is null for another renderer, which names its own.
void checkBaseline(const report::Report& baseline, const Checkpoints& checkpoints,
                   const std::vector<manifest::NamedBudget>* budgets) {
    const auto isRun = [&](const report::LoadPass& pass) {
        return budgets == nullptr || std::ranges::count(*budgets, pass.budget, &manifest::NamedBudget::name) > 0;
    };
    const auto isComparable = [&](const report::Checkpoint& earlier) {
        return std::ranges::count(checkpoints, earlier.name, &manifest::Checkpoint::name) > 0 &&
               std::ranges::any_of(earlier.passes, isRun);
    };
    if (std::ranges::none_of(baseline.checkpoints, isComparable)) {
        throw InputError(
            "--baseline: that report has none of this run's checkpoints under any of this run's budgets, so nothing "
            "would be compared");
    }
}

/// Also opens the folder of `--frames`. That deletes what it held, so it waits until the data and the device have
/// opened.
std::unique_ptr<PictureSource> openSource(const manifest::Manifest& manifest, const RunOptions& options,
                                          const std::vector<manifest::NamedBudget>& budgets, Trace& trace,
                                          std::optional<files::OutputFolder>& frames) {
    if (options.captures) return std::make_unique<FolderSource>(*options.captures);
    // An itinerary passes most tiles more than once. The cache holds about fifteen real tiles and their objects.
    DrawOptions untimed = options.headless;
    untimed.renderer.cacheBytes = std::size_t{192} << 20;
    std::unique_ptr<RenderedSource> source =
        options.imagesOnly ? std::make_unique<RenderedSource>(openWorld(manifest.data), untimed)
                           : std::make_unique<TimedSource>(openWorld(manifest.data), options.headless, budgets,
                                                           options.pacing, options.trace ? &trace : nullptr);
    if (options.frames) frames.emplace(*options.frames);
    if (!options.isRound)
        source->inspectFlights({budgets, !options.imagesOnly || frames.has_value(), frames ? &*frames : nullptr});
    return source;
}

void applyTimingGates(const manifest::Checkpoint& checkpoint, const RunOptions& options, const std::string& deviceClass,
                      report::Checkpoint& result) {
    applyPopLimits(result, checkpoint.limits, deviceClass);
    if (result.passes.empty()) {
        const auto needsTimes = [](const manifest::Limit& limit) {
            return limit.ceilings.size() > limit.ceilings.count(manifest::Measure::Pop);
        };
        const std::string reason =
            options.captures ? "--captures has no NAME.passes.json" : "--images-only times nothing";
        if (std::ranges::any_of(checkpoint.limits, needsTimes))
            result.notices.push_back("the limits were not applied, since " + reason);
        if (options.baseline) result.notices.push_back("the baseline was not applied, since " + reason);
        return;
    }
    noteShortPasses(result);
    applyLimits(result, checkpoint.limits, deviceClass);
    if (options.baseline) applyBaseline(result, *options.baseline, options.maxSlowdown);
    if (options.builds) compareBuilds(*options.builds, result, options.maxSlowdown);
}

report::Sources sourcesOfShard(const manifest::Manifest& manifest, const Checkpoints& chosen, const SourceFacts& facts,
                               const std::string& deviceClass) {
    report::Sources sources{.dataRoots = int(manifest.data.roots.size()), .files = facts.filesRead};
    for (const ShaderFile& shader : facts.shaders) sources.shaders = assets::combine(sources.shaders, shader.code);
    for (const manifest::Checkpoint* checkpoint : chosen) {
        for (const std::string& name : checkpoint->goldenNames())
            sources.goldens = assets::combine(sources.goldens, hashOfGoldens(manifest.golden, deviceClass, name));
    }
    return sources;
}

/// Makes a path relative if it is inside the working folder, so it also works in another checkout.
std::string portable(const fs::path& path) {
    return files::routeWithin(".", path).value_or(fs::absolute(path).lexically_normal());
}

report::Report blankReport(const manifest::Manifest& manifest, const RunOptions& options, const Checkpoints& chosen) {
    report::Report report{.program = options.program,
                          .date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                          .labels = options.labels,
                          .workingFolder = fs::current_path(),
                          .manifest = portable(manifest.file),
                          .goldenFolder = portable(manifest.golden),
                          .manifestHash = serial::hexOf(manifest.fingerprint),
                          .filtered = !options.filters.empty() || !options.tags.empty(),
                          .shard = options.shard,
                          .pacing = options.pacing};
    for (const manifest::Checkpoint* checkpoint : chosen) report.selected.push_back(checkpoint->name);
    return report;
}

void sortLike(const Checkpoints& order, std::vector<report::Checkpoint>& results) {
    std::map<std::string, std::size_t> places;
    for (const manifest::Checkpoint* checkpoint : order) places.emplace(checkpoint->name, places.size());
    std::ranges::sort(results, {}, [&](const report::Checkpoint& result) { return places.at(result.name); });
}

/// Captures and queues each checkpoint. Returns the exception that stopped it early, unless that was an interrupt.
std::exception_ptr captureAll(const Checkpoints& checkpoints, PictureSource& source,
                              const std::function<CapturedCheckpoint(const manifest::Checkpoint&)>& capture,
                              JudgingQueue& queue) {
    std::exception_ptr fault;
    const auto attempt = [&](const auto& work) {
        try {
            work();
        } catch (const Interrupted&) {
            note("Interrupted.");
        } catch (const std::exception&) {
            if (!fault) fault = std::current_exception();
        }
    };
    attempt([&] {
        for (std::size_t i = 0; i < checkpoints.size(); ++i) {
            stopIfInterrupted();
            showProgress(fmt::format("{} ({} of {})", checkpoints[i]->name, i + 1, checkpoints.size()));
            if (i + 1 < checkpoints.size() && !source.needsQuiet()) source.preload(*checkpoints[i + 1]);
            queue.push(*checkpoints[i], capture(*checkpoints[i]));
        }
    });
    while (!queue.isEmpty()) attempt([&] { queue.finish(); });
    showProgress("");
    return fault;
}

}  // namespace

report::Report runManifest(const manifest::Manifest& manifest, const RunOptions& options, const OnResult& onResult) {
    const auto start = std::chrono::steady_clock::now();
    const auto budgets = chooseBudgets(manifest, options.budgets);
    const Checkpoints chosen = timedUnder(budgets, chooseCheckpoints(manifest, options.filters, options.tags));
    const Checkpoints checkpoints = options.shard ? shardOf(chosen, *options.shard) : chosen;
    checkFolders(manifest, options);
    if (options.baseline) checkBaseline(*options.baseline, chosen, options.captures ? nullptr : &budgets);
    if (options.builds) checkOtherBuild(*options.builds);
    if (options.frames &&
        std::ranges::none_of(chosen, [](const manifest::Checkpoint* each) { return each->path.has_value(); }))
        throw InputError("--frames writes the frames of flights, and none of these checkpoints has a path");
    if (!options.captures) checkAreas(manifest, checkpoints);
    Trace trace;
    std::optional<files::OutputFolder> frames;
    const std::unique_ptr source = openSource(manifest, options, budgets, trace, frames);

    // Opening the folder deletes the previous run, so the inputs are validated before this point.
    files::OutputFolder out(options.out);
    claimReports(out);
    for (const manifest::Checkpoint* checkpoint : checkpoints) {
        for (const std::string& name : checkpoint->goldenNames()) checkRoomFor(name, out);
    }
    const auto traceInside = options.trace ? files::routeWithin(out.path(), *options.trace) : std::nullopt;
    const std::optional traceFile = traceInside ? out.claim(*traceInside) : options.trace;
    catchInterrupts();

    report::Report report = blankReport(manifest, options, chosen);
    if (!options.imagesOnly)
        std::ranges::transform(budgets, std::back_inserter(report.budgets), &manifest::NamedBudget::name);
    report.device = source->facts().device;
    report.device.deviceClass = options.deviceClass.value_or(report.device.deviceClass);
    report.orphans = findOrphans(manifest, report.device.deviceClass);

    const std::size_t depth = source->needsQuiet() ? 0 : std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
    JudgingQueue queue(
        {out, manifest.golden, report.device, options.program, options.embedReferences}, depth,
        [&](report::Checkpoint result) { onResult(report.checkpoints.emplace_back(std::move(result))); });
    const auto capture = [&](const manifest::Checkpoint& checkpoint) {
        CapturedCheckpoint captured(checkpoint);
        try {
            source->capture(checkpoint, captured, out);
            if (!captured.faulty) applyTimingGates(checkpoint, options, report.device.deviceClass, captured.result);
        } catch (const InputError& error) {
            captured.fault(error.what());
        }
        return captured;
    };
    // A timed pass starts with nothing loaded, so it gains nothing from its neighbours.
    const bool sharesTiles = options.imagesOnly && !options.captures;
    const std::exception_ptr fault =
        captureAll(sharesTiles ? itineraryOf(checkpoints) : checkpoints, *source, capture, queue);
    sortLike(checkpoints, report.checkpoints);

    if (options.shard) report.sources = sourcesOfShard(manifest, chosen, source->facts(), report.device.deviceClass);
    report.status = statusOf(report, report.checkpoints.size() == checkpoints.size());
    report.shaderWarmupMs = std::round(source->facts().warmUpTime.count());
    report.seconds = files::roundedTo(3, Milliseconds(std::chrono::steady_clock::now() - start).count() / 1000);
    writeReports(out, report);
    if (traceFile) files::write(*traceFile, trace.json());
    if (fault) std::rethrow_exception(fault);
    return report;
}

}  // namespace skyproof::run
