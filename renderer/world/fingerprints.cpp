#include "world/fingerprints.hpp"

#include <ranges>
#include <utility>

#include "assets/fingerprint.hpp"
#include "formats/members.hpp"

namespace skyproof {

SKYPROOF_MEMBERS(formats::M2Bone, parent, billboard, ignoresParentTranslation, ignoresParentScale,
                 ignoresParentRotation, pivot, translation, rotation, scale);
SKYPROOF_MEMBERS(formats::M2Attachment, bone, position);
SKYPROOF_MEMBERS(formats::M2Colour, rgb, alpha);
SKYPROOF_MEMBERS(formats::M2UvAnimation, translation, rotation, scale);
SKYPROOF_MEMBERS(formats::M2Emitter, flags, position, bone, texture, blend, shape, priorityPlane, rows, columns, speed,
                 speedVariation, polarRange, azimuthRange, gravity, lifeSeconds, birthsPerSecond, sizeX, sizeY, zSource,
                 enabled, lifeVariation, colourOverLife, alphaOverLife, headCellOverLife, tailCellOverLife,
                 halfSizeOverLife, sizeVariation, tailSeconds, twinklesPerSecond, twinkleShare, twinkleScale, drag,
                 startAngle, startAngleVariation, spin, spinVariation, wind, spline);
SKYPROOF_MEMBERS(formats::M2Ribbon, bone, texture, material, position, rgb, alpha, heightAbove, heightBelow, cell,
                 visible, edgesPerSecond, edgeLifeSeconds, gravity, rows, columns, priorityPlane);
SKYPROOF_MEMBERS(formats::M2Light, bone, position, rgb, strength, enabled);
SKYPROOF_MEMBERS(formats::M2Motion, sequence, bones, colours, weights, uvAnimations, emitters, ribbons, lights);
SKYPROOF_MEMBERS(formats::WmoPortalLink, portal, farGroup, side, padding);
SKYPROOF_MEMBERS(world::Stage, texture, combine, coordinates, repeatsU, repeatsV, uvAnimation);
SKYPROOF_MEMBERS(world::Material, blend, lit, fogged, twoSided, depthTest, depthWrite, isEffect, stages);
SKYPROOF_MEMBERS(world::Batch, firstIndex, indexCount, baseVertex, material);
SKYPROOF_MEMBERS(world::TextureSlot, name, replaceableType);
SKYPROOF_MEMBERS(world::ObjectMesh, vertices, indices, textures);
SKYPROOF_MEMBERS(world::BatchLight, place, sun, indoorAmbient, indoorGlow, outdoorGlow, isWindow);
SKYPROOF_MEMBERS(world::Portal, corners, normal, offset);

namespace world {
namespace {

/// Types with no padding, whose bytes can be hashed as they are.
template <typename T>
concept Packed = std::is_arithmetic_v<T> || std::is_enum_v<T> || requires { T::length(); } ||
                 std::same_as<T, ObjectVertex> || std::same_as<T, TerrainVertex>;

class Hasher {
public:
    template <typename... Values>
    static Fingerprint of(const Values&... values) {
        Hasher hasher;
        hasher.addAll(values...);
        return hasher.hash_;
    }

private:
    void addAll(const auto&... values) { (add(values), ...); }

    void add(const Packed auto& value) { addBytes(std::as_bytes(std::span(&value, 1))); }
    void addBytes(std::span<const std::byte> bytes) { hash_ = assets::fingerprint(bytes, hash_); }

    template <HasMembers Struct>
    void add(const Struct& value) {
        std::apply([this](const auto&... members) { this->addAll(members...); }, Members<Struct>::of(value));
    }

    template <std::ranges::contiguous_range List>
    void add(const List& list) {
        add(std::uint64_t(list.size()));
        if constexpr (Packed<std::ranges::range_value_t<List>>) {
            addBytes(std::as_bytes(std::span(list)));
        } else {
            for (const auto& item : list) add(item);
        }
    }

