#include "history/history.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "compare/parallel.hpp"

namespace skyproof::history {

namespace {

/// Reports of the first release lack some hashes. Those are taken to match, so that a history can span the upgrade.
bool mayBeEqual(const std::string& hash, const std::string& other) {
    return hash.empty() || other.empty() || hash == other;
}

bool areAlike(const report::Device& a, const report::Device& b) {
    return std::tie(a.deviceClass, a.vendor, a.renderer, a.version) ==
               std::tie(b.deviceClass, b.vendor, b.renderer, b.version) &&
           mayBeEqual(a.fingerprint, b.fingerprint);
}

/// Takes the runs in order, and adds each sample to its group.
class Grouper {
public:
    explicit Grouper(History& history) : history_(history) {}

    void add(RunIndex index, const std::vector<Sample>& samples) {
        if (samples.empty()) return;
        const Run& run = history_.runs[index];
        const int device = deviceLike(run.device);
        for (const Sample& sample : samples) {
            const int group = groupFor(sample, device, run.pacing);
            history_.groups[group].runs.push_back(index);
            addReadings(history_.groups[group], index, sample);
            addPicture(group, index, sample);
        }
    }

private:
    struct Picture {
        RunIndex run = 0;
        std::string pixelHash, capture;
    };

    /// What a group's next sample is compared with.
    struct Latest {
        std::string settingsHash, view;
        std::optional<Picture> picture;

        bool hasSettingsOf(const Sample& sample) const {
            return settingsHash.empty() || sample.settingsHash.empty() ? view == sample.view
                                                                       : settingsHash == sample.settingsHash;
        }
    };

    int deviceLike(const report::Device& device) {
        std::vector<report::Device>& devices = history_.devices;
        auto like = std::ranges::find_if(devices, [&](const report::Device& known) { return areAlike(known, device); });
        if (like == devices.end()) like = devices.insert(like, device);
        if (like->fingerprint.empty()) like->fingerprint = device.fingerprint;
        return int(like - devices.begin());
    }

    int groupFor(const Sample& sample, int device, Pacing pacing) {
        std::vector<int>& groups = groupsByUse_[{sample.checkpoint, device}];
        auto like = std::ranges::find_if(groups, [&](int group) {
            return history_.groups[group].pacing == pacing && latest_[group].hasSettingsOf(sample);
        });
        if (like == groups.end()) {
            history_.groups.push_back({sample.checkpoint, device, pacing, {}, {}, !groups.empty()});
            // A picture that changes with its settings has still changed.
            latest_.push_back({.picture = groups.empty() ? std::nullopt : latest_[groups.front()].picture});
            like = groups.insert(like, int(latest_.size()) - 1);
        }
        std::rotate(groups.begin(), like, like + 1);
        Latest& latest = latest_[groups.front()];
        latest.view = sample.view;
        if (!sample.settingsHash.empty()) latest.settingsHash = sample.settingsHash;
        return groups.front();
    }

    static void addReadings(Group& group, RunIndex index, const Sample& sample) {
        for (const Readings& readings : sample.readings) {
            for (const run::Reading& reading : readings.values) {
                auto series = std::ranges::find_if(group.series, [&](const Series& known) {
                    return known.figure == reading.figure && known.pass == readings.pass;
                });
                if (series == group.series.end()) series = group.series.insert(series, {readings.pass, reading.figure});
                series->runs.push_back(index);
                series->values.push_back(reading.value);
            }
        }
    }

    void addPicture(int group, RunIndex index, const Sample& sample) {
        if (sample.pixelHash.empty()) return;
        const auto previous = std::exchange(latest_[group].picture, Picture{index, sample.pixelHash, sample.capture});
        if (!previous || previous->pixelHash == sample.pixelHash) return;
        history_.pictures.push_back(
            {group, previous->run, index, previous->capture, sample.capture, sample.explanation});
    }

    History& history_;
    std::vector<Latest> latest_;  ///< One for each group.
    /// The groups of each checkpoint and device, the most recently used first.
    std::map<std::pair<std::string, int>, std::vector<int>> groupsByUse_;
};

Trend trendOf(const Series& series, const Group& group, const report::Device& device) {
    using Kind = run::TrackedFigure::Kind;
    if (series.figure->kind == Kind::Score) {
        // Scores run from 0 to about 1. Nobody can see a smaller one than this, and 0 would give no ratio.
        constexpr double kLeastScore = 0.01;
        std::vector<double> scores = series.values;
        for (double& score : scores) score = std::max(score, kLeastScore);
        return trendOfExact(scores);
    }
    // Another renderer's device has no driver version, and its counts may vary from run to run.
    const bool isOwnLockstep = !device.version.empty() && group.pacing == Pacing::Lockstep;
    return series.figure->kind == Kind::Count && isOwnLockstep ? trendOfExact(series.values)
                                                               : trendOfNoisy(series.values);
}

std::vector<std::string> warningsAbout(const std::vector<Run>& runs) {
    std::vector<std::string> warnings;
    const auto addIfAny = [&](std::string_view what, auto holds) {
        const auto first = std::ranges::find_if(runs, holds);
        if (first == runs.end()) return;
        warnings.push_back(fmt::format("{}: in {} of {} runs, first in {}", what, std::ranges::count_if(runs, holds),
                                       runs.size(), first->source.string()));
    };
    addIfAny("a checkpoint had an error, so it is left out of that run", [](const Run& run) { return run.errors > 0; });
    addIfAny("a picture is not compared, since an early report without its run folder does not identify it",
             [](const Run& run) { return std::ranges::count(run.samples, "", &Sample::pixelHash) > 0; });
    const auto backwards = std::ranges::adjacent_find(
        runs, [](const Run& first, const Run& second) { return !second.date.empty() && second.date < first.date; });
    if (backwards != runs.end()) {
        warnings.push_back(fmt::format("{} ran before {}, but is named after it; the runs are taken in the order given",
                                       backwards[1].source.string(), backwards->source.string()));
    }
    return warnings;
}

}  // namespace

bool History::endsWorse() const {
    return std::ranges::any_of(groups, [](const Group& group) {
        return std::ranges::any_of(group.series, &Trend::endsHigher, &Series::trend);
    });
}

History historyOf(std::vector<Run> runs) {
    History history{.runs = std::move(runs)};
    history.warnings = warningsAbout(history.runs);
    Grouper grouper(history);
    for (RunIndex i = 0; i < std::ssize(history.runs); ++i) grouper.add(i, std::exchange(history.runs[i].samples, {}));
    compare::forEachIndex(history.groups.size(), [&](std::size_t i) {
        Group& group = history.groups[i];
        for (Series& series : group.series) series.trend = trendOf(series, group, history.devices[group.device]);
    });
    return history;
}

}  // namespace skyproof::history
