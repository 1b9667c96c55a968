// Faults that no golden of a flight's end can see, planted in the shaders and in the manifest. The test prints the
// scores that docs/figures.md gives.
#include <iostream>

#include "cli/program.hpp"

namespace skyproof::test {
namespace {

using nlohmann::json;

/// Two flights of 20 frames along +X, and a fast one into a tile that is not yet loaded.
const json kFlights = R"({"data": "builtin:demo",
    "defaults": {"map": 0, "size": [320, 180], "gameTime": {"time": "14:00"}, "limits": {"pop": 1},
                 "quality": {"viewDistance": 300, "terrainDetailDistance": 300, "doodadDistance": 1500}},
    "checkpoints": [
        {"name": "village", "position": [20, 25, 25], "pose": {"yaw": 20, "pitch": -10},
         "path": {"points": [{"position": [0, 25, 27], "pose": {"yaw": 5}}], "speed": 30}},
        {"name": "forest", "position": [20, -200, 75], "pose": {"yaw": 215, "pitch": -20},
         "path": {"points": [[0, -205, 75]], "speed": 31}},
        {"name": "dash", "position": [260, -700, 260], "pose": {"pitch": -90}, "hide": ["doodads", "buildings"],
         "path": {"points": [[260, -200, 260]], "speed": 600}}]})"_json;

struct PlantedPop {
    std::string name, flight;
    std::string layer;  ///< The layer of the first cause, or empty if any will do.
    std::string shader, before, statement;
    json fields = json::object();
    int uploadBytesPerFrame = 16 << 20;
};

/// `LATE` is true for the second half of a flight, and `BLINK` for a few frames in its middle.
const std::vector<PlantedPop> kPlantedPops{
    {"the ground is lost", "forest", "terrain", "terrain.frag", "emit(", "if (BLINK) discard;"},
    {"a patch of ground is lost", "village", "terrain", "terrain.frag", "emit(",
     "if (LATE && abs(length(position) - 70.0) < 4.0) discard;"},
    {"the ground jumps", "village", "", "terrain.vert", "gl_Position = camera", "if (LATE) position.z += 3.0;"},
    {"the ground loses its texture", "village", "terrain", "terrain.frag", "emit(",
     "if (LATE) colour = 0.5 * litTint;"},
    {"the ground flickers", "forest", "terrain", "terrain.frag", "emit(", "if (BLINK) colour *= 1.8;"},
    {"two grounds z-fight", "village", "terrain", "terrain.frag", "emit(",
     "if (fract(gl_FragCoord.y / 9.0 + camera.eyeFromCell.x * 0.4) < 0.5) colour = vec3(0.7, 0.6, 0.5);"},
    {"buildings blink", "village", "buildings", "objects/object.vert", "gl_Position = off",
     "if (WALL == 1 && BLINK) relative = vec3(0.0);"},
    {"buildings jump", "village", "buildings", "objects/object.vert", "gl_Position = off",
     "if (WALL == 1 && LATE) relative.y += 1.5;"},
    {"trees blink", "forest", "doodads", "objects/object.vert", "gl_Position = off",
     "if (WALL == 0 && BLINK) relative = vec3(0.0);"},
    {"the water blinks", "village", "liquids", "water.frag", "emit(", "if (BLINK) discard;"},
    {"the sky flickers", "village", "dome", "sky/dome.frag", "emit(",
     "if (BLINK) { emit(vec4(0.5 * colour, 1.0), objectId, 1.0); return; }"},
    {.name = "doodads are dropped while they are large",
     .flight = "forest",
     .layer = "doodads",
     .fields = R"({"quality": {"doodadDistance": 60}})"_json},
    {.name = "a tile arrives late", .flight = "dash", .layer = "terrain", .uploadBytesPerFrame = 128 << 10},
    {.name = "a storm starts at once",
     .flight = "village",
     .fields = R"({"weather": {"precipitation": 1, "fog": 1}, "path": {"points": [
        {"position": [10, 25, 25], "weather": {}}, {"position": [15, 25, 25], "weather": {}},
        {"position": [15, 25, 25], "weather": {"precipitation": 1, "fog": 1}}]}})"_json},
};

class Pops : public Program {
protected:
    json popOf(const PlantedPop& fault) const {
        Arguments arguments{"run", "suite.json", "--filter", fault.flight, "--images-only", "--json"};
        json suite = kFlights;
        suite["budgets"][0] = {{"name", "only"}, {"uploadBytesPerFrame", fault.uploadBytesPerFrame}};
        for (json& checkpoint : suite["checkpoints"]) checkpoint.merge_patch(fault.fields);
        folder_.put("suite.json", suite.dump());
        if (!fault.shader.empty()) {
            std::filesystem::remove_all(path("shaders"));
            std::filesystem::copy(sourceFolder() / "shaders", path("shaders"),
                                  std::filesystem::copy_options::recursive);
            std::string source = textOf("shaders/" + fault.shader);
            source.insert(source.rfind(fault.before), fault.statement);
            folder_.put("shaders/" + fault.shader,
                        "#include \"common/camera.glsl\"\n#define LATE (camera.eyeCell.x > 2)\n#define BLINK "
                        "(camera.eyeCell.x == 3)\n" +
                            source);
            arguments.insert(arguments.end(), {"--shaders", "shaders"});
        }
        json pop = json::parse(expectExit(1, arguments).out)["checkpoints"][0]["pop"];
        std::cout << fault.flight << ", " << fault.name << ": " << pop["window"] << '\n';
        return pop;
    }
};

TEST_F(Pops, EveryPlantedFaultScoresAboveEveryFrameWithoutOne) {
    double clean = 0;
    for (const json& flight : kFlights["checkpoints"])
        clean = std::max(clean, popOf({"no fault", flight["name"]})["window"].get<double>());
    for (const PlantedPop& fault : kPlantedPops) {
        const json pop = popOf(fault);
        EXPECT_GT(pop["window"], clean) << fault.name;
        EXPECT_TRUE(fault.layer.empty() || pop["causes"][0]["layer"] == fault.layer) << fault.name << pop["causes"][0];
    }
}

TEST_F(Pops, SmoothingSoftensASuddenStorm) {
    PlantedPop storm = kPlantedPops.back();
    const double sudden = popOf(storm)["window"];
    storm.fields["path"]["smoothing"] = true;
    EXPECT_LT(popOf(storm)["window"], sudden);
}

}  // namespace
}  // namespace skyproof::test
