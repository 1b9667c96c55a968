#include "demo/write/wmo.hpp"

#include <fmt/core.h>

namespace skyproof::demo {
namespace {

bool mixesLayers(const Group& group) {
    return std::ranges::any_of(group.batches,
                               [](const auto& batch) { return batch.first.shader == WallShader::TwoLayers; });
}

u32 flagsOf(const Group& group, bool furnished) {
    constexpr u32 kColours = 0x4, kOutdoors = 0x8, kDoodads = 0x800, kLiquid = 0x1000, kIndoors = 0x2000,
                  kSecondSets = 0x3000000;
    return kColours | (group.indoors ? kIndoors : kOutdoors) | (furnished ? kDoodads : 0) |
           (group.liquid ? kLiquid : 0) | (mixesLayers(group) ? kSecondSets : 0);
}

Writer encodeMliq(const GroupLiquid& pool) {
    constexpr u32 kDepth = 150;
    const glm::ivec2 corners = pool.cells + 1;
    Writer out = Writer::of(corners, pool.cells, pool.corner, u16{0});
    for (int i = 0; i < corners.x * corners.y; ++i) {
        const u32 uv = u32(i % corners.x * 128) | u32(i / corners.x * 128) << 16U;
        out.put(pool.liquid >= Liquid::Magma ? uv : kDepth, pool.corner.z);
    }
    out.put(std::vector<u8>(std::size_t(pool.cells.x) * pool.cells.y, u8(int(pool.liquid) - 1)));
    return out;
}

/// Appends a name, padded to a multiple of 4 bytes, and returns its offset.
u32 addName(Writer& names, const std::string& name) {
    const u32 offset = names.string(name);
    names.align(4);
    return offset;
}

class BuildingEncoder {
public:
    explicit BuildingEncoder(const Building& building) : building_(building), doodadsByGroup_(building.groups.size()) {
        groupNames_.zeros(2);
    }

    FileSet encode() {
        for (const auto& set : building_.doodadSets) addDoodadSet(set);
        FileSet files;
        for (std::size_t i = 0; i < building_.groups.size(); ++i)
            files.emplace_back(fmt::format("_{:03}.wmo", i), encodeGroup(u16(i)));
        files.emplace_back(".wmo", encodeRoot());
        return files;
    }

private:
    void addDoodadSet(const std::vector<InteriorDoodad>& set) {
        std::string name = fmt::format("Set_{}", sets_.size() / 32);
        name.resize(20);
        sets_.put(name, doodadCount_, u32(set.size()), 0);
        for (const InteriorDoodad& doodad : set) {
            doodads_.put(addName(doodadNames_, doodad.model), doodad.position, rotation({0, 0, 1}, doodad.yawTurns),
                         doodad.scale, bgra({doodad.light, 1}));
            doodadsByGroup_[doodad.group].push_back(u16(doodadCount_++));
        }
    }

    u8 indexOf(const Material& material) {
        const auto index = std::size_t(std::ranges::find(materials_, material) - materials_.begin());
        if (index == materials_.size()) materials_.push_back(material);
        return u8(index);
    }

    /// The chunks from MOPY to MOBA. Returns all the batches as one mesh.
    Mesh putGeometry(Writer& out, const Group& group) {
        constexpr u8 kDrawn = 0x20;
        Mesh whole;
        Writer triangles, batches;
        for (const auto& [material, mesh] : group.batches) {
            const u8 index = indexOf(material);
            const Box box = mesh.bounds();
            batches.put(glm::vec<3, i16>(glm::floor(box.low)), glm::vec<3, i16>(glm::ceil(box.high)),
                        u32(whole.indices.size()), u16(mesh.indices.size()), u16(whole.vertices.size()),
                        u16(whole.vertices.size() + mesh.vertices.size() - 1), u8{0}, index);
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) triangles.put(kDrawn, index);
            whole.add(mesh);
        }
        out.chunk("MOPY", triangles);
        out.chunk("MOVI", Writer::of(whole.indices));
        out.chunk("MOVT", column(whole, &Vertex::position));
        out.chunk("MONR", column(whole, &Vertex::normal));
        out.chunk("MOTV", column(whole, &Vertex::uv));
        out.chunk("MOBA", batches);
        return whole;
    }

    template <typename Field>
    static Writer column(const Mesh& mesh, Field field) {
        Writer out;
        for (const Vertex& vertex : mesh.vertices) out.put(std::invoke(field, vertex));
        return out;
    }

    /// Adds a group's portal links, and returns the index of the first and their count.
    std::array<u16, 2> addPortalLinks(u16 group) {
        const u32 first = links_.size() / 8;
        for (std::size_t i = 0; i < building_.portals.size(); ++i) {
            const Portal& portal = building_.portals[i];
            if (portal.front == group) links_.put(u16(i), portal.back, i16{1}, u16{0});
            if (portal.back == group) links_.put(u16(i), portal.front, i16{-1}, u16{0});
        }
        return {u16(first), u16(links_.size() / 8 - first)};
    }

