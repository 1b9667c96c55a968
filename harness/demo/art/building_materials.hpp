// What buildings are made of.
#pragma once

#include "demo/craft/props.hpp"

namespace skyproof::demo {

/// The side of one bay of one storey, which the timbered wall's texture spans.
constexpr float kBayYards = 3;

struct BuildingMaterials {
    Material timbered, stone, whitewash, planks, beams, redTiles, slates, thatch, shutters, door;
    Material pane;  ///< Dark by day and lit by night.
    /// Light that shows only by night: `halo` adds to what is behind it, and `pool` brightens it.
    Material halo, pool;
};

BuildingMaterials addBuildingMaterials(Catalogue& files, const std::string& glow);

/// Paints an outdoor group's vertices: walls darken towards the ground, and night lights are dark by day.
void weather(Group& group, float groundZ = 0);

struct Lamp {
    vec3 position;
    Colour colour;
    float reachYards;
};

/// Paints an indoor group's vertices with the light that falls on them.
void bake(Group& group, Colour ambient, const std::vector<Lamp>& lamps);

/// A glow that looks round from any side.
void addHalo(Mesh& mesh, vec3 centre, float radius);

}  // namespace skyproof::demo