    template <typename Value>
    void add(const std::optional<Value>& value) {
        add(value.has_value());
        if (value) add(*value);
    }

    template <typename Value>
    void add(const formats::Track<Value>& track) {
        addAll(track.linear, track.loopMs, track.times, track.values);
    }

    void add(const assets::AssetName& name) { add(name.key()); }
    void add(const formats::M2Sequence& sequence) {
        addAll(sequence.durationMs, sequence.playsOnce, sequence.chance, sequence.fadeMs);
    }

    void add(const BuildingBatch& batch) { addAll(static_cast<const Batch&>(batch), batch.light); }
    void add(const BuildingGroup& group) { addAll(group.flags, group.batches, group.links); }

    void add(const ModelBatch& batch) {
        addAll(static_cast<const Batch&>(batch), batch.priorityPlane, batch.layer, batch.colour, batch.weight,
               batch.centreBone, batch.centre);
    }

    /// A doodad's placement is left out, because it is recorded as an object of its own.
    void add(const BuildingDoodad& doodad) { addAll(doodad.colour, doodad.outdoors); }

    Fingerprint hash_{};
};

}  // namespace

Fingerprint fingerprintOf(const Model& model) {
    Fingerprint hash = Hasher::of(model.mesh, model.batches, model.sortsBatches, model.motion, model.emitterMaterials,
                                  model.ribbonMaterials, model.bounds.min, model.bounds.max, model.storedBounds.min,
                                  model.storedBounds.max, model.variations);
    for (const auto& [point, attachment] : model.attachments) hash = Hasher::of(hash, point, attachment);
    return hash;
}

// Liquids, fogs and the skybox are left out, because each is recorded where it is drawn.
Fingerprint fingerprintOf(const Building& building) {
    return Hasher::of(building.mesh, building.groups, building.portals, building.doodads);
}

// Stored records hold this hash, so it must not depend on how the maps are packed. It covers each chunk's maps
// unpacked, and one blank image for all the chunks that have none.
Fingerprint fingerprintOf(const TerrainMesh& mesh) {
    std::vector<float> layout;
    for (const GroundChunk& chunk : mesh.chunks) {
        layout.push_back(chunk.holes);
        for (const GroundLayer& layer : chunk.layers) {
            layout.insert(layout.end(), {float(layer.texture), float(layer.unlit), layer.repeatsPerSecond.x,
                                         layer.repeatsPerSecond.y});
        }
    }
    const Fingerprint ofLayout = assets::fingerprint(std::as_bytes(std::span(layout)));
    assets::RunningFingerprint hash(assets::fingerprint(std::as_bytes(std::span(mesh.vertices)), ofLayout));
    for (bool hasBlank = false; const GroundChunk& chunk : mesh.chunks) {
        if (chunk.maps.isEmpty() && std::exchange(hasBlank, true)) continue;
        const std::array maps = mesh.maps.unpacked(chunk.maps);
        hash.add(std::as_bytes(std::span(maps)));
    }
    return hash.value();
}

std::vector<Fingerprint> chunkFingerprints(const TerrainMesh& mesh) {
    std::vector<Fingerprint> textures, chunks;
    for (const std::string& name : mesh.textures) textures.push_back(Hasher::of(assets::AssetName(name)));
    for (const GroundChunk& chunk : mesh.chunks) {
        const auto vertices =
            std::span(mesh.vertices).subspan(chunks.size() * formats::kChunkVertices, formats::kChunkVertices);
        const std::array maps = mesh.maps.unpacked(chunk.maps);
        Fingerprint hash = Hasher::of(vertices, chunk.holes, std::as_bytes(std::span(maps)));
        for (const GroundLayer& layer : chunk.layers)
            hash = Hasher::of(hash, textures[layer.texture], layer.unlit, layer.repeatsPerSecond);
        chunks.push_back(hash);
    }
    return chunks;
}

}  // namespace world
}  // namespace skyproof
