// The inputs that determine a picture, apart from the world's files, and how two sets of them differ.
#pragma once

#include <string>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>
#include <skyproof/streaming.hpp>

namespace skyproof::report {

/// The inputs given to a renderer for one picture.
struct RenderInputs {
    Scene scene;
    Environment environment;
    Focus focus;
    Camera camera;
};

struct Difference {
    std::string path;           ///< Such as "scene.quality.viewDistance".
    std::string before, after;  ///< The values, as JSON text.

    /// Whether `path` is `member` or lies within it.
    bool isIn(std::string_view member) const;
};

/// Each overload compares every member, ignoring the last digits, which another machine may round differently.
std::vector<Difference> differences(const RenderInputs& before, const RenderInputs& after);
std::vector<Difference> differences(const Entity& before, const Entity& after);
std::vector<Difference> differences(const Look& before, const Look& after);
/// The paths of these differences start with "sky".
std::vector<Difference> differences(const SkyFrame& before, const SkyFrame& after);

/// The sky, rounded to the precision that a record stores.
SkyFrame asStored(const SkyFrame& sky);

}  // namespace skyproof::report
