#pragma once

#include <optional>
#include <span>
#include <vector>

#include "frame/draw_command.hpp"
#include "frame/frame_inputs.hpp"
#include "frame/object_table.hpp"
#include "frame/visibility.hpp"
#include "store/liquid_asset.hpp"
#include "streaming/resident.hpp"
#include "world/building.hpp"

namespace skyproof::frame {

/// One liquid's surface in a tile or a building.
struct PlacedLiquid {
    const streaming::Resident* owner = nullptr;
    const store::LiquidSurface* surface = nullptr;
    DrawnObject identity;  ///< Names the owner. Without a placement, the surface is in world space.
    Visibility visibility = Visibility::Visible;
    const world::BuildingGroup* group = nullptr;  ///< Set in a building.
};

struct LiquidDraw {
    glm::mat4 relativeFromSurface{1};
    formats::LiquidKind kind{};
    streaming::Location texture;  ///< The animation's present frame.
    bool hasTexture = false;      ///< False for a stand-in.
    streaming::PageId vertexPage{}, indexPage{};
    ObjectId id{};
    float distanceYards = 0;
    std::vector<DrawCommand> commands;
    std::vector<EyeBox> patches;  ///< The bounds of what the commands draw.

    // Only the client's rules use these.
    glm::vec2 scroll{0};   ///< Added to the texture coordinates.
    glm::vec2 ramp{0, 1};  ///< The place between the shallow colour and the deep is x, plus y times the depth.
    std::optional<Colour> indoorColour;  ///< Takes the place of the ramp's, and is not lit.

    bool isMolten() const { return kind == formats::LiquidKind::Magma || kind == formats::LiquidKind::Slime; }
};

/// The parts of these surfaces that are in view, far to near.
std::vector<LiquidDraw> liquidDraws(std::span<const PlacedLiquid> liquids, const FrameInputs& inputs, const View& view,
                                    ObjectTable& objects);

}  // namespace skyproof::frame
