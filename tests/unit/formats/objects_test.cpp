// The readers of models and buildings, against the values that other programs read from real files.
#include "support/objects.hpp"

#include <glm/gtc/quaternion.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <skyproof/error.hpp>

#include "formats/skin.hpp"
#include "formats/wmo.hpp"
#include "support/files.hpp"

namespace skyproof::formats {
namespace {

using nlohmann::json;
using test::expectedObjects;
using test::expectNear;
using test::patched;
using test::sampleBytes;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

M2 sampleM2(const std::string& name) {
    return parseM2({name, sampleBytes(name)});
}

WmoRoot sampleRoot(const std::string& name) {
    return parseWmoRoot({name, sampleBytes(name)});
}

json bgraOf(const glm::u8vec4& colour) {
    return {colour.z, colour.y, colour.x, colour.w};
}

TEST(M2, HeadersAndRecordsMatchAnotherReader) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const auto& [name, file] : expectedObjects("m2", "wowserhq_format")) {
        SCOPED_TRACE(name);
        const json& expected = file["wowserhq_format"];
        const M2 model = sampleM2(name);
        EXPECT_EQ(model.flags, expected["flags"]);
        EXPECT_EQ(model.vertices.size(), expected["vertexCount"]);
        EXPECT_EQ(model.motion.colours.size(), expected["colorCount"]);
        EXPECT_EQ(model.motion.weights.size(), expected["textureWeightCount"]);
        EXPECT_EQ(model.motion.uvAnimations.size(), expected["uvAnimationCount"]);
        EXPECT_EQ(json(model.textureLookup), expected["textureLookup"]);
        EXPECT_EQ(json(model.coordinateLookup), expected["coordLookup"]);
        EXPECT_EQ(json(model.weightLookup), expected["weightLookup"]);
        EXPECT_EQ(json(model.uvAnimationLookup), expected["uvAnimationLookup"]);
        EXPECT_EQ(json(model.combiners), expected["combinerTable"]);
        expectNear(model.bounds.min, expected["bounds"], 1e-5);
        expectNear(model.bounds.max, expected["bounds"], 1e-5, 3);

        json textures = json::array(), materials = json::array(), parents = json::array();
        for (const M2Texture& each : model.textures) {
            textures.push_back(
                {{"type", each.type}, {"flags", each.repeatsU + 2 * each.repeatsV}, {"name", each.name}});
        }
        for (const M2Material& each : model.materials)
            materials.push_back({{"flags", each.flags}, {"blend", each.blend}});
        for (const M2Bone& each : model.motion.bones) parents.push_back(each.parent ? int(*each.parent) : -1);
        EXPECT_EQ(textures, expected["textures"]);
        EXPECT_EQ(materials, expected["materials"]);
        ASSERT_EQ(parents.size(), expected["boneCount"]);
        for (std::size_t i = 0; i < expected["boneParents"].size(); ++i)
            EXPECT_EQ(parents[i], expected["boneParents"][i]);

        for (const json& sample : expected["vertices"]) {
            const M2Vertex& vertex = model.vertices.at(sample["index"]);
            expectNear(vertex.position, sample["position"], 1e-5);
            expectNear(vertex.normal, sample["normal"], 1e-5);
            expectNear(vertex.uv[0], sample["uv0"], 1e-5);
            expectNear(vertex.uv[1], sample["uv1"], 1e-5);
            expectNear(vertex.weights, sample["weights"], 0);
            expectNear(vertex.bones, sample["bones"], 0);
        }
    }
}

