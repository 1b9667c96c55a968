// What a change of the camera or of the quality explains, and what it cannot.
#pragma once

#include <string>

#include "report/record.hpp"

namespace skyproof::run {

struct CameraChange {
    std::string sentence;  ///< Empty if the camera changed by no more than rounding error.
    bool isSlight = true;  ///< The change shifts the picture by less than half a pixel.
};

CameraChange cameraChange(const Camera& before, const Camera& after);

std::string sizeChange(Size before, Size after);

/// Whether two sets of inputs draw the same part of the world.
bool haveOneView(const report::RenderInputs& a, const report::RenderInputs& b);

/// Whether an object that one picture shows would surely be drawn in another, were it in the data. If so, and the other
/// lacks it, then the data has changed. `size` is that of its model.
bool wouldBeDrawn(const report::RecordedObject& object, Layer layer, Yards size, const report::Record& shownIn,
                  const report::Record& other);

}  // namespace skyproof::run
