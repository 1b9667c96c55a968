#include "run/tracked_figures.hpp"

#include <array>

#include "run/timing/figures.hpp"

namespace skyproof::run {

namespace {

constexpr auto kTrackedFigures = [] {
    using enum TrackedFigure::Kind;
    using manifest::Measure;
    using Pass = const report::LoadPass&;
    using Checkpoint = const report::Checkpoint&;
    return std::to_array<TrackedFigure>({
        {"p50Ms", Time, [](Pass pass) { return pass.p50Ms; }},
        {"p95Ms", Time, [](Pass pass) { return pass.p95Ms; }},
        {"settledP95Ms", Time, [](Pass pass) { return pass.settledP95Ms; }},
        {"maxHitchMs", Time, [](Pass pass) { return pass.maxHitchMs; }},
        {"settleMs", Time, [](Pass pass) { return pass.settleMs; }},
        {"framesToSettle", Count, [](Pass pass) { return measure(pass, Measure::FramesToSettle); }},
        {"draws", Count, [](Pass pass) { return measure(pass, Measure::Draws); }},
        {"triangles", Count, [](Pass pass) { return measure(pass, Measure::Triangles); }},
        {"uploadBytes", Count, bytesUploaded},
        {"gpuBytes", Count, [](Pass pass) { return double(pass.metrics.gpuBytes); }},
        {"referenceScore", Score, nullptr,
         [](Checkpoint c) { return c.reference ? c.reference->score : std::nullopt; }},
    });
}();

}  // namespace

std::vector<Reading> readingsOf(const report::LoadPass& pass) {
    std::vector<Reading> readings;
    for (const TrackedFigure& figure : kTrackedFigures) {
        const double value = figure.ofPass != nullptr ? figure.ofPass(pass) : 0;
        if (value > 0) readings.push_back({&figure, value});
    }
    return readings;
}

std::vector<Reading> readingsOf(const report::Checkpoint& checkpoint) {
    std::vector<Reading> readings;
    for (const TrackedFigure& figure : kTrackedFigures) {
        const auto value = figure.ofCheckpoint != nullptr ? figure.ofCheckpoint(checkpoint) : std::nullopt;
        if (value) readings.push_back({&figure, *value});
    }
    return readings;
}

}  // namespace skyproof::run