TEST(M2, SequencesBillboardsAndEmittersMatch) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const auto& [name, file] : expectedObjects("m2", "wowserhq_format")) {
        SCOPED_TRACE(name);
        const json &listed = file["wowserhq_format"]["sequencesIdVariationDurationFlags"], &own = file["own_parser"];
        const std::vector<M2Sequence> sequences = parseM2Sequences({name, sampleBytes(name)});
        ASSERT_EQ(sequences.size(), file["wowserhq_format"]["sequenceCount"]);
        for (std::size_t i = 0; i < listed.size(); ++i) {
            expectNear(glm::dvec3(sequences[i].id, sequences[i].variation, sequences[i].durationMs), listed[i], 0);
        }
        for (const json& index : own["externalSequenceIndices"]) EXPECT_TRUE(sequences.at(index).external);

        const M2Motion motion = sampleM2(name).motion;
        for (std::size_t i = 0; i < motion.bones.size(); ++i) {
            EXPECT_EQ(motion.bones[i].billboard != Billboard::None, own["billboardBones"].contains(std::to_string(i)));
        }
        ASSERT_EQ(motion.emitters.size(), own["counts"]["particles"]);
        const json emitters = own.value("particles", json::array());
        for (std::size_t i = 0; i < emitters.size(); ++i) {
            const M2Emitter& emitter = motion.emitters[i];
            EXPECT_EQ(json({emitter.flags, emitter.bone, emitter.texture, emitter.blend}),
                      json({emitters[i]["flags"], emitters[i]["bone"], emitters[i]["texture"], emitters[i]["blend"]}));
            expectNear(emitter.position, emitters[i]["position"], 1e-5);
            expectNear(glm::vec2(emitter.rows, emitter.columns), emitters[i]["rowsCols"], 0);
            expectNear(emitter.colourOverLife.values.at(0) * 255.F, emitters[i]["firstColor"], 1e-3);
            EXPECT_FLOAT_EQ(emitter.speed.values.at(0), emitters[i]["speed"][0]);
            EXPECT_FLOAT_EQ(emitter.lifeSeconds.values.at(0), emitters[i]["life"][0]);
            EXPECT_FLOAT_EQ(emitter.birthsPerSecond.values.at(0), emitters[i]["rate"][0]);
            EXPECT_EQ(json(emitter.colourOverLife.times), emitters[i]["colorTimes"]);
        }
        const json scrolls = own.value("uvTranslations", json::array());
        for (std::size_t i = 0; i < scrolls.size(); ++i) {
            const Track<glm::vec3>& track = motion.uvAnimations.at(i).translation;
            EXPECT_EQ(json(track.times), scrolls[i]["times"]);
            EXPECT_EQ(track.loopMs.value(),
                      file["wowserhq_format"]["globalLoops"].at(scrolls[i]["globalLoop"].get<int>()));
            expectNear(track.values.at(0), scrolls[i]["values"][0], 1e-6);
        }
    }
}

TEST(M2, SkinsMatchAnotherReader) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const auto& [name, file] : expectedObjects("skin", "wowserhq_format")) {
        SCOPED_TRACE(name);
        const json &expected = file["wowserhq_format"], &batches = file["own_parser"]["rawBatches"];
        const M2 model = sampleM2(file["model"]);
        const Skin skin = parseSkin({name, sampleBytes(name)}, model);
        ASSERT_EQ(skin.vertexLookup.size(), expected["vertexLookupCount"]);
        ASSERT_EQ(skin.indices.size(), expected["indexCount"]);
        for (std::size_t i = 0; i < expected["firstIndices"].size(); ++i) {
            EXPECT_EQ(skin.indices[i], expected["firstIndices"][i]);
            EXPECT_EQ(skin.vertexLookup[i], expected["firstVertexLookups"][i]);
        }
        const json& submeshes = expected["submeshIdVertexStartCountIndexStartCount"];
        for (std::size_t i = 0; i < submeshes.size(); ++i) {
            EXPECT_EQ(skin.submeshes.at(i).partId, submeshes[i][0]);
            expectNear(glm::vec2(skin.submeshes[i].firstIndex, skin.submeshes[i].indexCount), submeshes[i], 0, 3);
        }
        ASSERT_EQ(skin.batches.size(), batches.size());
        for (std::size_t i = 0; i < batches.size(); ++i) {
            const SkinBatch& batch = skin.batches[i];
            EXPECT_EQ(batch.priorityPlane, batches[i][1]);
            EXPECT_EQ(batch.submesh, batches[i][3]);
            expectNear(glm::vec3(batch.material, batch.layer, batch.textures.size()), batches[i], 0, 6);
            EXPECT_EQ(batch.textures.at(0).texture, model.textureLookup.at(batches[i][9]));
        }
    }
}

