// Models and buildings that have been listed among the world's files, ready to be placed.
#pragma once

#include "demo/craft/catalogue.hpp"
#include "demo/craft/land.hpp"
#include "demo/write/wmo.hpp"

namespace skyproof::demo {

struct Prop {
    std::string file;
    Box bounds;
    float shadeYards = 0;

    LandObject scaled(float scale) const;
    LandObject at(vec3 position, float yawTurns = 0, float scale = 1) const;
};

/// `name` is a path without an extension.
Prop addModel(Catalogue& files, const std::string& name, const Model& model, float shadeYards = 0);
Prop addBuilding(Catalogue& files, const std::string& name, const Building& building, float shadeYards = 0);

/// A place on a land's surface.
inline vec3 onGround(const Land& land, vec2 at, float above = 0) {
    return {at, land.height(at) + above};
}

}  // namespace skyproof::demo
