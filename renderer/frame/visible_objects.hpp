// Which models and buildings a frame shows, each of them once.
#pragma once

#include "frame/frame_inputs.hpp"
#include "store/object_assets.hpp"
#include "streaming/world_stream.hpp"
#include "world/building_light.hpp"
#include "world/effects.hpp"

namespace skyproof::frame {

struct VisibleObject {
    const streaming::Resident* resident = nullptr;
    Layer layer = Layer::Doodads;
    std::string_view file;  ///< As its record spells it.
    std::optional<UniqueId> uniqueId;
    Placement placement;
    float distanceYards = 0;
    std::optional<std::size_t> entity;

    DrawnObject describe() const;
};

struct VisibleModel : VisibleObject {
    const world::Model* model = nullptr;
    world::ModelInstance stance;  ///< Relative to the eye.
    std::optional<world::RoomLight> room;
    float opacity = 1;
};

struct VisibleBuilding : VisibleObject {
    const store::BuildingAsset* asset = nullptr;
    glm::dmat4 relativeFromBuilding{1};  ///< Relative to the eye.
    std::vector<bool> groupsInSight;
};

/// The order of each list follows from where things are, and never from their ids or the order of their records.
struct VisibleObjects {
    std::vector<VisibleBuilding> buildings;  ///< Nearest first.
    std::vector<VisibleModel> models;        ///< Nearest first.
    std::vector<VisibleModel> skyboxes;      ///< Back to front.
};

VisibleObjects findObjects(const streaming::WorldStream& stream, const FrameInputs& inputs);

}  // namespace skyproof::frame
