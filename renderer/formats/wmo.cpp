#include "formats/wmo.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <glm/ext/quaternion_geometric.hpp>

#include "formats/validation.hpp"

namespace skyproof::formats {
namespace {

constexpr std::uint32_t kWmoVersion = 17;
constexpr std::size_t kMostGroups = 1000;  // Their files are numbered with three digits.
constexpr std::size_t kMostWmoChunks = 64, kMostWmoRecords = 65'536, kMostPortalCorners = 256;
constexpr std::size_t kMostGroupPortals = 512, kMostGroupPortalCorners = 4096, kMostGroupBatches = 4096;
static_assert(sizeof(WmoPortal) == 20 && sizeof(WmoPortalLink) == 8 && sizeof(WmoBatch) == 24);

glm::u8vec4 fromBgra(glm::u8vec4 stored) {
    return {stored.z, stored.y, stored.x, stored.w};
}

/// The chunks that fill a window, by tag. One that is absent reads as empty.
class WmoChunks {
public:
    explicit WmoChunks(Reader window) : none_(window.slice(0, 0)) {
        while (window.remaining() > 0) {
            chunks_.push_back(readChunk(window));
            checkLimit(none_, chunks_.size(), kMostWmoChunks, "chunks");
        }
    }

    const Reader* find(std::string_view tag, int skip = 0) const {
        for (const Chunk& chunk : chunks_) {
            if (chunk.tag == tag && skip-- == 0) return &chunk.payload;
        }
        return nullptr;
    }
    const Reader& get(std::string_view tag, int skip = 0) const {
        const Reader* found = find(tag, skip);
        return found != nullptr ? *found : none_;
    }
    const Reader& need(std::string_view tag) const {
        if (find(tag) == nullptr) none_.fail(fmt::format("there is no {} chunk", tag));
        return get(tag);
    }
    std::vector<Reader> records(std::string_view tag, std::size_t size) const {
        checkLimit(get(tag), get(tag).size() / size, kMostWmoRecords, fmt::format("{} records", tag));
        std::vector<Reader> result;
        for (Reader all = get(tag); all.remaining() >= size;) result.push_back(all.take(size));
        return result;
    }

private:
    Reader none_;
    std::vector<Chunk> chunks_;
};

Reader afterWmoVersion(Reader file) {
    if (file.slice(0, 4, "header").string(0) != "REVM") file.fail("this is not a WMO building");
    if (const auto version = readChunk(file).payload.at<std::uint32_t>(0); version != kWmoVersion) {
        file.fail(fmt::format("this is a building of version {}; 3.3.5a has version {}", version, kWmoVersion));
    }
    return file.from(file.position());
}

WmoMaterial readWmoMaterial(const Reader& record, const Reader& names) {
    WmoMaterial material{.flags = record.at<std::uint32_t>(0x00),
                         .shader = record.at<std::uint32_t>(0x04),
                         .blend = record.at<std::uint32_t>(0x08),
                         .textures = {fileNameAt(names, record.at<std::uint32_t>(0x0C))},
                         .glow = fromBgra(record.at<glm::u8vec4>(0x10))};
    // Other shaders never read the second name, and may leave anything in its place.
    if (material.shader == 3 || material.shader == 5 || material.shader == 6) {
        material.textures[1] = fileNameAt(names, record.at<std::uint32_t>(0x18));
    }
    return material;
}

std::vector<glm::vec3> readPositions(const Reader& chunk) {
    std::vector<glm::vec3> positions = chunk.all<glm::vec3>();
    for (const glm::vec3& position : positions) checkPosition(chunk, position, "a vertex");
    return positions;
}

void readPortals(const WmoChunks& chunks, WmoRoot& root) {
    root.portalCorners = readPositions(chunks.get("MOPV"));
    root.portals = chunks.get("MOPT").all<WmoPortal>();
    for (WmoPortal& portal : root.portals) {
        checkRange(chunks.get("MOPT"), portal.firstCorner, portal.cornerCount, root.portalCorners.size(),
                   "a portal's corners");
        checkLimit(chunks.get("MOPT"), portal.cornerCount, kMostPortalCorners, "corners of a portal");
        portal.normal = finite(portal.normal);
        portal.offset = finite(portal.offset);
    }
    root.portalLinks = chunks.get("MOPR").all<WmoPortalLink>();
    for (const WmoPortalLink& link : root.portalLinks) {
        checkIndex(chunks.get("MOPR"), link.portal, root.portals.size(), "a portal");
        checkIndex(chunks.get("MOPR"), link.farGroup, root.groupFlags.size(), "the group beyond a portal");
    }
}

void readWmoDoodads(const WmoChunks& chunks, WmoRoot& root) {
    std::map<std::uint32_t, std::uint32_t> modelAtOffset;
    for (const Reader& record : chunks.records("MODD", 40)) {
        const auto [entry, isNew] =
            modelAtOffset.emplace(record.at<std::uint32_t>(0) & 0xFFFFFF, std::uint32_t(root.doodadModels.size()));
        if (isNew) root.doodadModels.push_back(fileNameAt(chunks.get("MODN"), entry->first));
        const glm::vec4 q = finite(record.at<glm::vec4>(0x10));
        root.doodads.push_back({entry->second, checkPosition(record, record.at<glm::vec3>(0x04), "a doodad"),
                                glm::normalize(glm::quat(q.w, q.x, q.y, q.z)), finite(record.at<float>(0x20)),
                                fromBgra(record.at<glm::u8vec4>(0x24))});
    }
    for (const Reader& record : chunks.records("MODS", 32)) {
        const auto set = record.at<WmoDoodadSet>(20);
        checkRange(record, set.first, set.count, root.doodads.size(), "a set's doodads");
        root.doodadSets.push_back(set);
    }
}

WmoFog readWmoFog(const Reader& record) {
    const auto number = [&](std::size_t field) { return finite(record.at<float>(field)); };
    const auto range = [&](std::size_t field) {
        return WmoFog::Range{number(field), number(field + 4), fromBgra(record.at<glm::u8vec4>(field + 8))};
    };
    return {finite(record.at<glm::vec3>(0x04)), number(0x10), number(0x14), range(0x18), range(0x24)};
}

/// One value for each vertex, or none if the chunk is empty.
template <typename T, typename Clean>
std::vector<T> perVertex(const Reader& chunk, const WmoGroup& group, std::string_view what, Clean clean) {
    if (chunk.size() == 0) return {};
    std::vector<T> values = chunk.array<T>(0, std::uint32_t(group.positions.size()), what);
    std::ranges::transform(values, values.begin(), clean);
    return values;
}

void readGroupGeometry(const WmoChunks& chunks, const WmoRoot& root, WmoGroup& group) {
    constexpr std::uint32_t kHasColours = 0x4, kHasLayerColours = 0x1000000;
    group.positions = readPositions(chunks.need("MOVT"));
    group.normals = perVertex<glm::vec3>(chunks.need("MONR"), group, "normals", finite<glm::vec3>);
    for (int set = 0; set < 2; ++set) {
        group.uvs[set] = perVertex<glm::vec2>(chunks.get("MOTV", set), group, "UVs", finite<glm::vec2>);
    }
    int colourSets = 0;
    const auto coloursIf = [&](std::uint32_t flag) {
        if ((group.flags & flag) == 0) return std::vector<glm::u8vec4>();
        return perVertex<glm::u8vec4>(chunks.get("MOCV", colourSets++), group, "colours", fromBgra);
    };
    group.colours = coloursIf(kHasColours);
    group.layerColours = coloursIf(kHasLayerColours);

    const Reader &indices = chunks.need("MOVI"), &batches = chunks.need("MOBA");
    group.indices = indices.all<std::uint16_t>();
    group.indices.resize(group.indices.size() / 3 * 3);
    for (const std::uint16_t index : group.indices) checkIndex(indices, index, group.positions.size(), "a corner");
    group.batches = batches.all<WmoBatch>();
    checkLimit(batches, group.batches.size(), kMostGroupBatches, "batches");
    for (WmoBatch& batch : group.batches) {
        checkRange(batches, batch.firstIndex, batch.indexCount, group.indices.size(), "a batch's indices");
        checkIndex(batches, batch.material, root.materials.size(), "a batch's material");
        batch.indexCount -= batch.indexCount % 3;
    }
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
                     .vertices = chunk.array<WmoLiquid::Vertex>(kHeaderSize, corners.x * corners.y, "liquid")};
    liquid.cellFlags = chunk.array<std::uint8_t>(kHeaderSize + liquid.vertices.size() * sizeof(WmoLiquid::Vertex),
                                                 cells.x * cells.y, "liquid");
    // The vertices of dry cells hold anything at all.
    for (WmoLiquid::Vertex& vertex : liquid.vertices) vertex.height = isCoordinate(vertex.height) ? vertex.height : 0;
    return liquid;
}

/// Converters leave MOGP's size running past the end of the file, though all that is inside it is whole.
Reader groupPayload(const Reader& file) {
    const Reader rest = afterWmoVersion(file);
    if (rest.slice(0, 4, "chunk header").string(0) != "PGOM") rest.fail("this is not a building's group");
    const Reader payload = rest.from(8, "chunk header");
    return payload.slice(0, std::min<std::size_t>(rest.at<std::uint32_t>(4), payload.size()));
}

}  // namespace

