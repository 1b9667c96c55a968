#pragma once

#include <cmath>
#include <string>

#include <skyproof/capture.hpp>

namespace skyproof::run {

/// The smallest differences between two placements that count.
struct Precision {
    Yards move;
    Degrees turn;
    double scaling = 0;
};

/// How one placement differs from another.
struct Motion {
    Yards distance;
    Degrees angle;
    double scaleBefore = 1, scaleAfter = 1;

    Precision least;

    bool moved() const { return distance > least.move; }
    bool turned() const { return angle > least.turn; }
    bool scaled() const { return std::abs(scaleAfter - scaleBefore) > least.scaling; }
    bool any() const { return moved() || turned() || scaled(); }
};

Motion motionBetween(const Placement& before, const Placement& after, const Precision& least);
/// Such as "moved 3.2 yards and turned 10 degrees".
std::string wordsFor(const Motion& motion);

}  // namespace skyproof::run
