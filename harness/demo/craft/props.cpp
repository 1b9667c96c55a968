#include "demo/craft/props.hpp"

namespace skyproof::demo {

LandObject Prop::scaled(float scale) const {
    return at({}, 0, scale);
}

LandObject Prop::at(vec3 position, float yawTurns, float scale) const {
    return {{.model = file, .position = position, .yawTurns = yawTurns, .scale = scale, .bounds = bounds},
            shadeYards * scale};
}

Prop addModel(Catalogue& files, const std::string& name, const Model& model, float shadeYards) {
    for (auto& [suffix, content] : encodeModel(model, name.substr(name.rfind('\\') + 1)))
        files.add(name + suffix, std::move(content));
    return {name + ".m2", model.bounds(), shadeYards};
}

Prop addBuilding(Catalogue& files, const std::string& name, const Building& building, float shadeYards) {
    for (auto& [suffix, content] : encodeBuilding(building)) files.add(name + suffix, std::move(content));
    return {name + ".wmo", building.bounds(), shadeYards};
}

}  // namespace skyproof::demo
