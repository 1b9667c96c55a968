#include "history/segmentation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace skyproof::history {
namespace {

// A sample further than this from its line, in standard deviations, is an outlier and costs no more. Other work on the
// machine only ever adds time, so a slow run is written off sooner than a fast one.
constexpr double kOutlierAbove = 2.3, kOutlierBelow = 4;
/// No machine is taken to repeat a time more closely than 1%. A series of equal values would otherwise have no scale.
constexpr double kLeastDeviation = 0.01;
constexpr int kShortestLevel = 3, kShortestSlope = 5;

double quantileOf(std::vector<double> values, double share) {
    const auto rank = values.begin() + std::lround(share * double(values.size() - 1));
    std::ranges::nth_element(values, rank);
    return *rank;
}

/// A first estimate of the noise, from the differences of neighbours, which steps and slopes hardly move. Outliers
/// spoil many differences, so only the least third count.
double deviationOfNeighbours(std::span<const double> samples) {
    constexpr double kThirdOfNormalDifferences = 0.609;
    // Later rounds correct an estimate that is too low. One that is too high takes outliers for noise, and stays high.
    constexpr double kErringLow = 0.7;
    if (samples.size() < 2) return 0;
    std::vector<double> differences(samples.size() - 1);
    std::ranges::transform(samples.subspan(1), samples, differences.begin(), std::minus{});
    const double typical = quantileOf(differences, 0.5);
    for (double& difference : differences) difference = std::abs(difference - typical);
    return kErringLow * quantileOf(differences, 1.0 / 3) / kThirdOfNormalDifferences;
}

class Segmenter {
public:
    explicit Segmenter(std::span<const double> samples)
        : samples_(samples),
          count_(int(samples.size())),
          deviation_(std::max(kLeastDeviation, deviationOfNeighbours(samples))) {}

    /// Each round fits lines to the last round's segments and measures the noise about them, which improves the next.
    std::vector<Segment> run() {
        constexpr int kRounds = 4;
        std::vector<Segment> segments;
        for (int round = 0; round < kRounds; ++round) {
            std::vector<Segment> candidates = linesOfWindows();
            for (std::size_t i = 0; i < segments.size(); ++i) {
                addLines(segments[i].begin, segments[i].end, candidates);
                if (i > 0) addLines(segments[i - 1].begin, segments[i].end, candidates);
            }
            segments = cheapestCover(std::move(candidates));
            deviation_ = std::max(kLeastDeviation, deviationAbout(segments));
        }
        for (std::size_t i = 1; i < segments.size(); ++i) placeBoundary(segments[i - 1], segments[i]);
        return segments;
    }

private:
    double residual(const Line& line, int index) const { return (samples_[index] - line.at(index)) / deviation_; }

    double loss(const Line& line, int index) const {
        const double bounded = std::clamp(residual(line, index), -kOutlierBelow, kOutlierAbove);
        return bounded * bounded;
    }

    /// The loss with a heavy tail in place of its upper bound, so that a slow outlier prefers the nearer of two lines.
    double tailedLoss(const Line& line, int index) const {
        return loss(line, index) + 2 * std::log(std::max(1.0, residual(line, index) / kOutlierAbove));
    }

    /// Schwarz's penalty of log n for each parameter, plus constants that simulation chose: the first keeps false
    /// steps rare in short series, and the second stops a slope from explaining away a small step.
    double penalty(const Line& line) const {
        constexpr double kForALine = 8, kForASlope = 10;
        return kForALine + 2 * std::log(count_) + (line.slope != 0 ? kForASlope + std::log(count_) : 0);
    }

    /// The lower quartile is a safe start even where half of the samples are slow outliers.
    double lowerQuartile(int begin, int end, double slope) const {
        std::vector<double> levelled;
        for (int i = begin; i < end; ++i) levelled.push_back(samples_[i] - slope * i);
        return quantileOf(std::move(levelled), 0.25);
    }

    /// Least squares over the samples that are not outliers of `line`.
    Line refit(const Line& line, int begin, int end, bool sloped) const {
        double n = 0, x = 0, y = 0, xx = 0, xy = 0;
        for (int i = begin; i < end; ++i) {
            if (const double off = residual(line, i); off <= -kOutlierBelow || off >= kOutlierAbove) continue;
            n += 1;
            x += i;
            y += samples_[i];
            xx += double(i) * i;
            xy += i * samples_[i];
        }
        if (n < 2) return line;
        const double slope = sloped ? (n * xy - x * y) / (n * xx - x * x) : 0;
        return {(y - slope * x) / n, slope};
    }

