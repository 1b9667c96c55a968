#include "trial.hpp"

namespace skyproof::test {

namespace {

using Apply = std::function<void(Trial&)>;

Apply setting(const char* fields) {
    return [=](Trial& trial) { trial.set(fields); };
}

Apply nudge(const char* pointer, double amount) {
    return [=](Trial& trial) { trial.add(pointer, amount); };
}

Apply afterMain(const char* shader, const char* statements) {
    return [=](Trial& trial) { trial.afterMain(shader, statements); };
}

Apply inShader(const char* shader, const char* from, const char* to) {
    return [=](Trial& trial) { trial.replaceInShader(shader, from, to); };
}

Apply swapped(const char* name, const char* other) {
    return [=](Trial& trial) { trial.swapFile(name, other); };
}

/// The offset is east, up and south.
Apply moved(const char* file, glm::vec3 yards, float turnDegrees = 0) {
    return [=](Trial& trial) {
        trial.changeObject(file, [&](Trial::Stance& stance) {
            stance.position += yards;
            stance.rotationDegrees.y += turnDegrees;
        });
    };
}

}  // namespace

std::vector<Plant> plants() {
    using enum Layer;
    // clang-format off
    return {
        {"banding in the sky", "sky", "day-1825-afterglow", Dome,
         afterMain("sky/dome.frag", "outColour.rgb = round(outColour.rgb * 24.0) / 24.0;")},
        {"no horizon glow", "sky", "day-1745-sunset", Dome, setting(R"({"sky": {"horizonGlow": 0}})")},
        {"a swapped skybox texture", "world", "aurora", Skybox,
         swapped("Textures/Skies/Aurora.blp", "Textures/Skies/Nebula.blp")},
        {"a skybox turned 3 degrees", "world", "starry-skybox", Skybox, setting(R"({"sky": {"yawOffset": 48}})")},
        {"two sets of stars", "sky", "map-530-night", Stars, setting(R"({"sky": {"debugStars": true}})")},
        {"no stars", "sky", "day-0000-night", Stars, setting(R"({"hide": ["stars"]})")},
        {"a tenth of the stars gone", "sky", "stars", Stars,
         afterMain("sky/stars.vert", "if (gl_VertexID / 6 % 10 == 0) colour *= 0.0;")},
        {"no sun", "sky", "day-1745-sunset", Sun, afterMain("sky/sun.frag", "discard;")},
        {"a moon two days ahead", "sky", "moons-first-quarter", Moons, nudge("/gameTime/day", 2)},
        {"a moon lit from the wrong side", "sky", "moons-waxing-crescent", Moons,
         inShader("sky/moon.frag", "dot(point, towardItsSun)", "dot(point * vec3(-1.0, 1.0, 1.0), towardItsSun)")},
        {"no Blue Child", "sky", "day-2015-moonrise", Moons, setting(R"({"sky": {"moons": ["White Lady"]}})")},
        {"clouds a tenth darker", "sky", "day-1200-noon", Clouds, afterMain("sky/clouds.frag", "outColour.rgb *= 0.9;")},
        {"thinner clouds", "sky", "weather-overcast", Clouds, nudge("/weather/cloud", -0.1)},
        {"no lens flare", "sky", "sun-and-flare", Flare, afterMain("sky/flare.frag", "discard;")},
        {"no rain", "sky", "weather-rain", Weather, setting(R"({"hide": ["weather"]})")},
        {"snow for rain", "sky", "weather-rain", Weather, setting(R"({"weather": {"kind": "snow"}})")},
        {"fog a fifth nearer", "sky", "zone-inside", Fog, [](Trial& trial) { trial.scaleFogEnd(0.8F); }},
        {"no fog", "world", "forest", Fog, setting(R"({"hide": ["fog"]})")},
        {"a horizon a tenth higher", "world", "horizon", Horizon, [](Trial& trial) { trial.scaleHorizon(1.1); }},
        {"no horizon", "world", "horizon", Horizon, afterMain("horizon.frag", "discard;")},
        {"a crack between tiles", "demo", "noon", Terrain, [](Trial& trial) { trial.raiseGround({31, 31}, 0.3F); }},
        {"a swapped ground texture", "world", "village", Terrain,
         swapped("Textures/Ground/Grass.blp", "Textures/Ground/Moss.blp")},
        {"no baked shadows", "world", "village", Terrain, inShader("terrain.frag", "kInShadow = 0.7", "kInShadow = 1.0")},
        {"blend maps transposed", "world", "oasis", Terrain, inShader("terrain.frag", "cell / 8.0", "cell.yx / 8.0")},
        {"the river half a yard higher", "world", "river", Liquids, [](Trial& trial) { trial.raiseLiquids(0.5F); }},
        {"water that ignores its depth", "world", "sea", Liquids, afterMain("liquid.vert", "depth = 1.0;")},
        {"magma at half its scale", "world", "magma", Liquids, afterMain("liquid.vert", "texCoord *= 2.0;")},
        {"a missing tree", "world", "forest", Doodads, moved("World/Nature/Oak.m2", {0, -5000, 0})},
        {"a tree moved a yard", "world", "forest", Doodads, moved("World/Nature/Fir.m2", {1, 0, 0})},
        {"swapped leaves", "world", "forest", Doodads,
         swapped("Textures/Plants/OakLeaves.blp", "Textures/Plants/BirchLeaves.blp")},
        {"a lower alpha key", "world", "forest", Doodads, inShader("objects/blend.glsl", "224.0", "32.0")},
        {"a swapped flame", "world", "campfire", Doodads, swapped("Textures/Effects/Flame.blp", "Textures/Effects/Puff.blp")},
        {"a house turned 5 degrees", "world", "village", Buildings, moved("World/Village/Cottage.wmo", {}, 5)},
        {"a swapped roof", "world", "village", Buildings,
         swapped("Textures/Buildings/RedTiles.blp", "Textures/Buildings/Slates.blp")},
        {"baked light ignored", "world", "interior", Buildings,
         inShader("objects/object.vert", "baked = vertexColour.rgb", "baked = vec3(0.5)")},
        {"a creature's wrong coat", "world", "entities", Entities,
         swapped("Textures/Creatures/DeerWhite.blp", "Textures/Creatures/DeerRed.blp")},
        {"a spawn point moved a yard", "world", "spawn-marker", Entities, nudge("/entities/0/position/0", 1)},
        {"half a degree of yaw", "demo", "noon", std::nullopt, nudge("/pose/yaw", 0.5)},
        {"half a degree of field of view", "demo", "night", std::nullopt, nudge("/pose/fov", 0.5)},
    };
    // clang-format on
}

}  // namespace skyproof::test
