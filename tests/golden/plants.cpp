#include <fmt/core.h>

#include "trial.hpp"

namespace skyproof::test {

namespace {

Fault setting(const char* fields, const char* words) {
    return {[=](Trial& trial) { trial.set(fields); }, words};
}

Fault nudge(const char* pointer, double amount, const char* words) {
    return {[=](Trial& trial) { trial.add(pointer, amount); }, words};
}

Fault afterMain(const char* shader, const char* statements) {
    return {[=](Trial& trial) { trial.afterMain(shader, statements); }, shader};
}

Fault inShader(const char* shader, const char* from, const char* to) {
    return {[=](Trial& trial) { trial.replaceInShader(shader, from, to); }, shader};
}

Fault swapped(const char* name, const char* other) {
    return {[=](Trial& trial) { trial.swapFile(name, other); }, name};
}

/// The offset is east, up and south.
Fault moved(const char* file, glm::vec3 yards, float turnDegrees = 0) {
    const auto move = [=](Trial::ModelInstance& stance) {
        stance.position += yards;
        stance.rotationDegrees.y += turnDegrees;
    };
    return {[=](Trial& trial) { trial.changeObject(file, move); }, fmt::format("{} #", file)};
}

Fault removed(const char* file) {
    return {[=](Trial& trial) { trial.removeObject(file); }, fmt::format("{} #", file)};
}

Fault scaled(const char* file, double factor) {
    return {[=](Trial& trial) { trial.scaleObject(file, factor); }, "was scaled"};
}

Fault unlisted(TileKey tile) {
    return {[=](Trial& trial) { trial.unlistTile(tile); }, "no longer lists"};
}

Fault groundRaised(TileKey tile, float yards) {
    return {[=](Trial& trial) { trial.raiseGround(tile, yards); }, "the terrain of"};
}

Fault liquidsRaised(float yards) {
    return {[=](Trial& trial) { trial.raiseLiquids(yards); }, "the liquids of"};
}

Fault horizonScaled(double factor) {
    return {[=](Trial& trial) { trial.scaleHorizon(factor); }, ".wdl"};
}

Fault fogScaled(float factor) {
    return {[=](Trial& trial) { trial.scaleFogEnd(factor); }, "the fog"};
}

Fault lightTinted(int band, int levels, const char* words) {
    return {[=](Trial& trial) { trial.tintLight(band, levels); }, words};
}

}  // namespace

std::vector<Plant> plants() {
    using enum Layer;
    // clang-format off
    return {
        // Plain to see.
        {"banding in the sky", "sky", "day-1825-afterglow", Dome,
         {afterMain("sky/dome.frag", "outColour.rgb = round(outColour.rgb * 24.0) / 24.0;")}},
        {"no horizon glow", "sky", "day-1745-sunset", Dome, {setting(R"({"sky": {"horizonGlow": 0}})", "horizonGlow")}},
        {"a swapped skybox texture", "world", "aurora", Skybox,
         {swapped("Textures/Skies/Aurora.blp", "Textures/Skies/Nebula.blp")}},
        {"a skybox turned 3 degrees", "world", "starry-skybox", Skybox,
         {setting(R"({"sky": {"yawOffset": 48}})", "yawOffset")}},
        {"two sets of stars", "sky", "map-530-night", Stars,
         {setting(R"({"sky": {"debugStars": true}})", "debugStars")}},
        {"no stars", "sky", "day-0000-night", Stars, {setting(R"({"hide": ["stars"]})", "stars layer")}},
        {"a tenth of the stars gone", "sky", "stars", Stars,
         {afterMain("sky/stars.vert", "if (gl_VertexID / 6 % 10 == 0) colour *= 0.0;")}},
        {"no sun", "sky", "day-1745-sunset", Sun, {afterMain("sky/sun.frag", "discard;")}},
        {"a moon two days ahead", "sky", "moons-first-quarter", Moons, {nudge("/gameTime/day", 2, "time")}},
        {"a moon lit from the wrong side", "sky", "moons-waxing-crescent", Moons,
         {inShader("sky/moon.frag", "dot(point, towardItsSun)", "dot(point * vec3(-1.0, 1.0, 1.0), towardItsSun)")}},
        {"no Blue Child", "sky", "day-2015-moonrise", Moons,
         {setting(R"({"sky": {"moons": ["White Lady"]}})", "Blue Child")}},
        {"clouds a tenth darker", "sky", "day-1200-noon", Clouds,
         {afterMain("sky/clouds.frag", "outColour.rgb *= 0.9;")}},
        {"thinner clouds", "sky", "weather-overcast", Clouds, {nudge("/weather/cloud", -0.1, "clouds")}},
        {"no lens flare", "sky", "sun-and-flare", Flare, {afterMain("sky/flare.frag", "discard;")}},
        {"no rain", "sky", "weather-rain", Weather, {setting(R"({"hide": ["weather"]})", "weather layer")}},
        {"snow for rain", "sky", "weather-rain", Weather, {setting(R"({"weather": {"kind": "snow"}})", "snow")}},
        {"fog a fifth nearer", "sky", "zone-inside", Fog, {fogScaled(0.8F)}},
        {"no fog", "world", "forest", Fog, {setting(R"({"hide": ["fog"]})", "fog")}},
        {"a horizon a tenth higher", "world", "horizon", Horizon, {horizonScaled(1.1)}},
        {"no horizon", "world", "horizon", Horizon, {afterMain("horizon.frag", "discard;")}},
        {"a crack between tiles", "demo", "noon", Terrain, {groundRaised({31, 31}, 0.3F)}},
        {"a swapped ground texture", "world", "village", Terrain,
         {swapped("Textures/Ground/Grass.blp", "Textures/Ground/Moss.blp")}},
        {"no baked shadows", "world", "village", Terrain,
         {inShader("terrain.frag", "kInShadow = 0.7", "kInShadow = 1.0")}},
        {"blend maps transposed", "world", "oasis", Terrain, {inShader("terrain.frag", "cell / 8.0", "cell.yx / 8.0")}},
        {"the river half a yard higher", "world", "river", Liquids, {liquidsRaised(0.5F)}},
        {"water that ignores its depth", "world", "sea", Liquids, {afterMain("liquid.vert", "depth = 1.0;")}},
        {"magma at half its scale", "world", "magma", Liquids, {afterMain("liquid.vert", "texCoord *= 2.0;")}},
        {"a missing tree", "world", "forest", Doodads, {removed("World/Nature/Oak.m2")}},
        {"a tree moved a yard", "world", "forest", Doodads, {moved("World/Nature/Fir.m2", {1, 0, 0})}},
        {"swapped leaves", "world", "forest", Doodads,
         {swapped("Textures/Plants/OakLeaves.blp", "Textures/Plants/BirchLeaves.blp")}},
        {"a lower alpha key", "world", "forest", Doodads, {inShader("objects/blend.glsl", "224.0", "32.0")}},
        {"a swapped flame", "world", "campfire", Doodads,
         {swapped("Textures/Effects/Flame.blp", "Textures/Effects/Puff.blp")}},
        {"a house turned 5 degrees", "world", "village", Buildings, {moved("World/Village/Cottage.wmo", {}, 5)}},
        {"a swapped roof", "world", "village", Buildings,
         {swapped("Textures/Buildings/RedTiles.blp", "Textures/Buildings/Slates.blp")}},
        {"baked light ignored", "world", "interior", Buildings,
         {inShader("objects/lighting.glsl", "baked = vertexColour.rgb", "baked = vec3(0.5)")}},
        {"a creature's wrong coat", "world", "entities", Entities,
         {swapped("Textures/Creatures/DeerWhite.blp", "Textures/Creatures/DeerRed.blp")}},
        {"a spawn point moved a yard", "world", "spawn-marker", Entities,
         {nudge("/entities/0/position/0", 1, "moved")}},
{"swapped grass", "looks", "meadow", Clutter, {swapped("Textures/Clutter/Grass.blp", "Textures/Clutter/Wheat.blp")}},
{"a villager's wrong clothes", "looks", "meadow", Entities, {swapped("Textures/BakedNpcTextures/Farmer.blp", "Textures/BakedNpcTextures/Elder.blp")}},
{"a villager moved with his shadow", "looks", "village", Entities, {nudge("/entities/0/position/1", -1, "moved")}},
{"shadows hidden", "looks", "village", Shadows, {setting(R"({"hide": ["shadows"]})", "shadows")}},
{"a weaker shadow", "looks", "evening", Shadows, {inShader("shadows/shade.frag", "shadow * sunlight.rgb", "0.5 * shadow * sunlight.rgb")}},
{"a stronger glow", "looks", "vale", Glow, {inShader("post/glow_add.frag", "haze + glow", "haze + 2.0 * glow")}},
{"another look", "looks", "vale", {}, {setting(R"({"look": "enhanced"})", "look")}},
        {"half a degree of yaw", "demo", "noon", {}, {nudge("/pose/yaw", 0.5, "yaw")}},
        {"half a degree of field of view", "demo", "night", {}, {nudge("/pose/fov", 0.5, "field of view")}},

        // At night.
        {"blue roofs at night", "world", "lamps", Buildings,
         {swapped("Textures/Buildings/RedTiles.blp", "Textures/Buildings/Slates.blp")}},
        {"other doors at night", "demo", "night", Buildings,
         {swapped("Textures/Buildings/Door.blp", "Textures/Buildings/Planks.blp")}},
        {"other grass at night", "world", "lamps", Terrain,
         {swapped("Textures/Ground/Grass.blp", "Textures/Ground/Moss.blp")}},
        {"other boughs at night", "demo", "night", Doodads,
         {swapped("Textures/Plants/FirBoughs.blp", "Textures/Plants/OakLeaves.blp")}},
        {"a fir gone at night", "demo", "night", Doodads, {removed("World/Nature/Fir.m2")}},
        {"a cottage a foot aside at night", "world", "lamps", {}, {moved("World/Village/Cottage.wmo", {0.3F, 0, 0})}},
        {"no baked shadows at night", "demo", "night", Terrain,
         {inShader("terrain.frag", "kInShadow = 0.7", "kInShadow = 1.0")}},
        {"other stars in a skybox", "world", "starry-skybox", Skybox,
         {swapped("Textures/Skies/Stars.blp", "Textures/Skies/Embers.blp")}},
        {"other rays in the aurora", "world", "aurora", Skybox,
         {swapped("Textures/Skies/AuroraRays.blp", "Textures/Skies/Aurora.blp")}},
        {"stars a twentieth dimmer", "sky", "stars", Stars, {afterMain("sky/stars.frag", "outColour.rgb *= 0.95;")}},
        {"a yellower moon", "sky", "moons-full", Moons, {afterMain("sky/moon.frag", "outColour.b *= 0.95;")}},
        {"the night a second later", "sky", "day-0000-night", {},
         {setting(R"({"gameTime": {"time": "00:01"}})", "time")}},
        {"bluer shade at night", "world", "lamps", {}, {lightTinted(1, 3, "light")}},
        {"a snowy fir turned at night", "world", "aurora", Doodads, {moved("World/Nature/SnowyFir.m2", {}, 20)}},
        {"other trails at dusk", "world", "ribbons", Doodads,
         {swapped("Textures/Effects/Trail.blp", "Textures/Effects/Puff.blp")}},

        // In fog, in rain and under water.
        {"other ground under water", "world", "under-water", Terrain,
         {swapped("Textures/Ground/Earth.blp", "Textures/Ground/Shingle.blp")}},
        {"fog a fiftieth nearer", "sky", "weather-fog", Fog, {fogScaled(0.98F)}},
        {"a little less fog", "sky", "weather-fog", Fog, {nudge("/weather/fog", -0.02, "fog")}},
        {"bluer fog", "sky", "zone-inside", Fog, {lightTinted(7, 3, "fog")}},
        {"fog on a slight curve", "sky", "weather-fog", {},
         {inShader("common/light.glsl", "pow(linear, light.fogExponent)", "pow(linear, 1.03 * light.fogExponent)")}},
        {"a fir gone in fog", "sky", "weather-fog", Doodads, {removed("World/Nature/Fir.m2")}},
        {"other grass in the rain", "sky", "weather-rain", Terrain,
         {swapped("Textures/Ground/Grass.blp", "Textures/Ground/Moss.blp")}},
        {"a little less rain", "sky", "weather-rain", Weather, {nudge("/weather/precipitation", -0.03, "weather")}},
        {"fainter snow", "sky", "weather-snow", Weather, {afterMain("sky/precipitation.frag", "outColour *= 0.9;")}},
        {"the sea higher, from below", "world", "under-water", Liquids, {liquidsRaised(0.1F)}},

        // Slight.
        {"ripples twice as wide", "world", "sea", Liquids,
         {inShader("water.frag", "texCoord, frameLayer", "0.5 * texCoord, frameLayer")}},
        {"water that mirrors less", "world", "river", Liquids,
         {inShader("water.frag", "mirror = 0.6", "mirror = 0.55")}},
        {"the river an inch higher", "world", "river", Liquids, {liquidsRaised(0.03F)}},
        {"magma a little dimmer", "world", "undercroft", Liquids, {afterMain("molten.frag", "outColour.rgb *= 0.97;")}},
        {"ground an inch higher", "world", "spawn-marker", Terrain, {groundRaised({31, 31}, 0.03F)}},
        {"a tile dropped from the WDT", "world", "horizon", Terrain, {unlisted({32, 31})}},
        {"other rock far off", "demo", "noon", Terrain,
         {swapped("Textures/Ground/Rock.blp", "Textures/Ground/Granite.blp")}},
        {"a horizon a fiftieth higher", "demo", "noon", Horizon, {horizonScaled(1.02)}},
        {"a birch two inches aside", "world", "forest", Doodads, {moved("World/Nature/Birch.m2", {0.05F, 0, 0})}},
        {"an oak turned two degrees", "world", "village", Doodads, {moved("World/Nature/Oak.m2", {}, 2)}},
        {"a palm a thirtieth larger", "world", "oasis", Doodads, {scaled("World/Nature/Palm.m2", 1.03)}},
        {"a boat a little lower", "world", "sea", Doodads, {moved("World/Village/Boat.m2", {0, -0.1F, 0})}},
        {"other bark", "world", "campfire", Doodads,
         {swapped("Textures/Plants/Bark.blp", "Textures/Plants/PalmBark.blp")}},
        {"other smoke", "world", "village", Doodads,
         {swapped("Textures/Effects/Puff.blp", "Textures/Effects/Glow.blp")}},
        {"the bridge turned half a degree", "world", "river", Buildings, {moved("World/Village/Bridge.wmo", {}, 0.5F)}},
        {"other beams indoors", "world", "interior", Buildings,
         {swapped("Textures/Buildings/Beams.blp", "Textures/Buildings/Planks.blp")}},
        {"a deer that walks", "world", "entities", Entities, {nudge("/entities/0/animation", 4, "animation")}},
        {"a deer turned three degrees", "world", "entities", Entities, {nudge("/entities/2/yaw", 3, "turned")}},
        {"other antlers", "world", "entities", Entities,
         {swapped("Textures/Creatures/Antler.blp", "Textures/Plants/Bark.blp")}},
        {"doodads drawn less far", "world", "forest", {},
         {setting(R"({"quality": {"doodadDistance": 280}})", "quality")}},
        {"a hundredth of a degree of pitch", "world", "windmill", {}, {nudge("/pose/pitch", 0.01, "pitch")}},
        {"a size two pixels wider", "world", "village", {}, {setting(R"({"size": [482, 270]})", "size")}},
        {"a sky one level brighter", "sky", "day-1200-noon", Dome,
         {afterMain("sky/dome.frag", "outColour.rgb += 1.0 / 255.0;")}},

        // Two at once.
        {"a roof and a tree", "world", "village", {},
         {swapped("Textures/Buildings/Slates.blp", "Textures/Buildings/Thatch.blp"), removed("World/Nature/Oak.m2")}},
        {"magma and a flame", "world", "undercroft", {},
         {afterMain("molten.frag", "outColour.rgb = outColour.bgr;"),
          swapped("Textures/Effects/Flame.blp", "Textures/Effects/Puff.blp")}},
        {"a slight turn and a fir gone", "world", "forest", {},
         {nudge("/pose/yaw", 0.001, "yaw"), removed("World/Nature/Fir.m2")}},
        {"a large turn and an oak moved", "world", "forest", {},
         {nudge("/pose/yaw", 3, "yaw"), moved("World/Nature/Oak.m2", {2, 0, 0})}},
        {"the quality and a house moved", "world", "village", {},
         {setting(R"({"quality": {"viewDistance": 770}})", "quality"),
          moved("World/Village/Townhouse.wmo", {0, 0, 1})}},
        {"the hour and the grass", "world", "village", {},
         {setting(R"({"gameTime": {"time": "14:30"}})", "time"),
          swapped("Textures/Ground/Grass.blp", "Textures/Ground/Moss.blp")}},
        {"the ground and its shader", "world", "oasis", Terrain,
         {swapped("Textures/Ground/Dunes.blp", "Textures/Ground/Dust.blp"),
          afterMain("terrain.frag", "outColour.g *= 0.98;")}},
        {"clouds and water", "world", "sea", {},
         {afterMain("sky/clouds.frag", "outColour.a *= 0.9;"), liquidsRaised(0.2F)}},
        {"one deer moved and another edited", "world", "entities", Entities,
         {nudge("/entities/0/position/1", 0.5, "moved"), nudge("/entities/3/animation", -1, "animation")}},
        {"fog and a fir at night", "demo", "night", {}, {fogScaled(0.5F), moved("World/Nature/Fir.m2", {0, 0, 2})}},
        {"a step aside and other leaves", "world", "campfire", {},
         {nudge("/position/0", 0.5, "camera moved"),
          swapped("Textures/Plants/OakLeaves.blp", "Textures/Plants/MapleLeaves.blp")}},
        {"no stars and another moon", "sky", "day-2015-moonrise", {},
         {setting(R"({"hide": ["stars"]})", "stars layer"), afterMain("sky/moon.frag", "outColour.rgb *= 0.9;")}},
    };
    // clang-format on
}

}  // namespace skyproof::test
