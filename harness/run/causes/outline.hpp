#pragma once

#include <cstddef>
#include <vector>

#include <skyproof/image.hpp>

#include "report/report.hpp"

namespace skyproof::run {

/// Gathers weighted pixels on a coarse grid, and draws a line round where the weight lies.
class Outliner {
public:
    explicit Outliner(Size picture);

    void add(int x, int y, float weight) { cells_.at(x / cellSide_, y / cellSide_) += weight; }
    /// The longest few outlines, in the picture's pixels.
    std::vector<report::Polygon> polygons() const;

private:
    Size picture_;
    int cellSide_;
    Raster<float> cells_;
};

}  // namespace skyproof::run
