#include "world/model.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "world/foliage_order.hpp"
#include "world/model_bounds.hpp"
#include "world/pose.hpp"

namespace skyproof::world {
namespace {

using formats::M2Material;

Blend blendOfM2(std::uint16_t mode) {
    return mode <= std::uint16_t(Blend::Multiply2x) ? Blend(mode) : Blend::Alpha;
}

Material materialOfM2(const M2Material& stored) {
    const Blend blend = blendOfM2(stored.blend);
    return {.blend = blend,
            .lit = (stored.flags & M2Material::kUnlit) == 0 && blend < Blend::Multiply,
            .fogged = (stored.flags & M2Material::kUnfogged) == 0,
            .twoSided = (stored.flags & M2Material::kTwoSided) != 0,
            .depthTest = (stored.flags & M2Material::kNoDepthTest) == 0,
            .depthWrite = (stored.flags & M2Material::kNoDepthWrite) == 0};
}

/// The game has shaders for only some combinations, and takes the nearest for the rest.
void keepToExistingCombiners(std::vector<Stage>& stages) {
    using enum Combine;
    if (stages.empty()) return;
    Combine& first = stages[0].combine;
    if (stages.size() == 1) {
        if (first >= Mod2xNoAlpha) first = Mod;
        return;
    }
    Combine& second = stages[1].combine;
    if (first == Opaque || first == Mod) {
        if (second == Decal || second == Fade) second = Mod;
    } else if (!(first == Add && second == Mod) && !(first == Mod2x && second == Mod2x)) {
        first = second = Mod;
    }
}

Combine combineOf(const formats::SkinTexture& texture, bool isFirst, Blend blend) {
    if (isFirst && blend == Blend::Opaque) return Combine::Opaque;
    if (!texture.combiner) return isFirst ? Combine::Mod : Combine::Opaque;
    return *texture.combiner <= std::uint16_t(Combine::AddNoAlpha) ? Combine(*texture.combiner) : Combine::Mod;
}

/// Makes a stage for a texture, and names the texture in the mesh. Only textures named this way are loaded.
Stage stageUsing(std::uint16_t texture, const formats::M2& m2, ObjectMesh& mesh) {
    const formats::M2Texture& stored = m2.textures[texture];
    mesh.textures[texture] = {assets::AssetName(stored.name), stored.type};
    return {.texture = texture, .combine = Combine::Mod, .repeatsU = stored.repeatsU, .repeatsV = stored.repeatsV};
}

ModelBatch batchOfSkin(const formats::SkinBatch& stored, const formats::SkinSubmesh& submesh, const formats::M2& m2,
                       ObjectMesh& mesh) {
    Material material = materialOfM2(m2.materials[stored.material]);
    for (const formats::SkinTexture& texture : stored.textures) {
        Stage stage = stageUsing(texture.texture, m2, mesh);
        stage.combine = combineOf(texture, material.stages.empty(), material.blend);
        stage.coordinates = texture.coordinates;
        if (texture.coordinates != formats::Coordinates::SphereMap) stage.uvAnimation = texture.uvAnimation;
        material.stages.push_back(stage);
    }
    keepToExistingCombiners(material.stages);
    const M2Material& base = m2.materials[stored.material - std::min(stored.material, stored.layer)];
    return {{submesh.firstIndex, submesh.indexCount, 0, std::move(material)},
            stored.priorityPlane,
            stored.layer,
            blendOfM2(base.blend) > Blend::AlphaKey,
            stored.colour,
            stored.weight,
            submesh.centreBone,
            submesh.sortCentre};
}

/// The client folds a reflection over an opaque base into the base's own draw. Any other batch that multiplies twice
/// gets half its colour, and so multiplies once.
void multiplyOnceUnlessFolded(ModelBatch& batch) {
    Material& material = batch.material;
    const bool isFolded = batch.layer > 0 && !batch.baseIsBlended && material.stages.size() == 1 &&
                          material.stages.front().coordinates == formats::Coordinates::SphereMap;
    if (material.blend == Blend::Multiply2x && !isFolded) material.blend = Blend::Multiply;
}

void addMesh(const formats::M2& m2, const formats::Skin& skin, const ModelOptions& options, Model& model) {
    constexpr std::uint32_t kBodyTexture = 1;
    model.mesh.indices = skin.indices;
    model.mesh.vertices.reserve(skin.vertexLookup.size());
    for (const std::uint16_t index : skin.vertexLookup) {
        const formats::M2Vertex& stored = m2.vertices[index];
        ObjectVertex vertex{.position = stored.position, .normal = packNormal(stored.normal), .uv = stored.uv};
        vertex.bones = stored.bones;
        if (stored.weights != glm::u8vec4(0)) vertex.boneWeights = stored.weights;
        model.mesh.vertices.push_back(vertex);
    }
    const bool isCharacter = std::ranges::count(m2.textures, kBodyTexture, &formats::M2Texture::type) > 0;
    for (const formats::SkinBatch& batch : skin.batches) {
        const formats::SkinSubmesh& submesh = skin.submeshes[batch.submesh];
        if (submesh.indexCount == 0 || !options.geosets.shows(submesh.partId, isCharacter)) continue;
        model.batches.push_back(batchOfSkin(batch, submesh, m2, model.mesh));
        if (options.rules == Rules::Client) multiplyOnceUnlessFolded(model.batches.back());
    }
}

void addEffectMaterials(const formats::M2& m2, Model& model) {
    for (const formats::M2Emitter& emitter : m2.motion.emitters) {
        const Blend blend = blendOfM2(emitter.blend);
        model.emitterMaterials.push_back({.blend = blend,
                                          .depthWrite = blend <= Blend::AlphaKey,
                                          .isEffect = true,
                                          .stages = {stageUsing(emitter.texture, m2, model.mesh)}});
    }
    for (const formats::M2Ribbon& ribbon : m2.motion.ribbons) {
        model.ribbonMaterials.push_back(materialOfM2(m2.materials[ribbon.material]));
        model.ribbonMaterials.back().isEffect = true;
        model.ribbonMaterials.back().stages = {stageUsing(ribbon.texture, m2, model.mesh)};
    }
}

bool anyBoneMovesMesh(const Model& model, const formats::M2Motion& motion) {
    std::vector<bool> moves;
    moves.reserve(motion.bones.size());
    for (const formats::M2Bone& bone : motion.bones) {
        moves.push_back(isPosed(bone) || (bone.parent && moves[*bone.parent]));
    }
    return std::ranges::any_of(model.mesh.vertices, [&](const ObjectVertex& vertex) {
        for (int k = 0; k < 4; ++k) {
            if (vertex.boneWeights[k] > 0 && moves[vertex.bones[k]]) return true;
        }
        return false;
    });
}

/// The animation's first variation, or else Stand's, or else whatever comes first.
std::size_t sequenceToPlay(const std::vector<formats::M2Sequence>& sequences, std::uint16_t id) {
    const auto rank = [&](const formats::M2Sequence& sequence) {
        return sequence.id == id  ? std::pair(0, int(sequence.variation))
               : sequence.id == 0 ? std::pair(1, int(sequence.variation))
                                  : std::pair(2, 0);
    };
    return std::size_t(std::ranges::min_element(sequences, {}, rank) - sequences.begin());
}

/// Parses the sequences without logging repairs, which `parseM2` logs when it reads them again.
std::vector<formats::M2Sequence> peekAtSequences(const formats::Reader& file) {
    formats::RepairLog unused;
    return formats::parseM2Sequences({file.file(), file.bytes(), &unused});
}

/// Parses a model with the keys of one of its sequences, from their .anim file if they have one.
formats::M2 parseWithKeys(assets::Loader& loader, const formats::Reader& file,
                          const std::vector<formats::M2Sequence>& sequences, std::size_t sequence) {
    const formats::M2Sequence& keyed = sequences[sequences[sequence].keysFrom];
    if (!keyed.external) return formats::parseM2(file, sequence);
    const auto name =
        assets::AssetName(file.file()).withEnding(fmt::format("{:04}-{:02}.anim", keyed.id, keyed.variation));
    return formats::parseM2(file, sequence, loader.attempt([&] { return loader.open(name); }));
}

/// The motions of the variations that follow a sequence. One that is never chosen is not read.
std::vector<formats::M2Motion> readVariations(assets::Loader& loader, const formats::Reader& file,
                                              const std::vector<formats::M2Sequence>& sequences, std::size_t first) {
    constexpr std::size_t kLongestChain = 32;
    std::vector<formats::M2Motion> variations;
    std::set seen{first};
    for (auto next = sequences[first].nextVariation; next && seen.size() < kLongestChain && seen.insert(*next).second;
         next = sequences[*next].nextVariation) {
        if (sequences[*next].chance > 0) variations.push_back(parseWithKeys(loader, file, sequences, *next).motion);
    }
    return variations;
}

std::optional<formats::Skin> loadSkin(assets::Loader& loader, const assets::AssetName& model, const formats::M2& m2,
                                      std::uint32_t level) {
    return loader.parse(
        model.withEnding(fmt::format("{:02}.skin", level)),
        [&](const formats::Reader& file) { return formats::parseSkin(file, m2); },
        level == 0 ? assets::Loader::Need::Required : assets::Loader::Need::Optional);
}

template <typename... Values>
std::size_t keyBytes(const formats::Track<Values>&... tracks) {
    return ((tracks.times.size() * (sizeof(std::uint32_t) + sizeof(Values))) + ...);
}

}  // namespace

std::size_t Model::bytes() const {
    std::size_t total = sizeof(Model) + mesh.bytes() + batches.size() * sizeof(ModelBatch) +
                        motion.emitters.size() * sizeof(formats::M2Emitter);
    for (const formats::M2Bone& bone : motion.bones) {
        total += sizeof(bone) + (1 + variations.size()) * keyBytes(bone.translation, bone.rotation, bone.scale);
    }
    return total;
}

assets::AssetName modelName(std::string_view spelling) {
    assets::AssetName name(spelling);
    if (!name.key().ends_with(".mdx") && !name.key().ends_with(".mdl")) return name;
    return name.withEnding(".m2");
}

Model makeModel(formats::M2 m2, const formats::Skin& skin, const ModelOptions& options,
                std::vector<formats::M2Motion> variations) {
    Model model{.sortsBatches = (m2.flags & formats::M2::kSortsSubmeshes) != 0};
    model.mesh.textures.resize(m2.textures.size());
    addMesh(m2, skin, options, model);
    addFoliageOrders(model);
    addEffectMaterials(m2, model);
    model.motion = std::move(m2.motion);
    if (options.rules != Rules::Client) model.motion.lights.clear();
    model.variations = std::move(variations);
    model.attachments = std::move(m2.attachments);
    const auto movesMesh = [&](const formats::M2Motion& motion) { return anyBoneMovesMesh(model, motion); };
    model.skinned = movesMesh(model.motion) || std::ranges::any_of(model.variations, movesMesh);
    measure(model, m2.bounds);
    return model;
}

std::optional<Model> loadModel(assets::Loader& loader, const assets::AssetName& name, std::uint16_t animationId,
                               const ModelOptions& options) {
    const assets::AssetName stored = modelName(name.spelling());
    std::vector<formats::M2Motion> variations;
    std::optional m2 = loader.parse(stored, [&](const formats::Reader& file) {
        const std::vector sequences = peekAtSequences(file);
        const std::size_t played = sequenceToPlay(sequences, animationId);
        if (options.rules == Rules::Client) variations = readVariations(loader, file, sequences, played);
        return parseWithKeys(loader, file, sequences, played);
    });
    if (!m2) return {};
    const std::optional skin = m2->vertices.empty() ? formats::Skin() : loadSkin(loader, stored, *m2, 0);

    Model model = makeModel(std::move(*m2), skin ? *skin : formats::Skin(), options, std::move(variations));
    model.name = stored;
    model.content = loader.content();
    model.lacksSkin = !skin;
    return model;
}

void readOtherModelFiles(assets::Loader& loader, const assets::AssetName& name) {
    constexpr std::uint32_t kMostSkins = 4;
    loader.parse(name, [&](const formats::Reader& file) {
        const std::vector sequences = peekAtSequences(file);
        const std::size_t played = sequenceToPlay(sequences, 0);
        for (std::size_t i = 0; i < sequences.size(); ++i) {
            if (i == played || sequences[i].id != 0 || !sequences[i].external) continue;
            parseWithKeys(loader, file, sequences, i);
        }
        const formats::M2 m2 = formats::parseM2(file, played);
        for (std::uint32_t level = 1; level < std::min(m2.skinCount, kMostSkins); ++level)
            loadSkin(loader, name, m2, level);
        return true;
    });
}

bool animates(const Model& model) {
    const auto varies = [](const auto& track) { return track.values.size() > 1; };
    const auto batchAnimates = [&](const ModelBatch& batch) {
        const formats::M2Motion& motion = model.motion;
        return (batch.colour &&
                (varies(motion.colours[*batch.colour].rgb) || varies(motion.colours[*batch.colour].alpha))) ||
               (batch.weight && varies(motion.weights[*batch.weight])) ||
               std::ranges::any_of(batch.material.stages,
                                   [](const Stage& stage) { return stage.uvAnimation.has_value(); });
    };
    return model.skinned || !model.motion.lights.empty() || !model.motion.emitters.empty() ||
           !model.motion.ribbons.empty() || std::ranges::any_of(model.batches, batchAnimates);
}

bool hasStars(const Model& model) {
    return std::ranges::any_of(model.mesh.textures, [](const TextureSlot& texture) {
        const std::string& path = texture.name.key();
        return path.find("star", path.rfind('/') + 1) != std::string::npos;
    });
}

}  // namespace skyproof::world
