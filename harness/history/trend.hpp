// The steps and the drift in one figure's values, oldest first.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace skyproof::history {

/// A smaller change between two runs is no step, though it counts towards drift. It is half of the default
/// --max-slowdown, so that a change which a baseline lets through is still named.
inline constexpr double kLeastStep = 1.05;
inline constexpr double kLeastDrift = 1.10;

struct Step {
    int index = 0;                 ///< The first value at the new level.
    int earliest = 0, latest = 0;  ///< The range of `index` that the noise leaves plausible.
    double before = 0, after = 0;

    double ratio() const { return after / before; }
};

struct Trend {
    std::vector<double> levels;  ///< Each value without its noise.
    std::vector<Step> steps;
    std::optional<double> drift;  ///< The ratio of the last level to the first, with the steps taken out.

    /// Whether the steps and the drift together leave the figure higher than it began.
    bool endsHigher() const;
};

/// For times. Both functions need at least one value, and every value must be positive.
Trend trendOfNoisy(std::span<const double> values);
/// For figures that repeat exactly, where every change is real.
Trend trendOfExact(std::span<const double> values);

}  // namespace skyproof::history
