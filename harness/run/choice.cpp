#include "run/choice.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "assets/fingerprint.hpp"
#include "files/text.hpp"

namespace skyproof::run {
namespace {

bool fitsGlob(const manifest::Checkpoint& checkpoint, const std::string& glob) {
    return files::matchesGlob(glob, checkpoint.name);
}

bool hasTag(const manifest::Checkpoint& checkpoint, const std::string& tag) {
    return std::ranges::count(checkpoint.tags, tag) > 0;
}

void narrow(Checkpoints& chosen, const manifest::Manifest& manifest, std::string_view flag,
            const std::vector<std::string>& wanted, bool (*fits)(const manifest::Checkpoint&, const std::string&)) {
    for (const std::string& one : wanted) {
        if (std::ranges::none_of(manifest.checkpoints, [&](const auto& checkpoint) { return fits(checkpoint, one); })) {
            throw InputError(fmt::format("{} {} matches no checkpoint of {}", flag, one, manifest.file.string()));
        }
    }
    std::erase_if(chosen, [&](const manifest::Checkpoint* checkpoint) {
        return !wanted.empty() && std::ranges::none_of(wanted, [&](const auto& one) { return fits(*checkpoint, one); });
    });
}

/// Estimates the pixels that a checkpoint draws. An integer, so that every machine divides the work alike.
std::uint64_t workOf(const manifest::Checkpoint& checkpoint) {
    constexpr double kUsualFramesToSettle = 15;
    const double flown = checkpoint.path ? checkpoint.path->framesTo(checkpoint.position) : 0;
    const double frames = flown + kUsualFramesToSettle + checkpoint.settledFrames;
    return std::uint64_t(frames) * checkpoint.size.area();
}

Fingerprint affinity(const manifest::Checkpoint& checkpoint, std::size_t shard) {
    return assets::fingerprint(std::as_bytes(std::span(checkpoint.name)), Fingerprint{shard});
}

}  // namespace

Checkpoints chooseCheckpoints(const manifest::Manifest& manifest, const std::vector<std::string>& globs,
                              const std::vector<std::string>& tags) {
    Checkpoints chosen;
    for (const manifest::Checkpoint& checkpoint : manifest.checkpoints) chosen.push_back(&checkpoint);
    narrow(chosen, manifest, "--filter", globs, fitsGlob);
    narrow(chosen, manifest, "--tag", tags, hasTag);
    if (chosen.empty())
        throw InputError(fmt::format("no checkpoint of {} fits both --filter and --tag", manifest.file.string()));
    return chosen;
}

std::vector<manifest::NamedBudget> chooseBudgets(const manifest::Manifest& manifest,
                                                 const std::vector<std::string>& names) {
    std::string known;
    for (const auto& budget : manifest.budgets) known += (known.empty() ? "" : ", ") + budget.name;
    for (const std::string& name : names) {
        if (std::ranges::count(manifest.budgets, name, &manifest::NamedBudget::name) == 0) {
            throw InputError(
                fmt::format("--budget {} matches no budget of {}, which has {}", name, manifest.file.string(), known));
        }
    }
    auto budgets = manifest.budgets;
    std::erase_if(budgets,
                  [&](const auto& budget) { return !names.empty() && std::ranges::count(names, budget.name) == 0; });
    return budgets;
}

Checkpoints timedUnder(const std::vector<manifest::NamedBudget>& budgets, Checkpoints checkpoints) {
    std::erase_if(checkpoints, [&](const manifest::Checkpoint* checkpoint) {
        return std::ranges::none_of(budgets, [&](const auto& budget) { return checkpoint->isTimedUnder(budget); });
    });
    if (checkpoints.empty())
        throw InputError("the chosen checkpoints all have the qualities of other budgets than --budget names");
    return checkpoints;
}

Checkpoints shardOf(const Checkpoints& checkpoints, report::Shard shard) {
    // Rendezvous hashing with bounded loads: each checkpoint, the heaviest first, goes to the shard with room whose
    // `affinity` hash is lowest, or to the emptiest if none has room.
    const auto count = std::size_t(shard.count);
    std::vector<std::tuple<std::uint64_t, Fingerprint, std::size_t>> queue;
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
        total += std::get<0>(queue.emplace_back(workOf(*checkpoints[i]), affinity(*checkpoints[i], count), i));
    }
    std::ranges::sort(queue, std::greater{});

    std::vector<std::uint64_t> loads(count);
    std::vector<std::size_t> homes(checkpoints.size()), shards(count);
    std::iota(shards.begin(), shards.end(), 0);
    for (const auto& entry : queue) {
        const std::uint64_t work = std::get<0>(entry);
        const std::size_t index = std::get<2>(entry);
        homes[index] = std::ranges::min(shards, {}, [&](std::size_t candidate) {
            return std::pair{std::max(loads[candidate] + work, total / count),
                             affinity(*checkpoints[index], candidate)};
        });
        loads[homes[index]] += work;
    }

    Checkpoints part;
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
        if (homes[i] + 1 == std::size_t(shard.index)) part.push_back(checkpoints[i]);
    }
    return part;
}

}  // namespace skyproof::run
