// A renderer that has nothing of skyproof in it, and shows what one must do to be judged by it. It ray-casts a
// chequered plain, with a square for each chunk of ground.
//
//   skyproof list suite.json --json | other_renderer captures
//   skyproof run suite.json --captures captures
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <stb/stb_image_write.h>

namespace {

using nlohmann::json;
using Pixels = std::vector<glm::u8vec3>;

/// `view` has a `position` and a `pose`. +X is north, +Y is west and +Z is up.
Pixels draw(const json& view, glm::ivec2 size) {
    constexpr double kChunkYards = 100.0 / 3;
    const glm::dvec3 eye(view["position"][0].get<double>(), view["position"][1].get<double>(),
                         view["position"][2].get<double>());
    const auto angle = [&](const char* name) { return glm::radians(view["pose"][name].get<double>()); };
    const double yaw = angle("yaw"), pitch = angle("pitch"), focalPixels = size.y / 2.0 / std::tan(angle("fov") / 2);
    const glm::dvec3 forward(std::cos(pitch) * std::cos(yaw), std::cos(pitch) * std::sin(yaw), std::sin(pitch));
    const glm::dvec3 right(std::sin(yaw), -std::cos(yaw), 0), down = glm::cross(forward, right);

    Pixels pixels(std::size_t(size.x) * size.y, {130, 180, 240});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::dvec2 offset = glm::dvec2(x, y) + 0.5 - glm::dvec2(size) / 2.0;
            const glm::dvec3 ray = forward * focalPixels + right * offset.x + down * offset.y;
            if (ray.z * eye.z >= 0) continue;
            const glm::dvec2 square = glm::floor(glm::dvec2(eye - ray * (eye.z / ray.z)) / kChunkYards);
            pixels[std::size_t(y) * size.x + x] =
                glm::mod(square.x + square.y, 2.0) < 1 ? glm::u8vec3(60, 130, 50) : glm::u8vec3(190, 170, 110);
        }
    }
    return pixels;
}

void save(const std::filesystem::path& file, const Pixels& pixels, glm::ivec2 size) {
    if (stbi_write_jpg(file.c_str(), size.x, size.y, 3, pixels.data(), 95) == 0)
        throw std::runtime_error("cannot write " + file.string());
}

json timedFrames(const json& checkpoint, glm::ivec2 size) {
    json frames;
    for (int frame = 0; frame <= checkpoint["settledFrames"]; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        draw(checkpoint, size);
        const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        frames.push_back({{"ms", time.count()}, {"draws", 1}});
    }
    return frames;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: skyproof list MANIFEST --json | other_renderer FOLDER");
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder);

    const json suite = json::parse(std::cin);
    for (const json& checkpoint : suite["checkpoints"]) {
        const std::string name = checkpoint["name"];
        const glm::ivec2 size(checkpoint["size"][0].get<int>(), checkpoint["size"][1].get<int>());
        save(folder / (name + ".jpg"), draw(checkpoint, size), size);
        for (const json& keyframe : checkpoint.value("/path/keyframes"_json_pointer, json::array()))
            save(folder / (keyframe["name"].get<std::string>() + ".jpg"), draw(keyframe, size), size);

        json passes;
        for (const json& budget : checkpoint["budgets"])
            passes.push_back({{"budget", budget}, {"cache", "warm"}, {"frames", timedFrames(checkpoint, size)}});
        std::ofstream(folder / (name + ".passes.json")) << passes;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
