// All that decides a picture besides the world's files, and how two such values differ.
#pragma once

#include <string>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>
#include <skyproof/streaming.hpp>

namespace skyproof::report {

/// What a renderer is told.
struct RenderInputs {
    Scene scene;
    Environment environment;
    Focus focus;
    Camera camera;
};

struct Difference {
    std::string path;           ///< Such as "scene.quality.viewDistance".
    std::string before, after;  ///< In JSON.

    /// Whether it is that member, or lies within it.
    bool isIn(std::string_view member) const;
};

/// Each looks at every member, and forgives the last digits, which another machine may round otherwise.
std::vector<Difference> differences(const RenderInputs& before, const RenderInputs& after);
std::vector<Difference> differences(const Entity& before, const Entity& after);
/// Its paths start with "sky".
std::vector<Difference> differences(const SkyFrame& before, const SkyFrame& after);

/// With as many digits as a record keeps.
SkyFrame asStored(const SkyFrame& sky);

}  // namespace skyproof::report
