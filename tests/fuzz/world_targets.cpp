// The game's files. Each is taken as far as the meshes, poses and light that a frame would draw.

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>

#include "assets/source.hpp"
#include "formats/adt_liquid.hpp"
#include "formats/coverage.hpp"
#include "formats/map_file.hpp"
#include "fuzz/target.hpp"
#include "sky/resolve.hpp"
#include "store/decode.hpp"
#include "store/horizon_asset.hpp"
#include "store/object_assets.hpp"
#include "store/tile_asset.hpp"
#include "support/archive.hpp"
#include "support/files.hpp"
#include "world/effects.hpp"
#include "world/ground.hpp"
#include "world/liquid_types.hpp"
#include "world/map_files.hpp"

namespace skyproof::fuzz {
namespace {

using assets::AssetName;
using formats::Reader;

/// Answers any name by the last of the endings that fits it.
class MemorySource final : public assets::Source {
public:
    MemorySource(const Target& target, const Files& files) : endings_(target.endings), files_(files) {}

    assets::Presence find(const AssetName& name, assets::File* file) const override {
        for (std::size_t i = endings_.size(); i-- > 0;) {
            if (!name.key().ends_with(endings_[i])) continue;
            if (i >= files_.size()) break;
            if (file != nullptr) file->bytes = files_[i];
            return assets::Presence::Present;
        }
        return assets::Presence::Absent;
    }

