#include "run/merge.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "run/run_folder.hpp"

namespace skyproof::run {
namespace {

struct ShardRun {
    std::filesystem::path folder;
    report::Report report;

    report::Shard shard() const { return report.shard.value_or(report::Shard{}); }
};

/// The budget names of a report's timed passes. None if no checkpoint got as far as a picture.
std::optional<std::set<std::string>> budgetsOf(const report::Report& report) {
    if (!report.budgets.empty()) return std::set(report.budgets.begin(), report.budgets.end());
    // An untimed run has none, and the first release did not list them.
    for (const report::Checkpoint& checkpoint : report.checkpoints) {
        if (checkpoint.status == report::Status::Error) continue;
        std::set<std::string> budgets;
        for (const report::LoadPass& pass : checkpoint.passes) budgets.insert(pass.budget);
        return budgets;
    }
    return std::nullopt;
}

/// Names the setting in which two shards differ. Empty if they can belong to one run.
std::string_view whatDiffers(const ShardRun& a, const ShardRun& b) {
    if (a.report.manifestHash != b.report.manifestHash) return "manifest";
    if (a.report.selected != b.report.selected) return "choice of checkpoints";
    if (a.shard().count != b.shard().count) return "number of shards";
    if (a.report.device.deviceClass != b.report.device.deviceClass) return "class of device";
    const auto budgetsOfA = budgetsOf(a.report), budgetsOfB = budgetsOf(b.report);
    if (budgetsOfA && budgetsOfB && budgetsOfA != budgetsOfB) return "choice of budgets";
    if (a.report.pacing != b.report.pacing) return "pacing";
    return a.report.program != b.report.program ? "version of skyproof" : "";
}

/// Names the source in which two shards differ, if any. Only the files that both shards read are compared.
std::string whatSourceDiffers(const report::Sources& a, const report::Sources& b) {
    if (a.goldens != b.goldens) return "other goldens";
    if (a.shaders != b.shaders) return "other shaders";
    if (a.dataRoots != b.dataRoots) return "other data";
    for (const auto& [name, content] : a.files) {
        const auto found = b.files.find(name);
        if (found != b.files.end() && found->second != content) return "other data in " + name;
    }
    return "";
}

void checkSources(const std::vector<ShardRun>& parts) {
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        for (const ShardRun& earlier : std::span(parts.begin(), part)) {
            if (!part->report.sources || !earlier.report.sources) continue;
            const std::string difference = whatSourceDiffers(*earlier.report.sources, *part->report.sources);
            if (difference.empty()) continue;
            throw InputError(fmt::format("{} is not from the same run as {}: it has {}", part->folder.string(),
                                         earlier.folder.string(), difference));
        }
    }
}

void checkWhole(const std::vector<ShardRun>& parts) {
    // Compare against a shard that has a picture, since the budgets of one without are unknown.
    const ShardRun& first =
        *std::ranges::max_element(parts, {}, [](const ShardRun& part) { return budgetsOf(part.report).has_value(); });
    std::map<int, const ShardRun*> byIndex;
    for (const ShardRun& part : parts) {
        if (const auto difference = whatDiffers(first, part); !difference.empty()) {
            throw InputError(fmt::format("{} is not from the same run as {}: it has another {}", part.folder.string(),
                                         first.folder.string(), difference));
        }
        if (const auto [earlier, isNew] = byIndex.emplace(part.shard().index, &part); !isNew) {
            throw InputError(fmt::format("shard {}/{} is repeated: {} and {}", part.shard().index, part.shard().count,
                                         earlier->second->folder.string(), part.folder.string()));
        }
    }
    for (int index = 1; index <= first.shard().count; ++index) {
        if (!byIndex.contains(index))
            throw InputError(fmt::format("shard {}/{} is missing", index, first.shard().count));
    }
}

std::vector<std::string> filesOf(const report::Checkpoint& checkpoint) {
    std::vector names{checkpoint.capture, checkpoint.record, checkpoint.golden, checkpoint.heatMap};
    if (checkpoint.reference) names.push_back(checkpoint.reference->image);
    for (const report::LoadPass& pass : checkpoint.passes) names.push_back(pass.capture);
    if (const auto& pop = checkpoint.pop) names.insert(names.end(), {pop->capture, pop->expected, pop->heatMap});
    if (checkpoint.filmstrip) names.push_back(checkpoint.filmstrip->image);
    for (const report::Checkpoint& keyframe : checkpoint.keyframes)
        std::ranges::move(filesOf(keyframe), std::back_inserter(names));
    std::erase(names, "");
    return names;
}

/// Maps each file that the shards' reports name to its path on disk.
std::map<std::string, std::filesystem::path> sourcesOf(const std::vector<ShardRun>& parts) {
    std::map<std::string, std::filesystem::path> sources;
    for (const ShardRun& part : parts) {
        for (const report::Checkpoint& checkpoint : part.report.checkpoints) {
            for (const std::string& name : filesOf(checkpoint)) {
                const auto& file = sources[name] = files::within(part.folder, name);
                if (!files::isFile(file)) throw InputError(fmt::format("{}: the shard lacks this file", file.string()));
            }
        }
    }
    return sources;
}

/// Every shard's labels. Where shards give one label different values, such as their runners' names, all are kept.
report::Labels labelsOf(const std::vector<ShardRun>& parts) {
    std::map<std::string, std::set<std::string>> valuesByKey;
    for (const ShardRun& part : parts) {
        for (const auto& [key, value] : part.report.labels) valuesByKey[key].insert(value);
    }
    report::Labels labels;
    for (const auto& [key, values] : valuesByKey) {
        labels[key] = fmt::format("{}", fmt::join(values, ", "));
        if (key == report::kCommitLabel && values.size() > 1)
            throw InputError(fmt::format("the shards are not from one run: they have the commits {}", labels[key]));
    }
    return labels;
}

report::Report joined(std::vector<ShardRun> parts) {
    std::map<std::string, report::Checkpoint> byName;
    double seconds = 0, warmUpMs = 0;
    std::string date;
    for (ShardRun& part : parts) {
        seconds += part.report.seconds;
        warmUpMs += part.report.shaderWarmupMs;
        if (date.empty() || part.report.date < date) date = part.report.date;
        for (report::Checkpoint& checkpoint : std::exchange(part.report.checkpoints, {})) {
            const std::string name = checkpoint.name;
            byName.emplace(name, std::move(checkpoint));
        }
    }
    report::Report whole = std::move(parts.front().report);
    whole.shard.reset();
    whole.sources.reset();
    whole.seconds = seconds;
    whole.date = date;
    whole.shaderWarmupMs = warmUpMs;
    for (const std::string& name : whole.selected) {
        if (auto entry = byName.extract(name)) whole.checkpoints.push_back(std::move(entry.mapped()));
    }
    whole.status = statusOf(whole, whole.checkpoints.size() == whole.selected.size());
    return whole;
}

}  // namespace

report::Report mergeShards(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& out) {
    std::vector<ShardRun> parts;
    for (const auto& folder : folders) {
        if (files::routeWithin(folder, out) == ".") {
            throw InputError(fmt::format("--out {} is one of the shards; give another", out.string()));
        }
        parts.push_back({folder, readRun(folder)});
    }
    checkWhole(parts);
    checkSources(parts);
    const auto sources = sourcesOf(parts);
    const report::Labels labels = labelsOf(parts);

    files::OutputFolder merged(out);
    claimReports(merged);
    for (const auto& [name, file] : sources) merged.write(name, files::read(file, compare::kMaxPictureFileBytes));
    report::Report whole = joined(std::move(parts));
    whole.labels = labels;
    writeReports(merged, whole);
    return whole;
}

}  // namespace skyproof::run
