// The shape of report.json. Once released, it only grows.
#include "report/report.hpp"

#include "report/shared_shapes.hpp"

namespace skyproof::report {
namespace stored {

template <>
struct AsName<Status> {
    static constexpr auto kNames = kStatusNames;
};

template <>
struct AsName<RunStatus> {
    static constexpr auto kNames = kRunStatusNames;
};

template <>
struct AsName<Timing> {
    static constexpr auto kNames = kTimingNames;
};

template <>
struct AsName<Pacing> {
    static constexpr auto kNames = kPacingNames;
};

template <>
struct AsName<Change> {
    static constexpr auto kNames = kChangeNames;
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
struct AsObject<Frame> {
    static void members(auto& visit, auto& frame) {
        visit("ms", frame.ms);
        visit("streamMs", frame.streamMs);
        visit("waitMs", frame.waitMs);
        visit("poolMs", frame.poolMs);
        visit("gpuMs", frame.gpuMs);
        visit("uploadBytes", frame.uploadBytes);
        visit("attaches", frame.attaches);
        visit("draws", frame.draws);
        visit("triangles", frame.triangles);
        visit("residentTiles", frame.residentTiles);
        visit("missingTiles", frame.missingTiles);
    }
};

template <>
struct AsObject<SectionTime> {
    static void members(auto& visit, auto& section) {
        visit("name", section.name);
        visit("ms", section.ms);
    }
};

template <>
struct AsObject<WorstFrame> {
    static void members(auto& visit, auto& frame) {
        visit("index", frame.index);
        visit("sections", frame.sections);
    }
};

template <>
struct AsObject<Metrics> {
    static void members(auto& visit, auto& metrics) {
        visit("queuedJobs", metrics.queuedJobs);
        visit("pendingUploads", metrics.pendingUploads);
        visit("residentTiles", metrics.residentTiles);
        visit("residentAssets", metrics.residentAssets);
        visit("cacheBytes", metrics.cacheBytes);
        visit("cacheCapacityBytes", metrics.cacheCapacityBytes);
        visit("cacheHits", metrics.cacheHits);
        visit("cacheMisses", metrics.cacheMisses);
        visit("gpuBytes", metrics.gpuBytes);
        visit("gpuPoolBytes", metrics.gpuPoolBytes);
        visit("lightWrites", metrics.lightWrites);
        visit("lightWritesSkipped", metrics.lightWritesSkipped);
    }
};

template <>
struct AsObject<LoadPass> {
    static void members(auto& visit, auto& pass) {
        visit("budget", pass.budget);
        visit("cache", pass.cache);
        visit("pixelHash", pass.pixelHash);
        visit("capture", pass.capture);
        visit("framesToSettle", pass.framesToSettle);
        visit("settleMs", pass.settleMs);
        visit("p50Ms", pass.p50Ms);
        visit("p95Ms", pass.p95Ms);
        visit("p99Ms", pass.p99Ms);
        visit("maxHitchMs", pass.maxHitchMs);
        visit("streamingP95Ms", pass.streamingP95Ms);
        visit("settledP95Ms", pass.settledP95Ms);
        visit("worstFrame", pass.worstFrame);
        visit("metrics", pass.metrics);
        visit("frames", pass.frames);
    }
};

template <>
struct AsObject<Cause> {
    static void members(auto& visit, auto& cause) {
        visit("layer", cause.layer);
        visit("asset", cause.asset);
        visit("uniqueId", cause.uniqueId);
        visit("change", cause.change);
        visit("share", cause.share);
        visit("sentence", cause.sentence);
        visit("bounds", cause.bounds);
        visit("outline", cause.outline);
    }
};

template <>
struct AsObject<TimingComparison> {
    static void members(auto& visit, auto& comparison) {
        visit("budget", comparison.budget);
        visit("cache", comparison.cache);
        visit("measure", comparison.measure);
        visit("before", comparison.before);
        visit("after", comparison.after);
        visit("verdict", comparison.verdict);
    }
};

template <>
struct AsObject<ReferenceScore> {
    static void members(auto& visit, auto& reference) {
        visit("score", reference.score);
        visit("maxScore", reference.maxScore);
        visit("image", reference.image);
    }
};

template <>
struct AsObject<PhaseEvent> {
    static void members(auto& visit, auto& event) {
        visit("phase", event.phase);
        visit("gameTime", event.gameTime);
        visit("frame", event.frame);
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

template <>
struct AsObject<FileNote> {
    static void members(auto& visit, auto& note) {
        visit("file", note.file);
        visit("message", note.message);
    }
};

template <>
struct AsObject<Checkpoint> {
    static void members(auto& visit, auto& checkpoint) {
        visit("name", checkpoint.name);
        visit("description", checkpoint.description);
        visit("tags", checkpoint.tags);
        visit("status", checkpoint.status);
        visit("timing", checkpoint.timing);
        visit("view", checkpoint.view);
        visit("tiles", checkpoint.tiles);
        visit("capture", checkpoint.capture);
        visit("golden", checkpoint.golden);
        visit("heatMap", checkpoint.heatMap);
        visit("record", checkpoint.record);
        visit("goldenHash", checkpoint.goldenHash);
        visit("deviceGoldenHash", checkpoint.deviceGoldenHash);
        visit("comparedGolden", checkpoint.comparedGolden);
        visit("goldenMessage", checkpoint.goldenMessage);
        visit("wantedSize", checkpoint.wantedSize);
        visit("tolerance", checkpoint.tolerance);
        visit("region", checkpoint.region);
        visit("diff", checkpoint.diff);
        visit("changed", checkpoint.changed);
        visit("worstWindow", checkpoint.worstWindow);
        visit("causes", checkpoint.causes);
        visit("reference", checkpoint.reference);
        visit("missingAssets", checkpoint.missingAssets);
        visit("damagedAssets", checkpoint.damagedAssets);
        visit("repairs", checkpoint.repairs);
        visit("shadowedAssets", checkpoint.shadowedAssets);
        visit("messages", checkpoint.messages);
        visit("warnings", checkpoint.warnings);
        visit("notices", checkpoint.notices);
        visit("phaseEvents", checkpoint.phaseEvents);
        visit("comparisons", checkpoint.comparisons);
        visit("passes", checkpoint.passes);
    }
};

template <>
struct AsObject<Shard> {
    static void members(auto& visit, auto& shard) {
        visit("index", shard.index);
        visit("count", shard.count);
    }
};

template <>
struct AsObject<Sources> {
    static void members(auto& visit, auto& sources) {
        visit("goldens", sources.goldens);
        visit("shaders", sources.shaders);
        visit("dataRoots", sources.dataRoots);
        visit("files", sources.files);
    }
};

template <>
struct AsObject<Orphan> {
    static void members(auto& visit, auto& orphan) {
        visit("file", orphan.file);
        visit("hash", orphan.hash);
    }
};

template <>
struct AsObject<ReferenceCount> {
    static void members(auto& visit, auto& count) {
        visit("compared", count.compared);
        visit("absent", count.absent);
    }
};

template <>
struct AsObject<Report> {
    static void members(auto& visit, auto& report) {
        visit("version", report.version);
        visit("program", report.program);
        visit("status", report.status);
        visit("device", report.device);
        visit("workingFolder", report.workingFolder);
        visit("manifest", report.manifest);
        visit("goldenFolder", report.goldenFolder);
        visit("manifestHash", report.manifestHash);
        visit("filtered", report.filtered);
        visit("selected", report.selected);
        visit("shard", report.shard);
        visit("sources", report.sources);
        visit("pacing", report.pacing);
        visit("shaderWarmupMs", report.shaderWarmupMs);
        visit("seconds", report.seconds);
        visit("orphans", report.orphans);
        visit("checkpoints", report.checkpoints);
    }
};

}  // namespace stored

ReferenceCount countReferences(const Report& report) {
    ReferenceCount count;
    for (const Checkpoint& checkpoint : report.checkpoints) {
        if (checkpoint.reference) ++(checkpoint.reference->score ? count.compared : count.absent);
    }
    return count;
}

std::string toJson(const Report& report) {
    stored::Json json = stored::write(report);
    json["references"] = stored::write(countReferences(report));
    return stored::layOut(json);
}

Report readReport(const std::filesystem::path& file) {
    return stored::load<Report>(file, stored::parse(file, kReportVersion, "status"));
}

}  // namespace skyproof::report
