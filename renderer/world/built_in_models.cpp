#include "world/built_in_models.hpp"

#include "assets/fingerprint.hpp"

namespace skyproof::world {
namespace {

/// Each face has its own shade, so that the shape reads the same at any hour.
void addFlatTriangle(Model& model, const std::array<glm::vec3, 3>& corners, const Colour& colour) {
    ModelBatch batch{{std::uint32_t(model.mesh.indices.size()), 3, 0, {.lit = false}}};
    batch.colour = std::uint16_t(model.motion.colours.size());
    model.batches.push_back(batch);
    model.motion.colours.push_back({.rgb = {.times = {0}, .values = {colour}}});
    for (const glm::vec3& corner : corners) {
        model.mesh.indices.push_back(std::uint16_t(model.mesh.vertices.size()));
        model.mesh.vertices.push_back({.position = corner});
        model.bounds.include(corner);
    }
}

}  // namespace

Model markerModel() {
    constexpr glm::vec3 kTip(0, 0, 0), kTop(0, 0, 2.4);
    constexpr std::array<glm::vec3, 4> kWaist{{{0.9, 0, 1.8}, {0, 0.45, 1.8}, {-0.45, 0, 1.8}, {0, -0.45, 1.8}}};
    constexpr std::array kShades{1.F, 0.7F, 0.85F, 0.6F};
    constexpr Colour kGold(1, 0.85, 0.1), kMagenta(1, 0.1, 0.7);

    Model model{.name = assets::AssetName("spawn marker"), .motion = {.bones = {{}}}};
    for (std::size_t side = 0; side < kWaist.size(); ++side) {
        const glm::vec3 &from = kWaist[side], &to = kWaist[(side + 1) % kWaist.size()];
        addFlatTriangle(model, {from, to, kTop}, kGold * kShades[side]);
        addFlatTriangle(model, {to, from, kTip}, kMagenta * kShades[side]);
    }
    model.content = assets::fingerprint(std::as_bytes(std::span(model.mesh.vertices)));
    model.reachYards = float(glm::length(model.bounds.size())) / 2;
    return model;
}

Model placeholderModel() {
    constexpr std::array<glm::vec3, 4> kFloor{{{1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}}};
    constexpr glm::vec3 kUp(0, 0, 2);
    constexpr std::array kShades{0.9F, 0.7F, 0.6F, 0.8F};
    constexpr Colour kLilac(0.75, 0.6, 0.85);

    Model model{.name = assets::AssetName("placeholder"), .motion = {.bones = {{}}}};
    const auto addSquare = [&](const std::array<glm::vec3, 4>& corners, float shade) {
        addFlatTriangle(model, {corners[0], corners[1], corners[2]}, kLilac * shade);
        addFlatTriangle(model, {corners[0], corners[2], corners[3]}, kLilac * shade);
    };
    for (std::size_t side = 0; side < kFloor.size(); ++side) {
        const glm::vec3 &from = kFloor[side], &to = kFloor[(side + 1) % kFloor.size()];
        addSquare({from, to, to + kUp, from + kUp}, kShades[side]);
    }
    addSquare({kFloor[0] + kUp, kFloor[1] + kUp, kFloor[2] + kUp, kFloor[3] + kUp}, 1);
    addSquare({kFloor[3], kFloor[2], kFloor[1], kFloor[0]}, 0.5F);
    model.reachYards = float(glm::length(model.bounds.size())) / 2;
    return model;
}

}  // namespace skyproof::world
