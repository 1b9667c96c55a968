#include "formats/skin.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/m2_decoder.hpp"

namespace skyproof::formats {
namespace {

struct SubmeshRecord {
    std::uint16_t partId, level, firstEntry, entryCount, firstIndex, indexCount;
    std::uint16_t paletteSize, paletteStart, mostInfluences, centreBone;
    glm::vec3 centre, sortCentre;
    float sortRadius;
};

struct SkinBatchRecord {
    std::uint8_t flags;
    std::int8_t priorityPlane;
    std::uint16_t firstCombiner, submesh, otherSubmesh, colour, material, layer, textureCount;
    std::uint16_t firstTexture, firstCoordinates, weight, firstUvAnimation;
};
static_assert(sizeof(SubmeshRecord) == 48 && sizeof(SkinBatchRecord) == 24);

template <typename T>
std::vector<T> skinArray(const Reader& file, std::size_t field, std::string_view what) {
    const auto place = file.at<M2Array>(field);
    return file.array<T>(place.offset, place.count, what);
}

std::optional<std::uint16_t> entryAt(const std::vector<std::uint16_t>& lookup, std::size_t position) {
    return position < lookup.size() ? std::optional(lookup[position]) : std::nullopt;
}

/// Files write "none" as any index that is out of range.
std::optional<std::uint16_t> ifBelow(std::optional<std::uint16_t> index, std::size_t count) {
    return index && *index < count ? index : std::nullopt;
}

SkinSubmesh readSubmesh(const Reader& file, const SubmeshRecord& record, const M2& model, std::size_t indexCount) {
    // Converters keep later versions' use of the level, as the high half of a first index that does not fit in 16 bits.
    const std::uint32_t first = record.firstIndex + (indexCount > 0xFFFF ? std::uint32_t(record.level) << 16 : 0);
    const auto count = std::uint32_t(lengthWithin(file, first, record.indexCount, indexCount, "a submesh's indices"));
    return {record.partId, first, count / 3 * 3, ifBelow(record.centreBone, model.motion.bones.size()).value_or(0),
            finite(file, record.sortCentre)};
}

SkinTexture readSkinTexture(const Reader& file, const SkinBatchRecord& record, std::size_t stage, const M2& model) {
    constexpr std::uint16_t kSphereMap = 0xFFFF;
    const std::size_t position = record.firstTexture + stage;
    const auto texture = ifBelow(entryAt(model.textureLookup, position), model.textures.size());
    if (!texture) file.fail(fmt::format("a batch uses entry {} of the texture lookup, which is no texture", position));

    const std::uint16_t set = entryAt(model.coordinateLookup, record.firstCoordinates + stage).value_or(0);
    const bool second = record.textureCount > 1 ? stage == 1 : set == 1;
    return {
        *texture,
        set == kSphereMap ? Coordinates::SphereMap
        : second          ? Coordinates::SecondSet
                          : Coordinates::FirstSet,
        ifBelow(entryAt(model.uvAnimationLookup, record.firstUvAnimation + stage), model.motion.uvAnimations.size()),
        entryAt(model.combiners, record.firstCombiner + stage)};
}

SkinBatch readSkinBatch(const Reader& file, const SkinBatchRecord& record, const M2& model, std::size_t submeshCount) {
    checkIndex(file, record.submesh, submeshCount, "a batch's submesh");
    checkIndex(file, record.material, model.materials.size(), "a batch's material");
    SkinBatch batch{.priorityPlane = record.priorityPlane,
                    .submesh = record.submesh,
                    .material = record.material,
                    .layer = record.layer,
                    .colour = ifBelow(record.colour, model.motion.colours.size()),
                    .weight = ifBelow(entryAt(model.weightLookup, record.weight), model.motion.weights.size())};
    // A solid batch keeps its shape without a texture. A blended one would turn into a white patch.
    constexpr std::uint16_t kAlphaKey = 1;
    const bool isSolid = model.materials[record.material].blend <= kAlphaKey;
    for (std::size_t stage = 0; stage < std::min<std::size_t>(record.textureCount, 2); ++stage) {
        const auto addTexture = [&] { batch.textures.push_back(readSkinTexture(file, record, stage, model)); };
        if (stage == 0 && !isSolid) {
            addTexture();
        } else if (!file.salvage("the batch is drawn without that texture", addTexture)) {
            break;
        }
    }
    return batch;
}

}  // namespace

Skin parseSkin(const Reader& file, const M2& model) {
    if (file.slice(0, 4, "header").string(0) != "SKIN") file.fail("this is not a model's skin");
    Skin skin{.vertexLookup = skinArray<std::uint16_t>(file, 0x04, "vertex lookup"),
              .indices = skinArray<std::uint16_t>(file, 0x0C, "indices")};
    constexpr std::size_t kMostIndexable = 65'536;
    checkLimit(file, skin.vertexLookup.size(), kMostIndexable, "vertices");
    // A skin that names vertices the model lacks was made for another model or version, so none of it can be trusted.
    for (const std::uint16_t vertex : skin.vertexLookup) checkIndex(file, vertex, model.vertices.size(), "a vertex");
    dropBrokenTriangles(file, skin.indices, skin.vertexLookup.size());

    for (const auto& record : skinArray<SubmeshRecord>(file, 0x1C, "submeshes")) {
        skin.submeshes.push_back(readSubmesh(file, record, model, skin.indices.size()));
    }
    constexpr std::size_t kMostBatches = 4096;
    const auto batches = skinArray<SkinBatchRecord>(file, 0x24, "batches");
    checkLimit(file, batches.size(), kMostBatches, "batches");
    for (const SkinBatchRecord& record : batches) {
        file.salvage("the batch is left out",
                     [&] { skin.batches.push_back(readSkinBatch(file, record, model, skin.submeshes.size())); });
    }
    return skin;
}

}  // namespace skyproof::formats
