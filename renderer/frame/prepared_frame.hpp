#pragma once

#include <vector>

#include "frame/draw_list.hpp"

namespace skyproof::frame {

struct ShadowMap {
    View view;
    DrawList casters;
};

/// A frame that has been posed and culled, and is ready to draw.
struct PreparedFrame {
    View view;
    PosedScene scene;
    DrawList list;
    std::vector<ShadowMap> shadowMaps;  ///< In the order of `shadowViews`.
};

PreparedFrame prepare(const streaming::WorldStream& stream, const FrameInputs& inputs, ObjectTable& objects);

/// The camera that a look's frame is drawn with: the picture's, with as many times the pixels as the look has samples.
Camera sampledCamera(Camera camera, const Look& look);

}  // namespace skyproof::frame