    void list(const AssetName& /*folder*/, std::set<AssetName>& /*names*/) const override {}

private:
    const std::vector<std::string>& endings_;
    const Files& files_;
};

assets::FileSystem treeOf(const Target& target, const Files& files) {
    return assets::FileSystem(std::make_unique<MemorySource>(target, files));
}

AssetName mainName(const Target& target) {
    return AssetName(std::string(kFileStem) + target.endings.front());
}

/// Hands a target what the store would make of its files. It then throws the first damage or repair, which is how a
/// target says that its input was flawed.
template <typename Kind, typename Use>
void useAsset(const Target& target, const Files& files, const store::AssetKey& key, const Use& use) {
    const store::AssetPtr asset = store::decodeAsset(treeOf(target, files), key);
    if (const Kind* ofKind = asset->as<Kind>()) use(*ofKind);
    for (const Problem& problem : asset->problems) {
        if (problem.kind != Problem::Kind::Missing) throw DataError(problem.file, problem.message);
    }
}

bool isFinite(const glm::vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

void requireDrawable(const world::ObjectMesh& mesh, const world::Batch& batch) {
    require(std::size_t{batch.firstIndex} + batch.indexCount <= mesh.indices.size(), "a batch's indices exist");
    if (batch.indexCount == 0) return;
    const std::uint16_t highest = std::ranges::max(std::span(mesh.indices).subspan(batch.firstIndex, batch.indexCount));
    require(batch.baseVertex + highest < mesh.vertices.size(), "a batch's vertices exist");
    require(batch.material.stages.size() <= 2, "a material has two textures at most");
    for (const world::Stage& stage : batch.material.stages) {
        require(stage.texture < mesh.textures.size(), "a batch's textures exist");
    }
}

void useWdt(const Target& target, const Files& files) {
    useAsset<store::ValueAsset<formats::Wdt>>(target, files, store::WdtKey{mainName(target)}, [](const auto& asset) {
        const formats::Wdt& wdt = asset.value;
        require(std::ranges::all_of(wdt.tiles(), formats::isOnMap), "tiles are on the map");
        if (wdt.building) require(isFinite(wdt.building->position), "a map's building has a place");
    });
}

void useWdl(const Target& target, const Files& files) {
    useAsset<store::HorizonAsset>(target, files, store::HorizonKey{mainName(target)},
                                  [](const store::HorizonAsset& asset) {
                                      require(asset.tiles.size() <= formats::kTilesPerMap, "tiles are on the map");
                                  });
}

void useBlp(const Target& target, const Files& files) {
    useAsset<store::Asset>(target, files, store::TextureKey{mainName(target)}, [](const store::Asset& asset) {
        const auto& part = std::get<store::TexturePart>(asset.parts.front());
        for (int level = 0; level < part.shape.levels; ++level) {
            const Size size = part.shape.sizeAt(level);
            const std::size_t bytes =
                level < part.dxtLevels ? formats::dxtBytes(part.dxt, size) : part.shape.rowBytes(level) * size.height;
            require(part.levels.at(level).size() == bytes, "levels halve");
        }
    });
}

/// The second file's presence chooses the blend.
void useAdt(const Target& target, const Files& files) {
    const auto blend = files.size() > 1 ? formats::TerrainBlend::Weighted : formats::TerrainBlend::Painted;
    const store::TileAssetKey key{mainName(target), {32, 32}, blend, formats::AdtParts::all()};
    useAsset<store::TileAsset>(target, files, key, [](const store::TileAsset& asset) {
        const formats::Adt& adt = asset.outline;
        world::Ray ray{.from = {-9, -9, 5000}, .direction = {0, 0, -1}, .reach = 10'000};
        world::traceGround(ray, adt);
        world::traceLiquids(ray, adt);
        require(std::isfinite(ray.reach), "a ray ends somewhere");
    });
}

/// A whole tile is too long to mutate usefully, so all of its index is pointed at its first chunks.
std::vector<Files> shortTiles(const Files& files) {
    constexpr std::size_t kChunksKept = 2, kEntryBytes = 16, kHeader = 0x14, kFlags = kHeader, kMtxf = kHeader + 44;
    Bytes tile = files.front();
    const Reader whole(kFileStem, tile);
    const std::size_t index = kHeader + whole.at<std::uint32_t>(kHeader + 4) + 8;
    const std::size_t end = whole.at<std::uint32_t>(index + kChunksKept * kEntryBytes);
    for (std::size_t i = kChunksKept * kEntryBytes; i < formats::kChunksPerTile * kEntryBytes; ++i) {
        tile[index + i] = tile[index + i % (kChunksKept * kEntryBytes)];
    }
    std::fill_n(&tile[kFlags], 4, std::byte{0});
    std::fill_n(&tile[kMtxf], 4, std::byte{0});
    tile.resize(end);
    return {{tile}, {tile, {}}};
}

/// A tile decodes 256 of these, so on their own they are tried far more often. The first byte chooses the decoder.
void useChunkPart(const Target& /*target*/, const Files& files) {
    formats::RepairLog repairs;
    Reader file(kFileStem, files.front(), &repairs);
    const auto choice = file.read<std::uint8_t>();
    const Reader rest = file.from(1);
    constexpr std::array kDecoders{formats::decodeFourBitAlpha, formats::decodeEightBitAlpha,
                                   formats::decodeRunLengthAlpha, formats::decodeShadow};
    if (choice < kDecoders.size()) {
        formats::Coverage coverage = kDecoders[choice](rest);
        require(coverage.size() == formats::kCoverageSide * formats::kCoverageSide, "coverage is 64 x 64");
        formats::repeatEdges(coverage);
        return;
    }
    world::LiquidMesh mesh;
    for (const auto& patch :
         choice == kDecoders.size() ? formats::parseMh2o(rest, 0) : formats::parseMclq(rest, choice)) {
        world::appendLiquid(mesh, patch, {});
        world::liquidHeight(patch, {.row = 7, .column = 7, .south = 1, .east = 1});
    }
    for (const world::LiquidVertex& vertex : mesh.vertices) require(isFinite(vertex.position), "liquids are finite");
    for (const Problem& repair : repairs.problems()) throw DataError(repair.file, repair.message);
}

std::vector<Files> plainChunkParts(const Files& /*none*/) {
    std::vector<Files> seeds;
    for (const int choice : {0, 1, 2, 3, 4, 8, 16, 60}) {
        Bytes& part = seeds.emplace_back(1, Bytes(4200, std::byte(choice < 4 ? 0x81 : 0))).front();
        part[0] = std::byte(choice);
        // MH2O: one instance at byte 12, of water, 8 x 8 cells, with its vertices at byte 64.
        constexpr std::array<std::pair<int, int>, 6> kMh2o{{{0, 12}, {4, 1}, {12, 1}, {26, 8}, {27, 8}, {32, 64}}};
        for (const auto& [offset, value] : std::span(kMh2o).first(choice == 4 ? kMh2o.size() : 0)) {
            part[1 + offset] = std::byte(value);
        }
    }
    return seeds;
}

void poseModel(const store::ModelAsset& asset) {
    const world::Model& model = asset.model;
    require(std::isfinite(model.reachYards + glm::length(model.bounds.size())), "a model has a size");

    const world::ModelInstance stance{.time = world::doodadTime(model.motion, GameTime{720.5}, 1), .seed = 1};
    const std::vector bones = world::poseBones(model.motion, stance.time, stance.viewAxes());
    for (const world::ModelBatch& batch : model.batches) {
        requireDrawable(model.mesh, batch);
        require(batch.centreBone < bones.size(), "a batch's bone exists");
        world::batchColour(model.motion, batch, stance.time);
        for (const world::Stage& stage : batch.material.stages) world::uvTransform(model.motion, stage, stance.time);
    }
    const auto requireFewQuads = [&](auto append, std::size_t index) {
        std::vector<world::Quad> quads;
        append(model.motion, index, stance, quads);
        require(std::ssize(quads) <= 2 * (world::kMostParticles + 1), "an effect fits the buffer of quads");
    };
    for (std::size_t i = 0; i < model.motion.emitters.size(); ++i) requireFewQuads(world::appendParticles, i);
    for (std::size_t i = 0; i < model.motion.ribbons.size(); ++i) requireFewQuads(world::appendRibbon, i);
}

void useModel(const Target& target, const Files& files) {
    // The demo's deer keeps this animation in an .anim file.
    constexpr std::uint16_t kGraze = 61;
    const assets::FileSystem tree = treeOf(target, files);
    assets::Loader loader(tree);
    world::readOtherModelFiles(loader, mainName(target));
    useAsset<store::ModelAsset>(
        target, files, store::ModelKey{mainName(target), files.size() > 2 ? kGraze : std::uint16_t{0}}, poseModel);
}

void enterBuilding(const store::BuildingAsset& asset) {
    const world::Building& building = asset.building;
    for (const world::BuildingGroup& group : building.groups) {
        for (const world::BuildingBatch& batch : group.batches) requireDrawable(building.mesh, batch);
    }
    for (const world::BuildingDoodad& doodad : building.doodads) {
        require(std::isfinite(world::placementOf(doodad, {}).scale), "a doodad has a size");
        for (const std::uint16_t group : doodad.groups) require(group < building.groups.size(), "its groups exist");
    }
    const glm::vec3 eye(0, 0, 2);
    world::interiorAt(building, eye);
    require(
        world::groupsInSight(building, eye, glm::infinitePerspective(1.F, 1.F, 1.F)).size() == building.groups.size(),
        "every group is in sight or not");
}

void useBuilding(const Target& target, const Files& files) {
    useAsset<store::BuildingAsset>(target, files, store::BuildingKey{mainName(target), 1}, enterBuilding);
}

void useMapTables(const Target& target, const Files& files) {
    for (std::uint32_t id = 1; id < 8; ++id) {
        useAsset<store::LiquidAsset>(
            target, files, store::LiquidKey{formats::LiquidTypeId{id}},
            [](const store::LiquidAsset& liquid) { require(!liquid.needs.empty(), "a liquid has a frame"); });
    }
    useAsset<store::Asset>(target, files, store::Table::Maps, [](const store::Asset& /*table*/) {});
}

void requireLit(const SkyFrame& frame) {
    const Light& light = frame.light;
    require(isFinite(light.direct) && isFinite(light.ambient) && isFinite(light.fog) && isFinite(light.towardLight),
            "light is finite");
}

void useLightTables(const Target& target, const Files& files) {
    useAsset<store::ValueAsset<sky::LightTables>>(target, files, store::Table::Lights, [](const auto& asset) {
        const sky::LightTables& tables = asset.value;
        for (const std::uint32_t map : {0, 571}) {
            const sky::Surroundings around{.map = {"Map", MapId{map}},
                                           .eye = {100, 100, 20},
                                           .hasStars = [](const std::string& /*model*/) { return true; }};
            requireLit(sky::resolveSky({.lighting = {.model = LightModel::Dbc}, .weather = {.precipitation = 0.5F}},
                                       around, &tables));
        }
    });
}

void useSettings(const Target& /*target*/, const Files& files) {
    const std::vector profiles = sky::parseMapProfiles({kFileStem, files.front()});
    requireLit(
        sky::resolveSky({.lighting = {.model = LightModel::Classic}}, {.map = {"Isle", MapId{1}}}, nullptr, profiles));
}

std::vector<Files> writtenSettings(const Files& /*none*/) {
    constexpr std::string_view kText = R"({"sky": {  // By id, and by folder.
        "1": {"model": "latitude", "latitude": 60, "season": 0.5, "tilt": 10, "yawOffset": -20, 
              "driftRadiansPerSecond": 1e-5},
        "isle": {"moons": ["White Lady"], "skybox": "Sky.m2", "horizonGlow": 0.5, "debugStars": true}}})";
    const auto bytes = std::as_bytes(std::span(kText));
    return {{Bytes(bytes.begin(), bytes.end())}};
}

void useArchive(const Target& /*target*/, const Files& files) {
    static const test::ScratchFolder folder;
    const std::string name = std::string(kFileStem) + ".mpq";
    std::filesystem::remove(folder.path() / name);  // Writing over a file waits for the disk.
    const assets::FileSystem tree({folder.put(name, files.front())});
    for (const char* member : {"long", "short", "deleted"}) tree.read(AssetName(member));
    tree.list(AssetName("World"));
}

std::vector<Files> writtenArchives(const Files& /*none*/) {
    std::string sectors;
    for (int i = 0; sectors.size() < 9000; ++i) sectors += std::to_string(i % 77);
    const test::ScratchFolder folder;
    std::vector<Files> seeds;
    for (int packing = 0; packing < test::kPackings; ++packing) {
        const std::filesystem::path file = folder.path() / std::to_string(packing);
        test::writeArchive(file, {{"long", sectors}, {"short", "abc"}, {"deleted", {}}}, test::Packing(packing));
        seeds.push_back({test::bytesOf(file)});
    }
    return seeds;
}

/// Groups end in .wmo too. A root's second chunk is MOHD.
std::vector<Files> rootsOnly(const Files& files) {
    if (Reader(kFileStem, files.front()).at<std::array<char, 4>>(12) != std::array{'D', 'H', 'O', 'M'}) return {};
    return {files};
}

}  // namespace

std::vector<Target> worldTargets() {
    return {
        {"wdt", {".wdt"}, useWdt},
        {"wdl", {".wdl"}, useWdl},
        {"adt", {".adt"}, useAdt, shortTiles},
        {"chunk_part", {}, useChunkPart, plainChunkParts},
        {"blp", {".blp"}, useBlp},
        {"model", {".m2", "00.skin", ".anim"}, useModel},
        {"building", {".wmo", "_000.wmo", "_001.wmo", "_002.wmo", "_003.wmo"}, useBuilding, rootsOnly},
        {"map_tables", {"map.dbc", "liquidtype.dbc"}, useMapTables},
        {"light_tables",
         {"light.dbc", "lightparams.dbc", "lightintband.dbc", "lightfloatband.dbc", "lightskybox.dbc", "zonelight.dbc",
          "zonelightpoint.dbc"},
         useLightTables},
        {"settings", {}, useSettings, writtenSettings},
        {"archive", {}, useArchive, writtenArchives},
    };
}

}  // namespace skyproof::fuzz