TEST(M2, OtherVersionsAreRefusedByNameAndNumber) {
    SKYPROOF_NEEDS_SAMPLES();
    EXPECT_THAT([] { sampleM2("loose/axe_1h_blacksmithing_d_01.m2"); },
                ThrowsMessage<DataError>(AllOf(HasSubstr("axe_1h"), HasSubstr("272"), HasSubstr("later"))));
    EXPECT_THAT([] { parseM2({"old.m2", patched(sampleBytes("loose/tank.m2"), 4, 256U)}); },
                ThrowsMessage<DataError>(AllOf(HasSubstr("old.m2"), HasSubstr("256"))));
    EXPECT_THAT([] { parseWmoRoot({"old.wmo", patched(sampleBytes("loose/inn.wmo"), 8, 14U)}); },
                ThrowsMessage<DataError>(AllOf(HasSubstr("old.wmo"), HasSubstr("version 14"))));
    EXPECT_THAT([] { sampleRoot("loose/inn_003.wmo"); }, ThrowsMessage<DataError>(HasSubstr("not its root")));
}

TEST(M2, ArraysThatOverlapCannotFillTheMemory) {
    // Every weight's track points at the same 2,000 keys.
    constexpr std::uint32_t kCount = 2000, kOuter = 0x130, kTracks = 0x138;
    Bytes file(kTracks + 20 * kCount);
    file = patched(patched(file, 0, std::array{'M', 'D', '2', '0'}), 4, 264U);
    file = patched(patched(file, 0x58, std::array{kCount, kTracks}), kOuter, std::array{kCount, 0U});
    for (std::uint32_t i = 0; i < kCount; ++i) {
        file = patched(std::move(file), kTracks + 20 * i, std::array{0xFFFF0001U, 1U, kOuter, 1U, kOuter});
    }
    EXPECT_THAT([&] { parseM2({"bomb.m2", file}); }, ThrowsMessage<DataError>(HasSubstr("overlap")));
}

TEST(Wmo, RootsMatchAnotherReader) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const auto& [name, file] : expectedObjects("wmo-root", "wowserhq_format")) {
        SCOPED_TRACE(name);
        const json &expected = file["wowserhq_format"], &own = file["own_parser"];
        const WmoRoot root = sampleRoot(name);
        EXPECT_EQ(root.flags, expected["flags"]);
        EXPECT_EQ(bgraOf(root.ambient), own["ambientBGRA"]);
        expectNear(root.min, own["bounds"], 1e-4);
        expectNear(root.max, own["bounds"], 1e-4, 3);
        ASSERT_EQ(root.groupFlags.size(), expected["groups"].size());
        ASSERT_EQ(root.materials.size(), expected["materials"].size());
        for (std::size_t i = 0; i < root.materials.size(); ++i) {
            EXPECT_EQ(root.materials[i].flags, expected["materials"][i]["flags"]);
            EXPECT_EQ(json(root.materials[i].textures[0]), expected["materials"][i]["textures"][0]);
        }

        EXPECT_EQ(root.doodads.size(), own["doodadCount"]);
        for (const json& sample : own["doodads"]) {
            const WmoDoodad& doodad = root.doodads.at(sample["index"]);
            EXPECT_EQ(json(root.doodadModels.at(doodad.model)), sample["name"]);
            EXPECT_EQ(bgraOf(doodad.colour), sample["colorBGRA"]);
            expectNear(doodad.position + doodad.rotation * glm::vec3(doodad.scale, 0, 0),
                       sample["pointOneZeroZeroInWmo"], 1e-4);
        }
        for (std::size_t i = 0; i < own["doodadSets"].size(); ++i) {
            expectNear(glm::vec2(root.doodadSets.at(i).first, root.doodadSets[i].count), own["doodadSets"][i], 0, 1);
        }
        json links = json::array();
        for (const auto& link : root.portalLinks) links.push_back({link.value().portal, link->farGroup, link->side});
        EXPECT_EQ(links, own["portalRefsPortalGroupSide"]);
        ASSERT_EQ(root.fogs.size(), own["fogsEndStartFactorBGRA"].size());
        const WmoFog::Range& fog = root.fogs.back().air;
        expectNear(glm::vec4(fog.endYards, fog.startFraction, fog.colour.z, fog.colour.y),
                   own["fogsEndStartFactorBGRA"].back(), 1e-3);
    }
}

