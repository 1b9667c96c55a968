// The file of one of a building's groups.
#include <algorithm>

#include <fmt/format.h>

#include "formats/wmo.hpp"
#include "formats/wmo_chunks.hpp"

namespace skyproof::formats {
namespace {

constexpr std::size_t kMostGroupPortals = 512, kMostGroupPortalCorners = 4096, kMostGroupBatches = 4096;
static_assert(sizeof(WmoBatch) == 24);

/// One value for each vertex, or none if the chunk is empty. The last value stands in for any that the chunk lacks.
template <typename T>
std::vector<T> perVertex(const Reader& chunk, const WmoGroup& group, std::string_view what) {
    std::vector<T> values = chunk.all<T>();
    if (values.empty()) return {};
    if (values.size() < group.positions.size()) {
        chunk.repair(fmt::format("{} vertices have only {} {}", group.positions.size(), values.size(), what),
                     "the last is repeated");
    }
    values.resize(group.positions.size(), T(values.back()));
    for (T& value : values) {
        if constexpr (std::is_same_v<T, glm::u8vec4>) {
            value = fromBgra(value);
        } else {
            value = finite(chunk, value);
        }
    }
    return values;
}

void readGroupVertices(const WmoChunks& chunks, WmoGroup& group) {
    constexpr std::uint32_t kHasColours = 0x4, kHasLayerColours = 0x1000000;
    group.positions = readWmoPositions(chunks.get("MOVT"));
    group.normals = perVertex<glm::vec3>(chunks.get("MONR"), group, "normals");
    for (int set = 0; set < 2; ++set) group.uvs[set] = perVertex<glm::vec2>(chunks.get("MOTV", set), group, "UVs");

    int colourSets = 0;
    const auto coloursIf = [&](std::uint32_t flag) {
        if ((group.flags & flag) == 0) return std::vector<glm::u8vec4>();
        const Reader& stored = chunks.get("MOCV", colourSets++);
        if (stored.size() == 0 && !group.positions.empty())
            stored.repair("the group's flags name colours that it lacks", "it is drawn without them");
        return perVertex<glm::u8vec4>(stored, group, "colours");
    };
    group.colours = coloursIf(kHasColours);
    group.layerColours = coloursIf(kHasLayerColours);
}

/// Reads the batches. A dropped batch keeps its slot, with no indices, since a batch's index says how it is lit.
void readGroupBatches(const WmoChunks& chunks, const WmoRoot& root, WmoGroup& group) {
    const Reader &indices = chunks.get("MOVI"), &batches = chunks.get("MOBA");
    group.indices = indices.all<std::uint16_t>();
    group.indices.resize(group.indices.size() / 3 * 3);
    dropBrokenTriangles(indices, group.indices, group.positions.size());

    group.batches = batches.all<WmoBatch>();
    checkLimit(batches, group.batches.size(), kMostGroupBatches, "batches");
    for (WmoBatch& batch : group.batches) {
        const bool hasMaterial = batches.salvage("the batch is left out", [&] {
            checkIndex(batches, batch.material, root.materials.size(), "a batch's material");
        });
        const std::size_t count =
            lengthWithin(batches, batch.firstIndex, batch.indexCount, group.indices.size(), "a batch's indices");
        batch.indexCount = hasMaterial ? std::uint16_t(count / 3 * 3) : 0;
    }
}

std::vector<WmoPortalLink> readGroupLinks(const Reader& header, const WmoRoot& root) {
    const auto first = header.at<std::uint16_t>(0x24);
    const std::size_t count =
        lengthWithin(header, first, header.at<std::uint16_t>(0x26), root.portalLinks.size(), "a group's portals");
    checkLimit(header, count, kMostGroupPortals, "portals");

    std::vector<WmoPortalLink> links;
    std::size_t corners = 0;
    for (std::size_t i = first; i < first + count; ++i) {
        if (!root.portalLinks[i]) continue;
        corners += root.portals[links.emplace_back(*root.portalLinks[i]).portal].cornerCount;
    }
    checkLimit(header, corners, kMostGroupPortalCorners, "corners of its portals");
    return links;
}

std::vector<std::uint16_t> readGroupDoodads(const Reader& chunk, const WmoRoot& root) {
    std::vector<std::uint16_t> doodads = chunk.all<std::uint16_t>();
    std::erase_if(doodads, [&](std::uint16_t doodad) {
        return !chunk.salvage("the doodad is left out",
                              [&] { checkIndex(chunk, doodad, root.doodads.size(), "a doodad"); });
    });
    return doodads;
}

std::uint32_t liquidTypeOf(const WmoLiquid& liquid, std::uint32_t field, std::uint32_t groupFlags,
                           const WmoRoot& root) {
    constexpr std::uint32_t kWater = 13, kOcean = 14, kMagma = 19, kSlime = 20, kUnstated = 15, kIsOcean = 0x80000;
    std::uint32_t n = (root.flags & WmoRoot::kLiquidIsTypeId) != 0 ? field : field == kUnstated ? 0 : field + 1;
    if (n == 0) {
        const auto wet = std::ranges::find_if(liquid.cellFlags, WmoLiquid::isWet);
        n = wet == liquid.cellFlags.end() ? 1 : (*wet & 0xFU) + 1;
    }
    if (n > kSlime) return n;
    return std::array{(groupFlags & kIsOcean) != 0 ? kOcean : kWater, kOcean, kMagma, kSlime}[(n - 1) & 3];
}

WmoLiquid readWmoLiquid(const Reader& chunk) {
    constexpr std::size_t kHeaderSize = 30;
    constexpr int kMostCells = 4096;
    const auto corners = chunk.at<glm::ivec2>(0), cells = chunk.at<glm::ivec2>(8);
    if (std::min(cells.x, cells.y) < 0 || std::max(cells.x, cells.y) > kMostCells || corners != cells + 1) {
        chunk.fail(fmt::format("a liquid cannot have {} by {} vertices and {} by {} cells", corners.x, corners.y,
                               cells.x, cells.y));
    }
    WmoLiquid liquid{.cells = cells,
                     .corner = checkPosition(chunk, chunk.at<glm::vec2>(16), "a liquid's corner"),
                     .vertices = chunk.array<WmoLiquid::Vertex>(kHeaderSize, corners.x * corners.y, "liquid"),
                     .material = chunk.at<std::uint16_t>(28)};
    liquid.cellFlags = chunk.array<std::uint8_t>(kHeaderSize + liquid.vertices.size() * sizeof(WmoLiquid::Vertex),
                                                 cells.x * cells.y, "liquid");
    // Vertices of dry cells may hold garbage.
    for (WmoLiquid::Vertex& vertex : liquid.vertices) vertex.height = isCoordinate(vertex.height) ? vertex.height : 0;
    return liquid;
}

/// The chunks after the group's header. Converters leave MOGP's size too long or too short, and the game ignores it.
WmoChunks groupChunks(const Reader& mogp, std::size_t headerSize) {
    const Reader payload = mogp.from(8, "chunk header");
    WmoChunks chunks(payload.from(headerSize));
    const auto stated = mogp.at<std::uint32_t>(4);
    if (stated == payload.size()) return chunks;

    // A file truncated between two chunks also looks like this, but lacks MOBA, the last chunk that every group has.
    if (stated > payload.size()) chunks.need("MOBA");
    mogp.repair(fmt::format("MOGP states {} bytes, and {} follow", stated, payload.size()),
                "the group is read to the end of the file");
    return chunks;
}

}  // namespace

WmoGroup parseWmoGroup(const Reader& file, const WmoRoot& root) {
    constexpr std::size_t kHeaderSize = 68;
    const Reader mogp = afterWmoVersion(file);
    if (mogp.slice(0, 4, "chunk header").string(0) != "PGOM") mogp.fail("this is not a building's group");
    const Reader header = mogp.slice(8, kHeaderSize, "group header");
    const WmoChunks chunks = groupChunks(mogp, kHeaderSize);

    WmoGroup group{.flags = header.at<std::uint32_t>(0x08),
                   .interiorBatches = header.at<std::uint16_t>(0x2A),
                   .doodads = readGroupDoodads(chunks.get("MODR"), root)};
    if (const auto name = header.at<std::uint32_t>(0); name < root.groupNames.size()) {
        group.name = &root.groupNames[name];
    }
    header.salvage("the group is drawn without portals", [&] { group.links = readGroupLinks(header, root); });
    for (const std::uint8_t fog : header.at<std::array<std::uint8_t, 4>>(0x30)) {
        if (fog > 0 && fog < root.fogs.size()) group.fogs.push_back(fog);
    }

    readGroupVertices(chunks, group);
    readGroupBatches(chunks, root, group);
    group.transitionBatches = std::uint16_t(
        lengthWithin(header, 0, header.at<std::uint16_t>(0x28), group.batches.size(), "a group's transition batches"));

    if (const Reader* liquid = chunks.find("MLIQ")) {
        liquid->salvage("the liquid is left out", [&] {
            group.liquid = readWmoLiquid(*liquid);
            group.liquid->type = liquidTypeOf(*group.liquid, header.at<std::uint32_t>(0x34), group.flags, root);
        });
    }
    return group;
}

}  // namespace skyproof::formats
