// Reading a model's tracks at a time.
#pragma once

#include <algorithm>
#include <cmath>

#include <glm/ext/quaternion_geometric.hpp>

#include "formats/m2.hpp"

namespace skyproof::world {

/// The two times that a model's tracks follow, in milliseconds. Either may be negative, or very large.
struct ModelTime {
    double sequenceMs = 0;  ///< Since its sequence began.
    double loopsMs = 0;     ///< For global loops.

    ModelTime earlierBy(double ms) const { return {sequenceMs - ms, loopsMs - ms}; }
};

/// Wraps a time into [0, period). A period of 0 gives 0.
inline double wrapTime(double ms, double periodMs) {
    return periodMs > 0 ? ms - periodMs * std::floor(ms / periodMs) : 0;
}

template <typename T>
T blendKeys(const T& from, const T& to, float share) {
    return from + (to - from) * share;
}

inline glm::quat blendKeys(const glm::quat& from, const glm::quat& to, float share) {
    return glm::normalize(from * (1 - share) + to * (glm::dot(from, to) < 0 ? -share : share));
}

/// The value at a time on the track's own scale. The first and the last keys hold beyond the ends.
template <typename T>
T valueAt(const formats::Track<T>& track, double time, const T& fallback) {
    if (track.times.empty()) return fallback;
    const auto next = std::size_t(std::ranges::upper_bound(track.times, time) - track.times.begin());
    if (next == 0) return track.values.front();
    if (next == track.times.size() || !track.linear) return track.values[next - 1];
    const double from = track.times[next - 1], to = track.times[next];
    return blendKeys(track.values[next - 1], track.values[next], float((time - from) / (to - from)));
}

/// Reads tracks at one moment of a sequence.
class TrackSampler {
public:
    TrackSampler(const formats::M2Sequence& sequence, ModelTime time)
        : sequenceMs_(sequence.playsOnce ? time.sequenceMs : wrapTime(time.sequenceMs, sequence.durationMs)),
          loopsMs_(time.loopsMs) {}

    template <typename T>
    T read(const formats::Track<T>& track, const T& fallback = T(0)) const {
        return valueAt(track, track.loopMs ? wrapTime(loopsMs_, *track.loopMs) : sequenceMs_, fallback);
    }

private:
    double sequenceMs_, loopsMs_;
};

}  // namespace skyproof::world