TEST(Wmo, GroupsMatchAnotherReader) {
    SKYPROOF_NEEDS_SAMPLES();
    for (const auto& [name, file] : expectedObjects("wmo-group", "own_parser")) {
        SCOPED_TRACE(name);
        const json& own = file["own_parser"];
        RepairLog repairs;  // The converted groups state wrong sizes.
        const WmoRoot root = sampleRoot(name.substr(0, name.size() - 8) + ".wmo");
        const WmoGroup group = parseWmoGroup({name, sampleBytes(name), &repairs}, root);
        EXPECT_EQ(group.flags, own["flags"]);
        EXPECT_EQ(group.positions.size(), own["vertexCount"]);
        EXPECT_EQ(group.indices.size(), own["indexCount"]);
        ASSERT_EQ(group.links.size(), own["portalStartCount"][1]);
        if (!group.links.empty()) {
            EXPECT_EQ(group.links[0].portal, root.portalLinks.at(own["portalStartCount"][0])->portal);
        }
        expectNear(glm::vec2(group.transitionBatches, group.interiorBatches),
                   own["batchCountsTransitionInteriorExterior"], 0);
        for (std::size_t set = 0; set < own["firstUvOfEachSet"].size(); ++set) {
            expectNear(group.uvs.at(set).at(0), own["firstUvOfEachSet"][set], 1e-5);
        }
        EXPECT_EQ(!group.colours.empty() + !group.layerColours.empty(), own["firstColorOfEachSetBGRA"].size());
        ASSERT_EQ(group.liquid.has_value(), own.contains("liquidGrid"));
        if (group.liquid) {
            expectNear(group.liquid->cells, own["liquidGrid"]["tilesXY"], 0);
            expectNear(group.liquid->corner, own["liquidGrid"]["corner"], 1e-4);
            EXPECT_EQ(std::ranges::count_if(group.liquid->cellFlags, WmoLiquid::isWet),
                      own["liquidGrid"]["visibleTiles"]);
        }
        if (!file.contains("wowserhq_format")) continue;

        const json& expected = file["wowserhq_format"];
        ASSERT_EQ(group.batches.size(), expected["batches"].size());
        for (std::size_t i = 0; i < group.batches.size(); ++i) {
            const json& batch = expected["batches"][i];
            EXPECT_EQ(json({group.batches[i].firstIndex, group.batches[i].indexCount, group.batches[i].material}),
                      json({batch["indexStart"], batch["indexCount"], batch["materialIndex"]}));
        }
        for (const json& sample : expected["vertices"]) {
            expectNear(group.positions.at(sample["index"]), sample["position"], 1e-4);
            expectNear(group.normals.at(sample["index"]), sample["normal"], 1e-5);
            expectNear(group.uvs[0].at(sample["index"]), sample["uv"], 1e-5);
        }
    }
}

TEST(Objects, ZerosThatWouldSwellInMemoryAreRefused) {
    Bytes root = patched(Bytes(1'000'000), 0, std::to_array({'R', 'E', 'V', 'M'}));
    root = patched(std::move(root), 4, std::array{4, 17});
    for (std::size_t chunk = 0; chunk < 100; ++chunk)
        root = patched(std::move(root), 12 + 8 * chunk, std::array{'T', 'L', 'O', 'M'});
    EXPECT_THAT(([&] { parseWmoRoot({"zeros.wmo", root}); }), ThrowsMessage<DataError>(HasSubstr("65 chunks")));

    Bytes skin = patched(Bytes(1'000'000), 0, std::to_array({'S', 'K', 'I', 'N'}));
    skin = patched(std::move(skin), 4, std::array{400'000, 64});
    EXPECT_THAT(([&] { parseSkin({"zeros.skin", skin}, {}); }), ThrowsMessage<DataError>(HasSubstr("400000 vertices")));
}

TEST(Wmo, ARootCutAnywhereIsRefusedByName) {
    SKYPROOF_NEEDS_SAMPLES();
    const Bytes whole = sampleBytes("loose/trolltent.wmo");
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_THAT(([&] { parseWmoRoot({"cut.wmo", std::span(whole).first(length)}); }),
                    ThrowsMessage<DataError>(HasSubstr("cut.wmo")))
            << length;
    }
}

}  // namespace
}  // namespace skyproof::formats