WmoRoot parseWmoRoot(const Reader& file) {
    const WmoChunks chunks(afterWmoVersion(file));
    if (chunks.find("MOGP") != nullptr) file.fail("this is one group of a building, and not its root");
    const Reader header = chunks.need("MOHD").slice(0, 64, "header");
    if (chunks.find("MOTX") == nullptr && chunks.find("MOMT") != nullptr) {
        file.fail("this is a later expansion's building, of version 17 but with no texture names");
    }
    WmoRoot root{.flags = header.at<std::uint32_t>(0x3C),
                 .ambient = fromBgra(header.at<glm::u8vec4>(0x1C)),
                 .min = finite(header.at<glm::vec3>(0x24)),
                 .max = finite(header.at<glm::vec3>(0x30)),
                 .skybox = fileNameAt(chunks.get("MOSB"), 0)};
    // The last chunk that every root has, so a file cut between two chunks does not pass for a plainer building.
    chunks.need("MFOG");
    for (const Reader& record : chunks.records("MOMT", 64)) {
        root.materials.push_back(readWmoMaterial(record, chunks.get("MOTX")));
    }
    for (const Reader& record : chunks.records("MOGI", 32)) root.groupFlags.push_back(record.at<std::uint32_t>(0));
    checkLimit(file, root.groupFlags.size(), kMostGroups, "groups");
    const auto names = chunks.get("MOGN").all<char>();
    root.groupNames.assign(names.begin(), names.end());
    readPortals(chunks, root);
    readWmoDoodads(chunks, root);
    for (const Reader& record : chunks.records("MFOG", 48)) root.fogs.push_back(readWmoFog(record));
    return root;
}

