// A pass's figures, and the three ways of judging them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

struct Rounds;

/// A percentile by the nearest-rank method, or 0 if there are no values.
double percentile(std::vector<double> values, int percent);

/// The pass of the same budget and cache, or null.
const report::LoadPass* counterpart(const std::vector<report::LoadPass>& passes, const report::LoadPass& pass);

/// The times over which a p95 is taken. On a GPU the slowest frames are those that upload, so only the settled ones
/// show a slower shader.
enum class Series { AllFrames, Settled, SettledGpu };
std::vector<double> timesOf(const report::LoadPass& pass, Series series);

/// Fills in the figures that follow from the pass's frames and its `framesToSettle`.
void summarise(report::LoadPass& pass);
/// One figure of a pass, or none if it was not measured. Counts are the maxima over its frames.
std::optional<double> measure(const report::LoadPass& pass, manifest::Measure what);
double bytesUploaded(const report::LoadPass& pass);

/// Says so if a pass has too few frames for its p95 to differ from its maximum.
void noteShortPasses(report::Checkpoint& checkpoint);

// Each of these adds to the checkpoint's timing verdict, and to its messages if that fails.

void applyLimits(report::Checkpoint& checkpoint, std::span<const manifest::Limit> limits,
                 const std::string& deviceClass);

/// Gates on counters, which repeat exactly. Times from another run are shown, and not gated.
void applyBaseline(report::Checkpoint& checkpoint, const report::Report& baseline, double maxSlowdown);

/// Gates on the times of two builds that took turns.
void applyRounds(report::Checkpoint& checkpoint, const Rounds& rounds, double maxSlowdown);

}  // namespace skyproof::run
