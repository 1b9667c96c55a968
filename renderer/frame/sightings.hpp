// Which models and buildings a frame shows, each of them once.
#pragma once

#include "frame/setting.hpp"
#include "store/object_assets.hpp"
#include "streaming/world_stream.hpp"
#include "world/building_light.hpp"
#include "world/effects.hpp"

namespace skyproof::frame {

struct Sighting {
    const streaming::Resident* resident = nullptr;
    Layer layer = Layer::Doodads;
    std::string_view file;  ///< As its record spells it.
    std::optional<UniqueId> uniqueId;
    Placement placement;
    float distanceYards = 0;
    std::optional<std::size_t> entity;

    DrawnObject describe() const;
};

struct ModelSighting : Sighting {
    const world::Model* model = nullptr;
    world::Stance stance;  ///< Relative to the eye.
    std::optional<world::RoomLight> room;
    float opacity = 1;
};

struct BuildingSighting : Sighting {
    const store::BuildingAsset* asset = nullptr;
    glm::dmat4 worldFromBuilding{1};  ///< Relative to the eye.
    std::vector<bool> groupsInSight;
};

/// The order of each list follows from where things are, and never from their ids or the order of their records.
struct Sightings {
    std::vector<BuildingSighting> buildings;  ///< Nearest first.
    std::vector<ModelSighting> models;        ///< Nearest first.
    std::vector<ModelSighting> skyboxes;      ///< Back to front.
};

Sightings findObjects(const streaming::WorldStream& stream, const Setting& setting);

}  // namespace skyproof::frame
