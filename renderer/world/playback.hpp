// Which variation of its animation a model plays.
#pragma once

#include <cstdint>
#include <vector>

#include "world/model.hpp"
#include "world/pose.hpp"
#include "world/track.hpp"

namespace skyproof::world {

/// One of a model's motions, at a moment of it.
struct Moment {
    const formats::M2Motion* motion = nullptr;
    ModelTime time;
};

/// The motion that a model is playing, and the one before it, which fades out.
struct Playback : Moment {
    Moment before;
    float weightBefore = 0;

    /// For each bone, the matrix that takes a vertex at rest to its posed place in model space.
    std::vector<glm::mat4> bones(const ViewAxes& view = {}) const;
};

/// Each lap of the animation plays a variation picked at random, weighted by its chance. The picks follow from the
/// seed, and repeat after 64 laps, so any moment costs the same.
Playback playbackAt(const Model& model, ModelTime time, std::uint64_t seed);

}  // namespace skyproof::world
