// Finds the models and buildings that any of a frame's views may show, each of them once.
#pragma once

#include <span>

#include "frame/frame_inputs.hpp"
#include "frame/visibility.hpp"
#include "store/figure.hpp"
#include "store/object_assets.hpp"
#include "streaming/world_stream.hpp"
#include "world/building_light.hpp"
#include "world/effects.hpp"
#include "world/playback.hpp"

namespace skyproof::frame {

struct VisibleObject {
    const streaming::Resident* resident = nullptr;
    Layer layer = Layer::Doodads;
    std::string_view file;  ///< As its record spells it.
    std::optional<UniqueId> uniqueId;
    Placement placement;
    float distanceYards = 0;
    std::optional<std::size_t> entity;
    const store::Figure* figure = nullptr;
    float opacity = 1;

    bool isInSky() const { return layer == Layer::Skybox || layer == Layer::Stars; }
    DrawnObject describe() const;
};

struct VisibleModel : VisibleObject {
    const world::Model* model = nullptr;
    world::ModelInstance instance;  ///< In eye-relative space.
    world::Playback playing;        ///< Its time is also that of `instance`.
    EyeSphere bounds;
    Visibility visibility = Visibility::Visible;
    std::optional<world::RoomLight> room;
    float ambientGain = 1, directGain = 1;  ///< These multiply the outdoor light.
    bool hasBlobShadow = false;

    /// Sets the instance's matrix, and the bounds.
    void place(const glm::mat4& relativeFromModel, double scale);
};

struct VisibleBuilding : VisibleObject {
    const store::BuildingAsset* asset = nullptr;
    glm::dmat4 relativeFromBuilding{1};
    std::vector<Visibility> groups;
};

/// The order of each list follows from where things are, and never from their ids or the order of their records.
struct VisibleObjects {
    std::vector<VisibleBuilding> buildings;  ///< Nearest first.
    std::vector<VisibleModel> models;        ///< Nearest first.
    std::vector<VisibleModel> skyboxes;      ///< Back to front. The client's star model, if any, is first.
};

VisibleObjects findVisibleObjects(const streaming::WorldStream& stream, const FrameInputs& inputs,
                                  std::span<const View> views);

}  // namespace skyproof::frame
