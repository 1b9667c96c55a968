// Streams in the middle of map 0, and draws a box of its own into it. Its arguments are the world's data roots.
#include <algorithm>
#include <cstdio>

#include <glm/gtc/matrix_transform.hpp>

#include <skyproof/device.hpp>
#include <skyproof/renderer.hpp>

#include "box.hpp"

using namespace skyproof;

int main(int argc, char** argv) try {
    const auto world = std::make_shared<World>(std::vector<std::filesystem::path>(argv + 1, argv + argc));
    const Device device;  // Leave this out if your program already has a context.
    Renderer renderer(world);

    const Scene scene{world->findMap("0"), Quality::performance(), {Layer::Doodads, Layer::Buildings, Layer::Liquids}};
    const WorldPoint eye{0, 0, world->groundHeight(scene.map, {}).value().value + 10};
    const Camera camera{eye, {.yaw = {200}, .pitch = {0}}, {160, 90}};
    renderer.setScene(scene);
    renderer.setEnvironment({.gameTime = {720}});
    renderer.setFocus({eye});

    FrameStats stats;
    while (!renderer.settled()) stats = renderer.frame(camera);
    std::printf("%zu triangles, %zu pixels\n", stats.triangles, renderer.lastPicture().pixels.size());

    // The box stands on the line of sight: first before the hill that the line meets, and then beyond its slope.
    const double hillYards = world->castRay(scene, eye, camera.pose.forward()).at(0).distance.value;
    const Box box;
    for (const double yards : {0.5 * hillYards, 1.2 * hillYards}) {
        const WorldPoint place = eye + camera.pose.forward() * yards;
        const glm::dmat4 worldFromBox =
            glm::scale(glm::translate(glm::dmat4(1), {place.x, place.y, place.z}), glm::dvec3(yards / 60));
        renderer.setHostPass([&](const HostFrame& frame) { box.draw(frame.matrices.clipFromModel(worldFromBox)); });
        renderer.frame(camera);
        std::printf("%s the hill, %td pixels of the box show\n", yards < hillYards ? "before" : "behind",
                    std::ranges::count(renderer.lastPicture().pixels, Rgb8{255, 0, 255}));
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
