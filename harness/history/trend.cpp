#include "history/trend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "history/segmentation.hpp"

namespace skyproof::history {

namespace {

bool reaches(double ratio, double least) {
    return std::max(ratio, 1 / ratio) >= least;
}

Trend withDrift(Trend trend) {
    double ratio = trend.levels.back() / trend.levels.front();
    for (const Step& step : trend.steps) ratio /= step.ratio();
    if (reaches(ratio, kLeastDrift)) trend.drift = ratio;
    return trend;
}

/// The median of the five changes around a value's own. It is 1 unless three of them go the same way.
double usualChangeAround(std::span<const double> values, int index) {
    std::array<double, 5> changes{};
    for (int i = index - 2; double& change : changes) {
        change = i > 0 && i < std::ssize(values) ? values[i] / values[i - 1] : 1;
        ++i;
    }
    std::ranges::sort(changes);
    return changes[2];
}

}  // namespace

bool Trend::endsHigher() const {
    double ratio = drift.value_or(1);
    for (const Step& step : steps) ratio *= step.ratio();
    return ratio >= kLeastStep;
}

Trend trendOfNoisy(std::span<const double> values) {
    std::vector<double> logarithms(values.size());
    std::ranges::transform(values, logarithms.begin(), [](double value) { return std::log(value); });
    const std::vector segments = segmentNoisy(logarithms);

    Trend trend;
    for (const Segment& segment : segments) {
        for (int i = segment.begin; i < segment.end; ++i) trend.levels.push_back(std::exp(segment.line.at(i)));
    }
    for (std::size_t i = 1; i < segments.size(); ++i) {
        const Segment& segment = segments[i];
        const double boundary = segment.begin - 0.5;
        const Step step{segment.begin, segment.earliestBegin, segment.latestBegin,
                        std::exp(segments[i - 1].line.at(boundary)), std::exp(segment.line.at(boundary))};
        if (reaches(step.ratio(), kLeastStep)) trend.steps.push_back(step);
    }
    return withDrift(std::move(trend));
}

Trend trendOfExact(std::span<const double> values) {
    Trend trend{.levels = {values.begin(), values.end()}};
    for (int i = 1; i < std::ssize(values); ++i) {
        const Step step{i, i, i, values[i - 1], values[i]};
        // A figure that grows as much in every run is drifting, however fast.
        const bool standsOut = reaches(step.ratio() / usualChangeAround(values, i), kLeastStep);
        if (standsOut && reaches(step.ratio(), kLeastStep)) trend.steps.push_back(step);
    }
    return withDrift(std::move(trend));
}

}  // namespace skyproof::history
