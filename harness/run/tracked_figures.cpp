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
        {"gpuP95Ms", Time, [](Pass pass) { return pass.gpuP95Ms.value_or(0); }},
        {"maxHitchMs", Time, [](Pass pass) { return pass.maxHitchMs; }},
        {"settleMs", Time, [](Pass pass) { return pass.settleMs; }},
        {"framesToSettle", Count, [](Pass pass) { return measure(pass, Measure::FramesToSettle).value_or(0); }},
        {"draws", Count, [](Pass pass) { return measure(pass, Measure::Draws).value_or(0); }},
        {"triangles", Count, [](Pass pass) { return measure(pass, Measure::Triangles).value_or(0); }},
        {"uploadBytes", Count, bytesUploaded},
        {"gpuBytes", Count, [](Pass pass) { return double(pass.metrics.gpuBytes); }},
        {"pop", Score, nullptr, [](Checkpoint c) { return c.pop ? std::optional(c.pop->window) : std::nullopt; }},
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
