// Streams in the middle of map 0 and draws it. Its arguments are the world's data roots.
#include <cstdio>

#include <skyproof/device.hpp>
#include <skyproof/renderer.hpp>

int main(int argc, char** argv) try {
    using namespace skyproof;
    const auto world = std::make_shared<World>(std::vector<std::filesystem::path>(argv + 1, argv + argc));
    const Device device;  // Leave this out if your program already has a context.
    Renderer renderer(world);

    const Map map = world->findMap("0");
    const WorldPoint eye{0, 0, world->groundHeight(map, {}).value().value + 30};
    const Camera camera{eye, {.yaw = {200}, .pitch = {-10}}, {160, 90}};
    renderer.setScene({map, Quality::performance()});
    renderer.setEnvironment({.gameTime = {1080}});
    renderer.setFocus({eye});

    FrameStats stats;
    while (!renderer.settled()) stats = renderer.frame(camera);
    std::printf("%zu triangles, %zu pixels\n", stats.triangles, renderer.lastPicture().pixels.size());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
