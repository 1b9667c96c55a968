#pragma once

#include "compare/flip.hpp"

namespace skyproof::compare {

/// FLIP as the paper writes it: whole planes, in double precision. It is slow, and is what `flip` is tested against.
ErrorMap plainFlip(const Image& a, const Image& b, PixelsPerDegree pixelsPerDegree = kDefaultPixelsPerDegree);

}  // namespace skyproof::compare