    u32 liquidFieldOf(const Group& group) const {
        constexpr u32 kDry = 15;
        if (building_.unified) return group.liquid ? u32(group.liquid->liquid) : 0;
        return group.liquid ? u32(group.liquid->liquid) - 1 : kDry;
    }

    Bytes encodeGroup(u16 index) {
        const Group& group = building_.groups[index];
        const std::vector<u16>& doodads = doodadsByGroup_[index];
        const u32 name = groupNames_.string(group.name), flags = flagsOf(group, !doodads.empty());
        const auto others = u16(group.batches.size() - group.transitions);
        const std::array<u16, 4> batchCounts{u16(group.transitions), u16(group.indoors ? others : 0),
                                             u16(group.indoors ? 0 : others)};
        groupInfo_.put(flags, group.bounds(), name);

        Writer body = Writer::of(name, 0, flags, group.bounds(), addPortalLinks(index), batchCounts, 0,
                                 liquidFieldOf(group), 0, 0, 0);
        const Mesh whole = putGeometry(body, group);
        if (!doodads.empty()) body.chunk("MODR", Writer::of(doodads));
        body.chunk("MOCV", column(whole, [](const Vertex& vertex) { return bgra({vec3(vertex.paint), 0}); }));
        if (group.liquid) body.chunk("MLIQ", encodeMliq(*group.liquid));
        if (mixesLayers(group)) {
            body.chunk("MOTV", column(whole, &Vertex::uv));
            body.chunk("MOCV", column(whole, [](const Vertex& vertex) { return bgra({0, 0, 0, vertex.paint.a}); }));
        }
        Writer out;
        out.chunk("MVER", Writer::of(17));
        out.chunk("MOGP", body);
        return out.bytes();
    }

    void putMaterials(Writer& out) const {
        Writer names, records;
        for (const Material& material : materials_) {
            const u32 first = addName(names, material.texture), second = addName(names, material.secondTexture);
            records.put(material.flags, material.shader, material.blend, first, bgra({material.nightGlow, 1}), 0,
                        second);
            records.align(64);
        }
        out.chunk("MOTX", names);
        out.chunk("MOMT", records);
    }

    void putPortals(Writer& out) const {
        Writer corners, planes;
        for (const Portal& portal : building_.portals) {
            const auto& at = portal.corners;
            const vec3 normal = glm::normalize(glm::cross(at[1] - at[0], at[2] - at[0]));
            planes.put(u16(corners.size() / sizeof(vec3)), u16(at.size()), normal, -glm::dot(normal, at[0]));
            corners.put(at);
        }
        out.chunk("MOPV", corners);
        out.chunk("MOPT", planes);
        out.chunk("MOPR", links_);
    }

    Bytes encodeRoot() const {
        constexpr u32 kUnifiedWithLiquidIds = 0x6;
        const Building& b = building_;
        const Writer fog = Writer::of(b.fogEndYards, 0.1F, bgra({b.fog, 1}));
        Writer out;
        out.chunk("MVER", Writer::of(17));
        out.chunk("MOHD", Writer::of(u32(materials_.size()), u32(b.groups.size()), u32(b.portals.size()), 0,
                                     doodadCount_, doodadCount_, u32(b.doodadSets.size()), bgra({b.ambient, 1}), 0,
                                     b.bounds(), b.unified ? kUnifiedWithLiquidIds : 0));
        putMaterials(out);
        out.chunk("MOGN", groupNames_);
        out.chunk("MOGI", groupInfo_);
        out.chunk("MOSB", Writer::of(0));
        putPortals(out);
        for (const char* empty : {"MOVV", "MOVB", "MOLT"}) out.chunk(empty);
        out.chunk("MODS", sets_);
        out.chunk("MODN", doodadNames_);
        out.chunk("MODD", doodads_);
        out.chunk("MFOG", Writer::of(0, vec3(0), vec2(0), fog, fog));
        return out.bytes();
    }

    const Building& building_;
    std::vector<Material> materials_;
    std::vector<std::vector<u16>> doodadsByGroup_;
    Writer groupNames_, groupInfo_, links_, sets_, doodadNames_, doodads_;
    u32 doodadCount_ = 0;
};

}  // namespace

Mesh& Group::operator[](const Material& material) {
    const auto found = std::ranges::find(batches, material, &std::pair<Material, Mesh>::first);
    return (found != batches.end() ? *found : batches.emplace_back(material, Mesh())).second;
}

void Group::edit(const std::function<void(Vertex&)>& change) {
    for (auto& batch : batches) batch.second.edit(change);
}

Box Group::bounds() const {
    Box box;
    for (const auto& batch : batches) box.add(batch.second.bounds());
    return box;
}

Box Building::bounds() const {
    Box box;
    for (const Group& group : groups) box.add(group.bounds());
    return box;
}

FileSet encodeBuilding(const Building& building) {
    return BuildingEncoder(building).encode();
}

}  // namespace skyproof::demo
