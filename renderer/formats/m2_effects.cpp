// The records of an M2's particle emitters and ribbons.
#include <algorithm>

#include "formats/m2_decoder.hpp"

namespace skyproof::formats {
namespace {

std::uint16_t atlasSideAt(const Reader& record, std::size_t field) {
    return std::max<std::uint16_t>(1, record.at<std::uint16_t>(field));
}

constexpr auto kToFloat = [](auto stored) { return float(stored); };

/// Replaces 255 with 0. Later clients' files use 255 for "no z source", and converters leave it there.
Track<float> withoutPlaceholders(Track<float> zSource) {
    std::ranges::replace(zSource.values, 255.F, 0.F);
    return zSource;
}

M2Emitter readEmitter(M2Decoder& decoder, const Reader& record) {
    M2Emitter emitter{
        .flags = record.at<std::uint32_t>(0x04),
        .position = finiteAt<glm::vec3>(record, 0x08),
        .bone = record.at<std::uint16_t>(0x14),
        .texture = record.at<std::uint16_t>(0x16),
        .blend = record.at<std::uint8_t>(0x28),
        .shape = record.at<M2Emitter::Shape>(0x29),
        .priorityPlane = record.at<std::int16_t>(0x2E),
        .rows = atlasSideAt(record, 0x30),
        .columns = atlasSideAt(record, 0x32),
        .speed = decoder.track<float>(record, 0x34),
        .speedVariation = decoder.track<float>(record, 0x48),
        .polarRange = decoder.track<float>(record, 0x5C),
        .azimuthRange = decoder.track<float>(record, 0x70),
        .gravity = decoder.track<float>(record, 0x84),
        .lifeSeconds = decoder.track<float>(record, 0x98),
        .birthsPerSecond = decoder.track<float>(record, 0xB0),
        .sizeX = decoder.track<float>(record, 0xC8),
        .sizeY = decoder.track<float>(record, 0xDC),
        .zSource = withoutPlaceholders(decoder.track<float>(record, 0xF0)),
        .enabled = decoder.track<std::uint8_t>(record, 0x1C8, kToFloat),
        .lifeVariation = finiteAt(record, 0xAC),
        .colourOverLife = decoder.life<glm::vec3>(record, 0x104, [](glm::vec3 rgb) { return rgb / 255.F; }),
        .alphaOverLife = decoder.life<std::int16_t>(record, 0x114, M2Decoder::fraction),
        .headCellOverLife = decoder.life<std::uint16_t>(record, 0x13C, kToFloat),
        .tailCellOverLife = decoder.life<std::uint16_t>(record, 0x14C, kToFloat),
        .halfSizeOverLife = decoder.life<glm::vec2>(record, 0x124),
        .sizeVariation = finiteAt<glm::vec2>(record, 0x134),
        .tailSeconds = finiteAt(record, 0x15C),
        .twinklesPerSecond = finiteAt(record, 0x160),
        .twinkleShare = finiteAt(record, 0x164),
        .twinkleScale = finiteAt<glm::vec2>(record, 0x168),
        .drag = finiteAt(record, 0x174),
        .startAngle = finiteAt(record, 0x178),
        .startAngleVariation = finiteAt(record, 0x17C),
        .spin = finiteAt(record, 0x180),
        .spinVariation = finiteAt(record, 0x184),
        .wind = finiteAt<glm::vec3>(record, 0x1A0),
        .spline = decoder.array<glm::vec3>(record, 0x1C0, "spline")};
    for (glm::vec3& point : emitter.spline) point = finite(record, point);
    emitter.enabled.linear = false;
    return emitter;
}

/// Converted files hold emitters with later clients' features, such as three textures packed into one number.
void checkEmitter(const Reader& record, const M2Emitter& emitter, const M2& model) {
    using Shape = M2Emitter::Shape;
    const bool shaped = emitter.shape == Shape::Plane || emitter.shape == Shape::Sphere ||
                        (emitter.shape == Shape::Spline && !emitter.spline.empty());
    if (!shaped) record.fail("a particle emitter is not a plane, a sphere or a spline with points");
    checkIndex(record, emitter.bone, model.motion.bones.size(), "a particle emitter's bone");
    checkIndex(record, emitter.texture, model.textures.size(), "a particle emitter's texture");
}

M2Ribbon readRibbon(M2Decoder& decoder, const Reader& record, const M2& model) {
    const auto bone = record.at<std::uint32_t>(0x04);
    const auto textures = decoder.array<std::uint16_t>(record, 0x14, "ribbon textures");
    const auto materials = decoder.array<std::uint16_t>(record, 0x1C, "ribbon materials");
    if (textures.empty() || materials.empty()) record.fail("a ribbon has no texture or no material");
    checkIndex(record, bone, model.motion.bones.size(), "a ribbon's bone");
    checkIndex(record, textures[0], model.textures.size(), "a ribbon's texture");
    checkIndex(record, materials[0], model.materials.size(), "a ribbon's material");

    M2Ribbon ribbon{.bone = std::uint16_t(bone),
                    .texture = textures[0],
                    .material = materials[0],
                    .position = finiteAt<glm::vec3>(record, 0x08),
                    .rgb = decoder.track<glm::vec3>(record, 0x24),
                    .alpha = decoder.fractionTrack(record, 0x38),
                    .heightAbove = decoder.track<float>(record, 0x4C),
                    .heightBelow = decoder.track<float>(record, 0x60),
                    .cell = decoder.track<std::uint16_t>(record, 0x84, kToFloat),
                    .visible = decoder.track<std::uint8_t>(record, 0x98, kToFloat),
                    .edgesPerSecond = finiteAt(record, 0x74),
                    .edgeLifeSeconds = finiteAt(record, 0x78),
                    .gravity = finiteAt(record, 0x7C),
                    .rows = atlasSideAt(record, 0x80),
                    .columns = atlasSideAt(record, 0x82),
                    .priorityPlane = record.at<std::int16_t>(0xAC)};
    ribbon.cell.linear = ribbon.visible.linear = false;
    return ribbon;
}

}  // namespace

void readM2Effects(M2Decoder& decoder, M2& model) {
    constexpr std::size_t kMostEffects = 256;
    for (const Reader& record : decoder.records(0x128, 476, "particle emitters", kMostEffects)) {
        record.salvage("the emitter is left out", [&] {
            M2Emitter emitter = readEmitter(decoder, record);
            checkEmitter(record, emitter, model);
            model.motion.emitters.push_back(std::move(emitter));
        });
    }
    for (const Reader& record : decoder.records(0x120, 176, "ribbons", kMostEffects)) {
        record.salvage("the ribbon is left out",
                       [&] { model.motion.ribbons.push_back(readRibbon(decoder, record, model)); });
    }
}

}  // namespace skyproof::formats
