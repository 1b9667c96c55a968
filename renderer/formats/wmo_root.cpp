// A building's root file.
#include <map>

#include "formats/wmo.hpp"
#include "formats/wmo_chunks.hpp"

namespace skyproof::formats {
namespace {

constexpr std::size_t kMostGroups = 1000;  // Their files are numbered with three digits.
constexpr std::size_t kMostPortalCorners = 256;
static_assert(sizeof(WmoPortal) == 20 && sizeof(WmoPortalLink) == 8);

WmoMaterial readWmoMaterial(const Reader& record, const Reader& names) {
    WmoMaterial material{.flags = record.at<std::uint32_t>(0x00),
                         .shader = record.at<std::uint32_t>(0x04),
                         .blend = record.at<std::uint32_t>(0x08),
                         .textures = {fileNameAt(names, record.at<std::uint32_t>(0x0C))},
                         .glow = fromBgra(record.at<glm::u8vec4>(0x10)),
                         .waterColour = fromBgra(record.at<glm::u8vec4>(0x1C))};
    // Other shaders never read the second name, and may leave anything in its place.
    if (material.shader == 3 || material.shader == 5 || material.shader == 6) {
        material.textures[1] = fileNameAt(names, record.at<std::uint32_t>(0x18));
    }
    return material;
}

void readPortals(const WmoChunks& chunks, WmoRoot& root) {
    const Reader &portals = chunks.get("MOPT"), &links = chunks.get("MOPR");
    root.portalCorners = readWmoPositions(chunks.get("MOPV"));
    root.portals = portals.all<WmoPortal>();
    for (WmoPortal& portal : root.portals) {
        const bool hasCorners = portals.salvage("the portal is closed", [&] {
            checkRange(portals, portal.firstCorner, portal.cornerCount, root.portalCorners.size(),
                       "a portal's corners");
            checkLimit(portals, portal.cornerCount, kMostPortalCorners, "corners of a portal");
        });
        if (!hasCorners) portal.cornerCount = 0;
        portal.normal = finite(portals, portal.normal);
        portal.offset = finite(portals, portal.offset);
    }

    for (const WmoPortalLink& link : links.all<WmoPortalLink>()) {
        const bool leadsSomewhere = links.salvage("the portal is passed over", [&] {
            checkIndex(links, link.portal, root.portals.size(), "a portal");
            checkIndex(links, link.farGroup, root.groupFlags.size(), "the group beyond a portal");
        });
        root.portalLinks.push_back(leadsSomewhere ? std::optional(link) : std::nullopt);
    }
}

void readWmoDoodads(const WmoChunks& chunks, WmoRoot& root) {
    constexpr std::uint32_t kNameBits = 0xFFFFFF, kNoName = ~0U;
    std::map<std::uint32_t, std::uint32_t> modelAtOffset;
    for (const Reader& record : chunks.records("MODD", 40)) {
        // A doodad that is left out keeps its place, with no model, since sets and groups find doodads by index.
        glm::vec3 position(0);
        const bool isPlaced = record.salvage("the doodad is left out", [&] {
            position = checkPosition(record, record.at<glm::vec3>(0x04), "a doodad");
        });
        const auto [entry, isNew] = modelAtOffset.emplace(isPlaced ? record.at<std::uint32_t>(0) & kNameBits : kNoName,
                                                          std::uint32_t(root.doodadModels.size()));
        if (isNew) root.doodadModels.push_back(isPlaced ? fileNameAt(chunks.get("MODN"), entry->first) : "");

        const auto q = finiteAt<glm::vec4>(record, 0x10);
        root.doodads.push_back({entry->second, position, glm::normalize(glm::quat(q.w, q.x, q.y, q.z)),
                                finiteAt(record, 0x20), fromBgra(record.at<glm::u8vec4>(0x24))});
    }

    for (const Reader& record : chunks.records("MODS", 32)) {
        auto set = record.at<WmoDoodadSet>(20);
        set.count = std::uint32_t(lengthWithin(record, set.first, set.count, root.doodads.size(), "a set's doodads"));
        root.doodadSets.push_back(set);
    }
}

WmoFog readWmoFog(const Reader& record) {
    const auto range = [&](std::size_t field) {
        return WmoFog::Range{finiteAt(record, field), finiteAt(record, field + 4),
                             fromBgra(record.at<glm::u8vec4>(field + 8))};
    };
    return {finiteAt<glm::vec3>(record, 0x04), finiteAt(record, 0x10), finiteAt(record, 0x14), range(0x18),
            range(0x24)};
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
                 .min = finiteAt<glm::vec3>(header, 0x24),
                 .max = finiteAt<glm::vec3>(header, 0x30),
                 .skybox = fileNameAt(chunks.get("MOSB"), 0)};
    // MODD and MFOG end every root, so requiring one of them detects a file truncated between earlier chunks.
    if (chunks.find("MFOG") == nullptr) {
        chunks.need("MODD");
        file.repair("there is no MFOG chunk", "the rooms have no fog of their own");
    }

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

}  // namespace skyproof::formats
