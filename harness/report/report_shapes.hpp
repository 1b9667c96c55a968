// The schema of report.json, which report.html also uses. Released fields stay; new ones may be added. A member that is
// added to one of these structs stops the build until it is listed here.
#pragma once

#include "report/report.hpp"
#include "serial/shapes.hpp"

namespace skyproof {

SKYPROOF_MEMBERS(report::Frame, ms, streamMs, waitMs, poolMs, gpuMs, uploadBytes, attaches, draws, triangles,
                 residentTiles, missingTiles);
SKYPROOF_MEMBERS(report::SectionTime, name, ms);
SKYPROOF_MEMBERS(report::WorstFrame, index, sections);
SKYPROOF_MEMBERS(report::LoadPass, budget, cache, pixelHash, capture, framesToSettle, settleMs, p50Ms, p95Ms, p99Ms,
                 maxHitchMs, streamingP95Ms, settledP95Ms, gpuP50Ms, gpuP95Ms, gpuPasses, unmeasured, worstFrame,
                 metrics, frames);
SKYPROOF_MEMBERS(report::Cause, layer, asset, uniqueId, change, share, sentence, bounds, outline);
SKYPROOF_MEMBERS(report::TimingComparison, budget, cache, measure, before, after, verdict);
SKYPROOF_MEMBERS(report::ReferenceScore, score, maxScore, image);
SKYPROOF_MEMBERS(report::PhaseEvent, phase, gameTime, frame);
SKYPROOF_MEMBERS(report::Pop, budget, window, frame, limit, causes, capture, expected, heatMap, worstWindow, byFrame);
SKYPROOF_MEMBERS(report::Filmstrip, image, frameSize, columns, count, step);
SKYPROOF_MEMBERS(report::FileNote, file, message);
SKYPROOF_MEMBERS(report::ViewSummary, map, position, pose, size, gameTime);
SKYPROOF_MEMBERS(report::Checkpoint, name, description, tags, status, timing, view, tiles, settingsHash, pixelHash,
                 capture, golden, heatMap, record, goldenHash, deviceGoldenHash, comparedGolden, goldenMessage,
                 wantedSize, tolerance, region, diff, changed, worstWindow, causes, reference, missingAssets,
                 damagedAssets, repairs, shadowedAssets, messages, warnings, notices, phaseEvents, comparisons, passes,
                 pop, filmstrip, keyframes, frame);
SKYPROOF_MEMBERS(report::Shard, index, count);
SKYPROOF_MEMBERS(report::Sources, goldens, shaders, dataRoots, files);
SKYPROOF_MEMBERS(report::Orphan, file, hash);
SKYPROOF_MEMBERS(report::Report, version, program, date, labels, status, device, workingFolder, manifest, goldenFolder,
                 manifestHash, filtered, selected, shard, sources, budgets, pacing, shaderWarmupMs, seconds, orphans,
                 checkpoints);
SKYPROOF_MEMBERS(report::ReferenceCount, compared, absent);
SKYPROOF_MEMBERS(Metrics, queuedJobs, pendingUploads, residentTiles, residentAssets, cacheBytes, cacheCapacityBytes,
                 cacheHits, cacheMisses, gpuBytes, gpuPoolBytes, glObjects, lightWrites, lightWritesSkipped);

namespace serial {

template <>
struct AsName<report::Status> {
    static constexpr auto kNames = report::kStatusNames;
};
template <>
struct AsName<report::RunStatus> {
    static constexpr auto kNames = report::kRunStatusNames;
};
template <>
struct AsName<report::Timing> {
    static constexpr auto kNames = report::kTimingNames;
};
template <>
struct AsName<report::Change> {
    static constexpr auto kNames = report::kChangeNames;
};
template <>
struct AsName<Pacing> {
    static constexpr auto kNames = report::kPacingNames;
};
template <>
struct AsName<manifest::Cache> {
    static constexpr auto kNames = manifest::kCacheNames;
};
template <>
struct AsName<compare::Rule> {
    static constexpr auto kNames = compare::kRuleNames;
};
template <>
struct AsList<compare::Region> {
    static auto of(auto& v) { return std::tie(v.x, v.y, v.width, v.height); }
};

template <>
struct AsObject<report::Device> {
    static void members(auto& visit, auto& device) {
        visit("vendor", device.vendor);
        visit("renderer", device.renderer);
        visit("version", device.version);
        visit("software", device.software);
        visit("class", device.deviceClass);
        visit("fingerprint", device.fingerprint);
    }
};

template <>
struct AsObject<compare::Tolerance> {
    static void members(auto& visit, auto& tolerance) {
        visit("mean", tolerance.mean);
        visit("window", tolerance.window);
        visit("exact", tolerance.exact);
        visit("auto", tolerance.automatic);
    }
};

template <>
struct AsObject<compare::Diff> {
    static void members(auto& visit, auto& diff) {
        visit("identical", diff.identical);
        visit("mean", diff.mean);
        visit("max", diff.max);
        visit("window", diff.window);
        visit("pass", diff.pass);
        visit("rule", diff.rule);
    }
};

}  // namespace serial
}  // namespace skyproof
