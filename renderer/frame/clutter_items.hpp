#pragma once

#include <span>
#include <vector>

#include "frame/frame_inputs.hpp"
#include "frame/object_calls.hpp"
#include "frame/object_table.hpp"

namespace skyproof::frame {

/// Appends the pieces of a tile's clutter that are in view and have not faded out. They share one id.
void addClutter(std::vector<ObjectItem>& items, const streaming::Resident& clutter, const FrameInputs& inputs,
                const View& view, std::span<const Lamp> lamps, ObjectTable& objects);

}  // namespace skyproof::frame
