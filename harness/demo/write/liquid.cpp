#include "demo/write/liquid.hpp"

namespace skyproof::demo {
namespace {

enum class VertexFormat : u16 { HeightAndDepth, HeightAndUv, Depth };

bool isWet(const ChunkLiquid& pool, int cell) {
    return (pool.wetCells >> cell & 1U) != 0;
}

bool isMolten(const ChunkLiquid& pool) {
    return pool.liquid == Liquid::Magma || pool.liquid == Liquid::Slime;
}

/// Texture coordinates for magma and slime. They are continuous across the tile, so that chunks join.
std::array<u16, 2> moltenUv(int chunk, int vertex) {
    return {u16((chunk % 16 * 8 + vertex % 9) * 32), u16((chunk / 16 * 8 + vertex / 9) * 32)};
}

/// The first cell of the rectangle that holds the wet ones, and its size.
std::pair<glm::ivec2, glm::ivec2> wetRectangle(const ChunkLiquid& pool) {
    glm::ivec2 low(7), high(0);
    for (int cell = 0; cell < 64; ++cell) {
        if (!isWet(pool, cell)) continue;
        low = glm::min(low, {cell % 8, cell / 8});
        high = glm::max(high, {cell % 8, cell / 8});
    }
    return {low, high - low + 1};
}

/// Appends a pool's mask and vertices, and returns the record that points at them.
Writer putInstance(Writer& out, const ChunkLiquid& pool, int chunk) {
    const auto [first, size] = wetRectangle(pool);
    const VertexFormat format = isMolten(pool)                 ? VertexFormat::HeightAndUv
                                : pool.liquid == Liquid::Ocean ? VertexFormat::Depth
                                                               : VertexFormat::HeightAndDepth;
    std::uint64_t mask = 0;
    for (int i = 0; i < size.x * size.y; ++i) {
        mask |= std::uint64_t(isWet(pool, (first.y + i / size.x) * 8 + first.x + i % size.x)) << i;
    }
    std::vector<float> heights;
    Writer rest;
    for (int i = 0; i < (size.x + 1) * (size.y + 1); ++i) {
        const int vertex = (first.y + i / (size.x + 1)) * 9 + first.x + i % (size.x + 1);
        heights.push_back(pool.heights[vertex]);
        rest.put(isMolten(pool) ? Writer::of(moltenUv(chunk, vertex)) : Writer::of(pool.depths[vertex]));
    }

    u32 maskOffset = 0, vertexOffset = 0;
    if (std::popcount(mask) < size.x * size.y) {
        maskOffset = out.size();
        out.put(mask);
    }
    const bool openSea = format == VertexFormat::Depth && std::ranges::min(pool.depths) == 255;
    if (!openSea) {
        vertexOffset = out.size();
        if (format != VertexFormat::Depth) out.put(heights);
        out.put(rest);
    }
    return Writer::of(u16(pool.liquid), format, std::ranges::min(heights), std::ranges::max(heights), u8(first.x),
                      u8(first.y), u8(size.x), u8(size.y), maskOffset, vertexOffset);
}

}  // namespace

Writer encodeMh2o(std::span<const ChunkLiquids> chunks) {
    Writer out;
    out.zeros(chunks.size() * 12);
    for (int chunk = 0; chunk < std::ssize(chunks); ++chunk) {
        if (chunks[chunk].empty()) continue;
        Writer instances;
        for (const ChunkLiquid& pool : chunks[chunk]) instances.put(putInstance(out, pool, chunk));
        out.patch(chunk * 12, std::array{out.size(), u32(chunks[chunk].size())});
        out.put(instances);
    }
    return out;
}

Writer encodeMclq(const ChunkLiquids& pools, int chunk) {
    constexpr std::array<u8, 5> kCellCodes{0x0F, 4, 1, 6, 3};  // Dry, then by liquid.
    Writer out;
    for (const ChunkLiquid& pool : pools) {
        out.put(std::ranges::min(pool.heights), std::ranges::max(pool.heights));
        for (int vertex = 0; vertex < 81; ++vertex) {
            out.put(isMolten(pool) ? Writer::of(moltenUv(chunk, vertex)) : Writer::of(u32(pool.depths[vertex])));
            out.put(pool.heights[vertex]);
        }
        for (int cell = 0; cell < 64; ++cell) out.put(kCellCodes[isWet(pool, cell) ? int(pool.liquid) : 0]);
        out.zeros(84);  // No flows.
    }
    return out;
}

}  // namespace skyproof::demo
