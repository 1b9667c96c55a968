#pragma once

#include <glm/vec2.hpp>

#include <skyproof/image.hpp>

namespace skyproof::compare {

/// Copies `piece` into `whole`, with each square of `samples` pixels a side averaged into one.
void placeDownsampled(const Image& piece, int samples, glm::ivec2 corner, Image& whole);

}  // namespace skyproof::compare
