#include "world/foliage_order.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

namespace skyproof::world {
namespace {

/// The view directions to sort for. They tilt up, since the eye is more often level with a tree or above it than below.
constexpr std::array<glm::vec3, 6> kFoliageSides{
    {{1, 0, 0.2}, {0.5, 0.866, 0.2}, {-0.5, 0.866, 0.2}, {-1, 0, 0.2}, {-0.5, -0.866, 0.2}, {0.5, -0.866, 0.2}}};

void appendNearestFirst(ObjectMesh& mesh, const Batch& batch, const glm::vec3& towardEye) {
    std::vector<std::pair<float, std::uint32_t>> triangles;
    for (std::uint32_t first = batch.firstIndex; first < batch.firstIndex + batch.indexCount; first += 3) {
        const auto [a, b, c] = mesh.triangle(first);
        triangles.emplace_back(-glm::dot(glm::min(glm::min(a, b), c) + glm::max(glm::max(a, b), c), towardEye), first);
    }
    std::ranges::sort(triangles);
    for (const auto& [depth, first] : triangles) {
        for (std::uint32_t corner = 0; corner < 3; ++corner) mesh.indices.push_back(mesh.indices[first + corner]);
    }
}

}  // namespace

void addFoliageOrders(Model& model) {
    constexpr std::uint32_t kFewestIndices = 3 * 8;
    // Batches may overlap, so without a limit a small file could ask for any amount of memory.
    std::size_t indicesLeft = model.mesh.indices.size();
    for (ModelBatch& batch : model.batches) {
        const bool isFoliage = batch.material.blend == Blend::AlphaKey && batch.material.depthWrite;
        if (!isFoliage || batch.indexCount < kFewestIndices || batch.indexCount > indicesLeft) continue;
        indicesLeft -= batch.indexCount;
        batch.firstFoliageIndex = std::uint32_t(model.mesh.indices.size());
        for (const glm::vec3& side : kFoliageSides) appendNearestFirst(model.mesh, batch, side);
    }
}

std::uint32_t firstIndexSeenFrom(const ModelBatch& batch, const glm::vec3& towardEye) {
    if (!batch.firstFoliageIndex) return batch.firstIndex;
    const auto facing = [&](const glm::vec3& side) { return glm::dot(side, towardEye); };
    const auto side = std::uint32_t(std::ranges::max_element(kFoliageSides, {}, facing) - kFoliageSides.begin());
    return *batch.firstFoliageIndex + side * batch.indexCount;
}

}  // namespace skyproof::world
