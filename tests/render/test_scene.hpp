// A place to draw made-up models and buildings under a light that is known.
#pragma once

#include <optional>

#include <gtest/gtest.h>

#include "demo/craft/props.hpp"
#include "demo/write/map.hpp"
#include "stage.hpp"
#include "support/files.hpp"

namespace skyproof::test {

/// Add files, then `open` it. The eye is at the origin and looks along +X, with the sun at its back.
struct TestScene {
    static constexpr Colour kAmbient{0.2, 0.3, 0.1}, kDirect{0.5, 0.4, 0.3}, kFog{0.9, 0.1, 0.5};

    /// A texture of one colour.
    std::string swatch(const glm::vec4& colour) {
        return files.addTexture(
            "Swatch" + std::to_string(++count), [colour] { return demo::Canvas({4, 4}, colour); }, demo::Encoding::Raw);
    }

    /// A square that faces the eye, with its top left at (u, v) = (0, 0).
    static demo::Mesh card(const glm::vec3& centre, float halfSide = 0.45F, const demo::Patch& patch = {}) {
        return demo::Mesh().card(centre, {0, -halfSide, 0}, {0, 0, halfSide}, patch);
    }

    std::string model(const demo::Model& content) {
        return demo::addModel(files, "Model" + std::to_string(++count), content).file;
    }

    /// Makes the map "Hall", which is that building.
    void hall(const demo::Building& building, std::uint16_t doodadSet = 0) {
        demo::Placement placement = demo::addBuilding(files, "Hall", building).at({}).placement;
        placement.doodadSet = doodadSet;
        files.add(R"(World\Maps\Hall\Hall.wdt)", demo::encodeWdt(placement));
    }

    void open(LayerSet layers, std::string_view map = "0") {
        files.writeTo(folder.path());
        stage.emplace(std::vector{demo::cachedWorld(), folder.path()});
        stage->scene.map = stage->world->findMap(map);
        stage->showOnly(layers);
    }

    Capture draw(const std::vector<Entity>& entities = {}) {
        stage->scene.entities = entities;
        stage->renderer.setScene(stage->scene);
        stage->renderer.overrideSky(sky);
        return stage->renderer.capture(camera, {.depth = true, .objects = true});
    }

    /// What a raster holds where a point appears.
    template <typename Pixel>
    const Pixel& at(const Raster<Pixel>& raster, const glm::dvec3& point) const {
        const glm::dvec2 pixel = glm::dvec2(camera.size.width, camera.size.height) / 2.0 -
                                 glm::dvec2(point.y, point.z) * camera.focalLength() / point.x;
        return raster.at(int(pixel.x), int(pixel.y));
    }

    /// Two levels of 255 allow for the rounding of textures, vertex colours and blending.
    void expectColour(const Capture& capture, const glm::vec3& point, const Colour& expected) const {
        const Rgb8 pixel = at(capture.image, point);
        const Colour actual(pixel.r, pixel.g, pixel.b), wanted = glm::clamp(expected, 0.F, 1.F) * 255.F;
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(actual[i], wanted[i], 2) << "at y " << point.y << ", z " << point.z;
    }

    ScratchFolder folder;
    demo::Catalogue files;
    int count = 0;
    std::optional<Stage> stage;
    Camera camera{.size = {192, 192}};
    /// Its fog hides a quarter of what is 10 yards away.
    SkyFrame sky{.hour = {12},
                 .light = {.direct = kDirect,
                           .ambient = kAmbient,
                           .fog = kFog,
                           .towardLight = {-1, 0, 0},
                           .fogStart = {0},
                           .fogEnd = {40}}};
};

}  // namespace skyproof::test