WmoGroup parseWmoGroup(const Reader& file, const WmoRoot& root) {
    constexpr std::size_t kHeaderSize = 68;
    const Reader payload = groupPayload(file), header = payload.slice(0, kHeaderSize, "group header");
    const WmoChunks chunks(payload.from(kHeaderSize));
    WmoGroup group{.flags = header.at<std::uint32_t>(0x08),
                   .firstPortalLink = header.at<std::uint16_t>(0x24),
                   .portalLinkCount = header.at<std::uint16_t>(0x26),
                   .transitionBatches = header.at<std::uint16_t>(0x28),
                   .interiorBatches = header.at<std::uint16_t>(0x2A),
                   .doodads = chunks.get("MODR").all<std::uint16_t>()};
    if (const auto name = header.at<std::uint32_t>(0); name < root.groupNames.size())
        group.name = &root.groupNames[name];
    checkRange(header, group.firstPortalLink, group.portalLinkCount, root.portalLinks.size(), "its portals");
    checkLimit(header, group.portalLinkCount, kMostGroupPortals, "portals");
    std::size_t corners = 0;
    for (std::size_t i = 0; i < group.portalLinkCount; ++i) {
        corners += root.portals[root.portalLinks[group.firstPortalLink + i].portal].cornerCount;
    }
    checkLimit(header, corners, kMostGroupPortalCorners, "corners of its portals");
    for (const std::uint8_t fog : header.at<std::array<std::uint8_t, 4>>(0x30)) {
        if (fog > 0 && fog < root.fogs.size()) group.fogs.push_back(fog);
    }
    for (const std::uint16_t doodad : group.doodads) {
        checkIndex(chunks.get("MODR"), doodad, root.doodads.size(), "a doodad");
    }
    readGroupGeometry(chunks, root, group);
    checkRange(header, 0, group.transitionBatches, group.batches.size(), "its transition batches");
    if (const Reader* liquid = chunks.find("MLIQ")) {
        group.liquid = readWmoLiquid(*liquid);
        group.liquid->type = liquidTypeOf(*group.liquid, header.at<std::uint32_t>(0x34), group.flags, root);
    }
    return group;
}

}  // namespace skyproof::formats
