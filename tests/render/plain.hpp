// A level map to test a look on, under a light that is known.
#pragma once

#include <functional>

#include "demo/write/map.hpp"
#include "fmt/format.h"
#include "test_scene.hpp"
#include "world/coordinates.hpp"

namespace skyproof::test {

/// Change `chunk` or add files, then `open` it. The eye looks straight down on the middle, with north at the top.
struct Plain : TestScene {
    static constexpr WorldPoint kMiddle{800.0 / 3, 800.0 / 3, 0};

    Plain() {
        for (demo::GroundVertex& vertex : chunk.vertices) vertex.normal = {0, 0, 1};
        camera = {kMiddle + glm::dvec3(0, 0, 30), {{0}, {-90}, {60}}, {192, 192}};
        sky.light.towardLight = {0, 0, 1};
    }

    /// Makes the map "Plain": one tile of 256 like chunks.
    void open(const Look& look, LayerSet layers) {
        if (ground.empty()) ground = swatch(glm::vec4(1));
        const TileKey key = world::tileOf(kMiddle);
        const demo::Tile tile{key, {ground}, std::vector(256, chunk), std::vector(256, pools)};
        files.add(fmt::format(R"(World\Maps\Plain\Plain_{}_{}.adt)", key.x, key.y), demo::encodeAdt(tile, {}));
        files.add(R"(World\Maps\Plain\Plain.wdt)", demo::encodeWdt(std::array{key}, {}));
        TestScene::open(layers, "Plain");
        stage->scene.look = look;
        stage->renderer.setFocus({kMiddle});
    }

    /// Covers the ground with a liquid, one yard over it.
    void flood(demo::Liquid liquid, std::uint8_t depth) {
        pools = {{liquid, ~std::uint64_t{0}}};
        pools[0].heights.fill(1);
        pools[0].depths.fill(depth);
    }

    /// What a raster holds where a point appears, given from the middle.
    template <typename Pixel>
    const Pixel& over(const Raster<Pixel>& raster, const glm::dvec3& offset) const {
        const glm::dvec3 ray = kMiddle + offset - camera.eye;
        const double scale = camera.focalLength() / glm::dot(ray, camera.pose.forward());
        return raster.at(int(camera.size.width / 2.0 + scale * glm::dot(ray, camera.pose.right())),
                         int(camera.size.height / 2.0 - scale * glm::dot(ray, camera.pose.up())));
    }

    void expectOver(const Capture& capture, const glm::dvec3& offset, const Colour& expected) const {
        const Rgb8 pixel = over(capture.image, offset);
        const Colour actual(pixel.r, pixel.g, pixel.b), wanted = glm::clamp(expected, 0.F, 1.F) * 255.F;
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(actual[i], wanted[i], 2) << "at " << offset.x << ", " << offset.y;
    }

    /// A level square, as a model whose origin is its middle.
    std::string slab(float halfSide, const std::string& texture, demo::ModelBlend blend = demo::ModelBlend::Opaque) {
        return model({.parts = {{.mesh = demo::Mesh().card({}, {0, -halfSide, 0}, {halfSide, 0, 0}),
                                 .skins = {{texture}},
                                 .blend = blend}}});
    }

    std::string ground;  ///< The texture. White if none is given.
    demo::GroundChunk chunk{.layers = {{}}};
    demo::ChunkLiquids pools;
};

}  // namespace skyproof::test
