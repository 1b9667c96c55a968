#include "formats/m2.hpp"

#include <fmt/core.h>

#include "formats/m2_decoder.hpp"

namespace skyproof::formats {
namespace {

constexpr std::uint32_t kM2Version = 264;
constexpr std::size_t kM2HeaderSize = 0x130;

struct SequenceRecord {
    static constexpr std::uint32_t kPlaysOnce = 0x1, kKeysInside = 0x20, kAlias = 0x40;

    std::uint16_t id, variation;
    std::uint32_t durationMs;
    float groundSpeed;
    std::uint32_t flags;
    std::int16_t chance, unused;
    std::array<std::uint32_t, 2> repeats;
    std::uint32_t fadeMs;
    M2Bounds bounds;
    std::uint16_t nextVariation, aliasOf;
};
static_assert(sizeof(SequenceRecord) == 64 && sizeof(M2Vertex) == 48 && sizeof(M2Material) == 4);

void checkM2Header(const Reader& file) {
    const std::string magic = file.slice(0, 4, "header").string(0);
    if (magic == "MD21") {
        file.fail(fmt::format("this is a later expansion's model, of version {}; 3.3.5a has version {}",
                              file.at<std::uint32_t>(12), kM2Version));
    }
    if (magic != "MD20") file.fail("this is not an M2 model");
    if (const auto version = file.at<std::uint32_t>(4); version != kM2Version) {
        file.fail(fmt::format("this is {} model, of version {}; 3.3.5a has version {}",
                              version > kM2Version ? "a later expansion's" : "an earlier", version, kM2Version));
    }
    file.slice(0, kM2HeaderSize, "header");
}

std::size_t followAliases(const Reader& file, const std::vector<SequenceRecord>& records, std::size_t start) {
    constexpr int kLongestChain = 64;
    std::size_t index = start;
    for (int step = 0; step < kLongestChain && index < records.size(); ++step) {
        const SequenceRecord& record = records[index];
        if ((record.flags & SequenceRecord::kAlias) == 0 || record.aliasOf == index) return index;
        index = record.aliasOf;
    }
    file.repair(fmt::format("sequence {} is an alias that leads to no sequence", start), "its own keys are used");
    return start;
}

Billboard billboardOf(std::uint32_t flags) {
    if ((flags & 0x8) != 0) return Billboard::Spherical;
    if ((flags & 0x10) != 0) return Billboard::AboutX;
    if ((flags & 0x20) != 0) return Billboard::AboutY;
    return (flags & 0x40) != 0 ? Billboard::AboutZ : Billboard::None;
}

M2Bone readBone(M2Decoder& decoder, const Reader& record, std::size_t index) {
    constexpr std::uint32_t kAnimated = 0x280;
    const auto flags = record.at<std::uint32_t>(4);
    M2Bone bone{.billboard = billboardOf(flags),
                .ignoresParentTranslation = (flags & 0x1) != 0,
                .ignoresParentScale = (flags & 0x2) != 0,
                .ignoresParentRotation = (flags & 0x4) != 0,
                .pivot = finiteAt<glm::vec3>(record, 0x4C)};
    if (const auto parent = record.at<std::int16_t>(8); parent >= 0) {
        if (std::size_t(parent) < index) {
            bone.parent = parent;
        } else {
            record.repair(fmt::format("bone {} has bone {} as its parent, which does not precede it", index, parent),
                          "it moves without a parent");
        }
    }
    if ((flags & kAnimated) != 0) {
        bone.translation = decoder.track<glm::vec3>(record, 0x10);
        bone.rotation = decoder.boneRotationTrack(record, 0x24);
        bone.scale = decoder.track<glm::vec3>(record, 0x38);
    }
    return bone;
}

M2Motion readMotion(M2Decoder& decoder, const M2Sequence& sequence) {
    constexpr std::size_t kMostAncestors = 256;
    M2Motion motion{.sequence = sequence};
    std::vector<std::size_t> ancestors;
    for (const Reader& record : decoder.records(0x2C, 88, "bones")) {
        const M2Bone& bone = motion.bones.emplace_back(readBone(decoder, record, motion.bones.size()));
        ancestors.push_back(bone.parent ? ancestors[*bone.parent] + 1 : 0);
        checkLimit(record, ancestors.back(), kMostAncestors, "ancestors of one bone");
    }
    if (motion.bones.empty()) motion.bones.emplace_back();
    for (const Reader& record : decoder.records(0x48, 40, "colours")) {
        motion.colours.push_back({decoder.track<glm::vec3>(record, 0), decoder.fractionTrack(record, 20)});
    }
    for (const Reader& record : decoder.records(0x58, 20, "weights")) {
        motion.weights.push_back(decoder.fractionTrack(record, 0));
    }
    for (const Reader& record : decoder.records(0x60, 60, "UV animations")) {
        motion.uvAnimations.push_back({decoder.track<glm::vec3>(record, 0), decoder.uvRotationTrack(record, 20),
                                       decoder.track<glm::vec3>(record, 40)});
    }
    return motion;
}

/// Directional lights are skipped, since they belong to the login screens.
void readPointLights(M2Decoder& decoder, M2Motion& motion) {
    constexpr std::uint16_t kPointLight = 1;
    for (const Reader& record : decoder.records(0x108, 156, "lights")) {
        if (record.at<std::uint16_t>(0) != kPointLight) continue;
        M2Light light{.position = finiteAt<glm::vec3>(record, 4),
                      .rgb = decoder.track<glm::vec3>(record, 0x38),
                      .strength = decoder.track<float>(record, 0x4C),
                      .enabled = decoder.track<std::uint8_t>(record, 0x88, [](std::uint8_t on) { return float(on); })};
        light.enabled.linear = false;
        if (const auto bone = record.at<std::int16_t>(2); bone >= 0) {
            checkIndex(record, bone, motion.bones.size(), "a light's bone");
            light.bone = bone;
        }
        motion.lights.push_back(std::move(light));
    }
}

/// The lookup table is indexed by id, and marks an id that the model lacks with an index out of range.
void readAttachments(M2Decoder& decoder, const Reader& file, M2& model) {
    const std::vector records = decoder.records(0xF0, 40, "attachments");
    const std::vector lookup = decoder.array<std::uint16_t>(file, 0xF8, "attachment lookup");
    for (std::uint32_t id = 0; id < lookup.size(); ++id) {
        if (lookup[id] >= records.size()) continue;
        const Reader& record = records[lookup[id]];
        const M2Attachment attachment{record.at<std::uint16_t>(4), finiteAt<glm::vec3>(record, 8)};
        checkIndex(record, attachment.bone, model.motion.bones.size(), "an attachment's bone");
        model.attachments.emplace(id, attachment);
    }
}

std::vector<M2Vertex> readM2Vertices(M2Decoder& decoder, const Reader& file, std::size_t boneCount) {
    std::vector<M2Vertex> vertices = decoder.array<M2Vertex>(file, 0x3C, "vertices");
    for (M2Vertex& vertex : vertices) {
        vertex.position = vertexPosition(file, vertex.position);
        vertex.normal = finite(file, vertex.normal);
        for (glm::vec2& uv : vertex.uv) uv = finite(file, uv);
        for (int k = 0; k < 4; ++k) {
            if (vertex.weights[k] == 0) vertex.bones[k] = 0;
            if (vertex.bones[k] < boneCount) continue;
            file.repair(fmt::format("a vertex's bone is number {}, but there are {}", vertex.bones[k], boneCount),
                        "it follows the first bone");
            vertex.bones[k] = 0;
        }
    }
    return vertices;
}

}  // namespace

std::vector<M2Sequence> parseM2Sequences(const Reader& file) {
    checkM2Header(file);
    const auto place = file.at<M2Array>(0x1C);
    const auto records = file.array<SequenceRecord>(place.offset, place.count, "sequences");
    std::vector<M2Sequence> sequences;
    sequences.reserve(records.size());
    for (const SequenceRecord& record : records) {
        const std::size_t keysFrom = followAliases(file, records, sequences.size());
        sequences.push_back({.id = record.id,
                             .variation = record.variation,
                             .durationMs = record.durationMs,
                             .playsOnce = (record.flags & SequenceRecord::kPlaysOnce) != 0,
                             .external = (records[keysFrom].flags & SequenceRecord::kKeysInside) == 0,
                             .keysFrom = keysFrom,
                             .bounds = record.bounds,
                             .chance = std::uint16_t(std::max<int>(record.chance, 0)),
                             .fadeMs = record.fadeMs});
        if (record.nextVariation < records.size()) sequences.back().nextVariation = record.nextVariation;
    }
    if (sequences.empty()) sequences.emplace_back();
    return sequences;
}

M2 parseM2(const Reader& file, std::size_t sequence, const std::optional<Reader>& anim) {
    const std::vector<M2Sequence> sequences = parseM2Sequences(file);
    M2Decoder decoder(file, sequences, sequence, anim);
    M2 model{.flags = file.at<std::uint32_t>(0x10),
             .skinCount = file.at<std::uint32_t>(0x44),
             .bounds = file.at<M2Bounds>(0xA0),
             .materials = decoder.array<M2Material>(file, 0x70, "materials"),
             .textureLookup = decoder.array<std::uint16_t>(file, 0x80, "texture lookup"),
             .coordinateLookup = decoder.array<std::uint16_t>(file, 0x88, "coordinate lookup"),
             .weightLookup = decoder.array<std::uint16_t>(file, 0x90, "weight lookup"),
             .uvAnimationLookup = decoder.array<std::uint16_t>(file, 0x98, "UV animation lookup"),
             .motion = readMotion(decoder, sequences[sequence])};
    if ((model.flags & M2::kHasCombiners) != 0) {
        file.salvage("the model is drawn without combiners",
                     [&] { model.combiners = decoder.array<std::uint16_t>(file, kM2HeaderSize, "combiners"); });
    }
    for (const Reader& record : decoder.records(0x50, 16, "textures")) {
        const auto type = record.at<std::uint32_t>(0), flags = record.at<std::uint32_t>(4);
        model.textures.push_back({type, (flags & 1) != 0, (flags & 2) != 0, type == 0 ? decoder.text(record, 8) : ""});
    }
    model.vertices = readM2Vertices(decoder, file, model.motion.bones.size());
    readM2Effects(decoder, model);
    file.salvage("the model's further lights are left out", [&] { readPointLights(decoder, model.motion); });
    file.salvage("the model's further attachments are left out", [&] { readAttachments(decoder, file, model); });
    return model;
}

}  // namespace skyproof::formats
