// Splits a noisy series into straight pieces, by the penalised cost with a bounded loss of P. Fearnhead and G. Rigaill,
// "Changepoint Detection in the Presence of Outliers", JASA 114(525), 2019. Their pieces are level. These may slope
// too, so that a steady climb is not taken for a flight of steps.
#pragma once

#include <span>
#include <vector>

namespace skyproof::history {

struct Line {
    double intercept = 0, slope = 0;

    double at(double index) const { return intercept + slope * index; }
};

/// The samples from `begin` up to, and not including, `end`.
struct Segment {
    int begin = 0, end = 0;
    Line line;
    /// The least and the greatest `begin` that the noise leaves plausible.
    int earliestBegin = 0, latestBegin = 0;
};

/// `samples` are the logarithms of times, so that noise and steps are both relative. There must be at least one.
/// The segments are in order, and cover every sample.
std::vector<Segment> segmentNoisy(std::span<const double> samples);

}  // namespace skyproof::history
