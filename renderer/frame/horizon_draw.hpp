#pragma once

#include <vector>

#include "frame/draw_command.hpp"
#include "frame/frame_inputs.hpp"
#include "frame/object_table.hpp"
#include "streaming/resident.hpp"

namespace skyproof::frame {

struct HorizonDraw {
    streaming::PageId vertexPage{}, indexPage{};
    ObjectId id{};
    std::vector<DrawCommand> commands;  ///< Empty if there is no horizon to draw.
    std::vector<EyeBox> boxes;          ///< One for each command.
};

HorizonDraw horizonDraw(const streaming::Resident& horizon, const FrameInputs& inputs, const View& view,
                        ObjectTable& objects);

}  // namespace skyproof::frame
