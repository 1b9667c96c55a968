#include "formats/adt_liquid.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "formats/grid.hpp"
#include "formats/map_file.hpp"

namespace skyproof::formats {
namespace {

constexpr std::uint32_t kMaxChunkLiquids = 64;
constexpr std::uint8_t kFullDepth = 255;

enum class Mh2oFormat : std::uint16_t { HeightDepth, HeightTexCoord, Depth, HeightTexCoordDepth };

struct Mh2oInstance {
    std::uint16_t type;
    Mh2oFormat format;
    float minHeight, maxHeight;
    std::uint8_t firstColumn, firstRow, columns, rows;
    std::uint32_t maskOffset, verticesOffset;
};
static_assert(sizeof(Mh2oInstance) == 24);

struct StoredTexCoord {
    std::uint16_t s, t;

    glm::vec2 inRepeats() const { return glm::vec2(s, t) * kLiquidTexCoordStep; }
};

/// Vertices of dry cells may hold garbage, so a bad height is damage only where a wet cell uses it.
void checkLiquidHeights(LiquidPatch& patch, const Reader& where) {
    for (int row = 0; row < patch.rows; ++row) {
        for (int column = 0; column < patch.columns; ++column) {
            if (!patch.isWet(row, column)) continue;
            for (int corner = 0; corner < 4; ++corner) {
                if (isCoordinate(patch.heights[patch.vertex(row + corner / 2, column + corner % 2)])) continue;
                where.fail("a liquid's height is out of range");
            }
        }
    }
    std::ranges::replace_if(patch.heights, [](float height) { return !isCoordinate(height); }, 0.0F);
}

void readMh2oMask(LiquidPatch& patch, const Reader& stored) {
    const std::span mask = stored.slice(0, (patch.wet.size() + 7) / 8, "liquid mask").bytes();
    for (std::size_t i = 0; i < patch.wet.size(); ++i) patch.wet[i] = (unsigned(mask[i / 8]) >> (i % 8) & 1U) != 0;
}

void readMh2oVertices(LiquidPatch& patch, Mh2oFormat format, Reader stored) {
    const std::size_t count = patch.heights.size();
    if (format != Mh2oFormat::Depth) patch.heights = stored.take(count * 4, "liquid heights").all<float>();
    if (format == Mh2oFormat::HeightTexCoord || format == Mh2oFormat::HeightTexCoordDepth) {
        for (const auto texCoord : stored.take(count * 4, "liquid texture coordinates").all<StoredTexCoord>()) {
            patch.texCoords.push_back(texCoord.inRepeats());
        }
    }
    if (format != Mh2oFormat::HeightTexCoord) patch.depths = stored.take(count, "liquid depths").all<std::uint8_t>();
}

LiquidPatch mh2oPatch(const Reader& payload, const Reader& record) {
    const auto instance = record.at<Mh2oInstance>(0);
    LiquidPatch patch{LiquidTypeId{instance.type}, instance.firstRow, instance.firstColumn, instance.rows,
                      instance.columns};
    if (patch.firstRow + patch.rows > kChunkCells || patch.firstColumn + patch.columns > kChunkCells) {
        record.fail("a liquid reaches outside its chunk");
    }
    const std::size_t vertices = patch.vertex(patch.rows, patch.columns) + 1;
    patch.wet.assign(std::size_t(patch.rows) * std::size_t(patch.columns), true);
    patch.heights.assign(vertices, instance.minHeight);
    patch.depths.assign(vertices, kFullDepth);

    if (instance.maskOffset != 0) {
        record.salvage("the liquid covers its whole rectangle",
                       [&] { readMh2oMask(patch, payload.from(instance.maskOffset, "liquid mask")); });
    }
    record.salvage("the liquid is drawn flat", [&] {
        // Later clients keep the id of a "liquid object", 42 or more, in place of the format. Converters copy such a
        // record with its mask, but without the vertices that it points to.
        if (instance.format > Mh2oFormat::HeightTexCoordDepth) {
            record.fail(fmt::format("a liquid has the vertex format {}, and 3.3.5a has 0 to 3", int(instance.format)));
        }
        if (instance.verticesOffset == 0) return;
        LiquidPatch shaped = patch;
        readMh2oVertices(shaped, instance.format, payload.from(instance.verticesOffset, "liquid vertices"));
        checkLiquidHeights(shaped, record);
        patch = std::move(shaped);
    });
    checkLiquidHeights(patch, record);
    return patch;
}

struct MclqBlock {
    struct Vertex {
        StoredTexCoord texCoord;  // Water has its depth in the first byte instead.
        float height;
    };
    float minHeight, maxHeight;
    std::array<Vertex, 81> vertices;
    std::array<std::uint8_t, 64> cells;
    std::array<std::byte, 84> flows;
};
static_assert(sizeof(MclqBlock) == 804);

LiquidPatch mclqPatch(const Reader& stored, LiquidTypeId type) {
    const auto block = stored.at<MclqBlock>(0);
    const bool isWater = type == LiquidTypeId::Water || type == LiquidTypeId::Ocean;
    LiquidPatch patch{.type = type, .rows = kChunkCells, .columns = kChunkCells};
    for (const std::uint8_t cell : block.cells) patch.wet.push_back((cell & 0xFU) != 0xF);
    for (const MclqBlock::Vertex& vertex : block.vertices) {
        patch.heights.push_back(vertex.height);
        patch.depths.push_back(isWater ? std::uint8_t(vertex.texCoord.s) : kFullDepth);
        if (!isWater) patch.texCoords.push_back(vertex.texCoord.inRepeats());
    }
    checkLiquidHeights(patch, stored);
    return patch;
}

}  // namespace

std::vector<LiquidPatch> parseMh2o(const Reader& payload, std::size_t chunk) {
    const Reader entry = payload.slice(chunk * 12, 12, "MH2O entry");
    const auto offset = entry.at<std::uint32_t>(0), count = entry.at<std::uint32_t>(4);
    if (offset == 0) return {};
    if (count > kMaxChunkLiquids) {
        entry.fail(fmt::format("{} liquids in a chunk are more than the limit of {}", count, kMaxChunkLiquids));
    }
    std::vector<LiquidPatch> patches;
    for (Reader records = payload.slice(offset, count * sizeof(Mh2oInstance), "liquid list");
         records.remaining() > 0;) {
        const Reader record = records.take(sizeof(Mh2oInstance));
        record.salvage(kLiquidLeftOut, [&] { patches.push_back(mh2oPatch(payload, record)); });
    }
    return patches;
}

std::vector<LiquidPatch> parseMclq(Reader payload, std::uint32_t chunkFlags) {
    std::vector<LiquidPatch> patches;
    // Bits 2 to 5 of the flags stand for types 1 to 4. Editors leave flags set that have no block.
    for (std::uint32_t type = 1; type <= 4 && payload.remaining() > 0; ++type) {
        if ((chunkFlags >> (type + 1) & 1U) == 0) continue;
        payload.salvage(kLiquidLeftOut, [&] {
            patches.push_back(mclqPatch(payload.take(sizeof(MclqBlock), "MCLQ"), LiquidTypeId{type}));
        });
    }
    return patches;
}

}  // namespace skyproof::formats
