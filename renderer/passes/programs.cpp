#include "passes/programs.hpp"

#include <algorithm>
#include <map>

#include "assets/fingerprint.hpp"

namespace skyproof::passes {
namespace {

Fingerprint fingerprintOfCode(const gl::ShaderLibrary& shaders, const std::string& name) {
    const std::string code = shaders.codeOf(name);
    return assets::fingerprint(std::as_bytes(std::span(code)));
}

}  // namespace

std::vector<ShaderFile> describeShaders(const gl::ShaderLibrary& shaders) {
    const std::map<std::string, std::vector<std::string>> stagesByProgram{
        {"dome", {"sky/dome.vert", "sky/dome.frag"}},
        {"stars", {"sky/stars.vert", "sky/stars.frag"}},
        {"sun", {"sky/disc.vert", "sky/sun.frag"}},
        {"moons", {"sky/disc.vert", "sky/moon.frag"}},
        {"clouds", {"sky/clouds.vert", "sky/cloud_layer.frag", "sky/clouds.frag"}},
        {"flare", {"sky/flare.vert", "sky/flare.frag"}},
        {"weather", {"sky/precipitation.vert", "sky/precipitation.frag"}},
        {"horizon", {"horizon.vert", "horizon.frag"}},
        {"terrain", {"terrain.vert", "terrain.frag"}},
        {"water", {"liquid.vert", "water.frag"}},
        {"molten", {"liquid.vert", "molten.frag"}},
        {"objects", {"objects/object.vert", "objects/object.frag"}},
    };
    std::map<std::string, std::set<std::string>> programsByFile;
    for (const auto& [program, stages] : stagesByProgram) {
        for (const std::string& stage : stages) {
            for (const std::string& file : shaders.assemble(stage).files) programsByFile[file].insert(program);
        }
    }

    std::vector<ShaderFile> files;
    for (auto& [name, programs] : programsByFile) {
        const Fingerprint code = fingerprintOfCode(shaders, name);
        const bool isBuiltIn = gl::builtInShader(name) && code == fingerprintOfCode(gl::ShaderLibrary(), name);
        files.push_back({name, code, isBuiltIn, std::move(programs)});
    }
    return files;
}

}  // namespace skyproof::passes
