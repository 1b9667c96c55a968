#pragma once

#include <optional>
#include <vector>

#include "frame/draw_command.hpp"
#include "frame/frame_inputs.hpp"
#include "frame/object_table.hpp"
#include "store/liquid_asset.hpp"
#include "streaming/resident.hpp"

namespace skyproof::frame {

struct LiquidDraw {
    glm::mat4 worldFromSurface{1};  ///< To positions relative to the eye.
    formats::LiquidKind kind{};
    streaming::Location texture;  ///< The animation's present frame.
    bool hasTexture = false;      ///< False for a stand-in.
    streaming::PageId vertexPage{}, indexPage{};
    ObjectId id{};
    float distanceYards = 0;
    std::vector<DrawCommand> commands;
    std::vector<EyeBox> patches;  ///< The bounds of what they draw.
};

/// Adds the part of a surface that is in view. `worldFromSurface` gives world space, and `object` says whose surface it
/// is: its layer, content and textures are filled in here.
void addLiquid(std::vector<LiquidDraw>& draws, const streaming::Resident& owner, const store::LiquidSurface& surface,
               const glm::dmat4& worldFromSurface, const DrawnObject& object, const FrameInputs& inputs,
               ObjectTable& objects);

/// Far to near.
void sortLiquids(std::vector<LiquidDraw>& draws);

}  // namespace skyproof::frame
