#include "world/playback.hpp"

#include <array>

#include <glm/common.hpp>

#include "world/random.hpp"

namespace skyproof::world {
namespace {

constexpr std::size_t kLapsBeforeRepeating = 64;

/// If the chances do not add up to the draw, the first variation plays.
const formats::M2Motion& variationFor(const Model& model, std::uint64_t draw) {
    int left = int(draw % 32768) - model.motion.sequence.chance;
    for (auto next = model.variations.begin(); left >= 0 && next != model.variations.end(); ++next) {
        left -= next->sequence.chance;
        if (left < 0) return *next;
    }
    return model.motion;
}

}  // namespace

std::vector<glm::mat4> Playback::bones(const ViewAxes& view) const {
    std::vector<glm::mat4> posed = poseBones(*motion, time, view);
    if (weightBefore == 0) return posed;
    const std::vector<glm::mat4> earlier = poseBones(*before.motion, before.time, view);
    for (std::size_t i = 0; i < posed.size(); ++i) posed[i] = blendKeys(posed[i], earlier[i], weightBefore);
    return posed;
}

Playback playbackAt(const Model& model, ModelTime time, std::uint64_t seed) {
    if (model.variations.empty()) return {{&model.motion, time}};
    if (model.motion.sequence.playsOnce) return {{&variationFor(model, randomAt(seed, 0)), time}};

    std::array<const formats::M2Motion*, kLapsBeforeRepeating> laps{};
    double allMs = 0;
    for (std::size_t lap = 0; lap < laps.size(); ++lap) {
        laps[lap] = &variationFor(model, randomAt(seed, lap));
        allMs += laps[lap]->sequence.durationMs;
    }
    std::size_t lap = 0;
    double ms = wrapTime(time.sequenceMs, allMs);
    for (; lap + 1 < laps.size() && ms >= laps[lap]->sequence.durationMs; ++lap) ms -= laps[lap]->sequence.durationMs;

    const formats::M2Motion *now = laps[lap], *before = laps[(lap + laps.size() - 1) % laps.size()];
    const double fadeMs = now != before ? now->sequence.fadeMs : 0;
    return {{now, {ms, time.loopsMs}},
            {before, {before->sequence.durationMs + ms, time.loopsMs}},
            ms < fadeMs ? float(glm::smoothstep(0.0, 1.0, 1 - ms / fadeMs)) : 0};
}

}  // namespace skyproof::world
