// Simulated noise in the times of successive runs.
#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

namespace skyproof::test {

/// Every run varies a little. Some runs are also disturbed by other work, which slows all of the run.
struct TimingNoise {
    double deviation = 0.02;   ///< The standard deviation of a time's logarithm.
    double disturbed = 0;      ///< The share of runs that are disturbed.
    double worstSlowdown = 1;  ///< A disturbed run's slowdown is uniform from 1 up to this.
    double persistence = 0;    ///< The chance that a run is disturbed or calm just because the run before it was.
};

/// Shared cores with no other job of the user's on them. Two identical runs differ by over 10% in one pair of five,
/// and the slowest of many takes nearly twice as long as the fastest.
inline constexpr TimingNoise kSharedCores{0.02, 0.25, 1.9};

class NoisyClock {
public:
    NoisyClock(TimingNoise noise, unsigned seed)
        : noise_(noise), engine_(seed), isDisturbed_(uniform() < noise.disturbed) {}

    /// What the next run measures for work that truly takes so long.
    double operator()(double time) {
        if (uniform() >= noise_.persistence) isDisturbed_ = uniform() < noise_.disturbed;
        const double slowdown = isDisturbed_ ? std::lerp(1.0, noise_.worstSlowdown, uniform()) : 1;
        return time * slowdown * std::exp(noise_.deviation * normal());
    }

    /// The times of so many runs, whose true times `timeOf` gives by index.
    std::vector<double> series(int count, auto timeOf) {
        std::vector<double> times(count);
        for (int i = 0; i < count; ++i) times[i] = (*this)(timeOf(i));
        return times;
    }

private:
    // The standard library's distributions differ between implementations, and its engines do not.
    double uniform() { return (double(engine_()) + 0.5) / 0x1p32; }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    TimingNoise noise_;
    std::mt19937 engine_;
    bool isDisturbed_;
};

}  // namespace skyproof::test