    /// Adds the level line and the sloping line that fit these samples. Each may reach as far again on either side.
    void addLines(int begin, int end, std::vector<Segment>& candidates) const {
        constexpr int kRefits = 3;
        const int length = end - begin, middle = begin + length / 2;
        const auto add = [&](double slope, bool sloped) {
            Line line{lowerQuartile(begin, end, slope), slope};
            for (int i = 0; i < kRefits; ++i) line = refit(line, begin, end, sloped);
            candidates.push_back({std::max(0, begin - length), end + length, line});
        };
        add(0, false);
        if (length >= kShortestSlope)
            add((lowerQuartile(middle, end, 0) - lowerQuartile(begin, middle, 0)) / (length / 2.0), true);
    }

    /// The lines of the whole series, of its halves, of its quarters and so on, in windows that overlap by half.
    std::vector<Segment> linesOfWindows() const {
        std::vector<Segment> candidates;
        addLines(0, count_, candidates);
        for (int length = count_ / 2; length >= kShortestLevel; length /= 2) {
            for (int begin = 0; begin + length < count_; begin += (length + 1) / 2)
                addLines(begin, begin + length, candidates);
            addLines(count_ - length, count_, candidates);
        }
        return candidates;
    }

    /// The paper's recursion, over a finite set of lines: at each sample a line either carries on, or starts afresh
    /// from the cheapest cover of the samples before, and pays the penalty.
    std::vector<Segment> cheapestCover(std::vector<Segment> candidates) const {
        struct Cover {
            Segment last;
            double penalty = 0, cost = HUGE_VAL;
        };
        std::ranges::stable_sort(candidates, {}, &Segment::begin);
        auto next = candidates.begin();
        std::vector<Cover> open, cheapest{{.cost = 0}};  // cheapest[i] covers the first i samples.
        for (int i = 0; i < count_; ++i) {
            for (; next != candidates.end() && next->begin == i; ++next) open.push_back({*next, penalty(next->line)});
            std::erase_if(open, [&](const Cover& cover) { return cover.last.end <= i; });
            for (Cover& cover : open) {
                if (const double afresh = cheapest.back().cost + cover.penalty; afresh < cover.cost) {
                    cover.cost = afresh;
                    cover.last.begin = i;
                }
                cover.cost += loss(cover.last.line, i);
            }
            cheapest.push_back(std::ranges::min(open, {}, &Cover::cost));
        }
        std::vector<Segment> segments;
        for (int end = count_; end > 0; end = segments.back().begin)
            segments.push_back({cheapest[end].last.begin, end, cheapest[end].last.line});
        std::ranges::reverse(segments);
        return segments;
    }

    /// The noise, from the samples below their lines, since those are the ones that nothing disturbed.
    double deviationAbout(const std::vector<Segment>& segments) const {
        double sum = 0, below = 0;
        for (const Segment& segment : segments) {
            for (int i = segment.begin; i < segment.end; ++i) {
                if (residual(segment.line, i) > 0) continue;
                sum += loss(segment.line, i);
                below += 1;
            }
        }
        // Lines understate the noise of the samples that they were chosen to fit, by about a sample a parameter.
        constexpr double kParametersOfASegment = 3;
        const double margin = 1 + kParametersOfASegment * double(segments.size()) / count_;
        return below > 0 ? deviation_ * std::sqrt(sum / below) * margin : deviation_;
    }

    /// Outliers beside a step fit either side, so several boundaries may cost the same. This weighs each by its
    /// likelihood, takes the median, and keeps the middle 95% as the plausible range.
    void placeBoundary(Segment& left, Segment& right) const {
        const int first = left.begin + 1;
        std::vector<double> weights{0};
        for (int i = first; i + 1 < right.end; ++i)
            weights.push_back(weights.back() + tailedLoss(left.line, i) - tailedLoss(right.line, i));
        const double least = std::ranges::min(weights);
        for (double& weight : weights) weight = std::exp((least - weight) / 2);
        std::partial_sum(weights.begin(), weights.end(), weights.begin());
        const auto boundaryAt = [&](double share) {
            return first + int(std::ranges::lower_bound(weights, share * weights.back()) - weights.begin());
        };
        left.end = right.begin = boundaryAt(0.5);
        right.earliestBegin = boundaryAt(0.025);
        right.latestBegin = boundaryAt(0.975);
    }

    std::span<const double> samples_;
    int count_;
    double deviation_;  ///< The standard deviation of the samples that are not outliers.
};

}  // namespace

std::vector<Segment> segmentNoisy(std::span<const double> samples) {
    return Segmenter(samples).run();
}

}  // namespace skyproof::history
