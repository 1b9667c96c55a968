#include "changes/asset_changes.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "assets/fingerprint.hpp"
#include "changes/chunk_difference.hpp"
#include "query/state.hpp"
#include "store/clutter_asset.hpp"

namespace skyproof::changes {
namespace {

using Sites = std::vector<world::Box>;
constexpr std::size_t kMostAssetSites = 5;

Fingerprint hashOfValues(const auto& values, Fingerprint seed) {
    return assets::fingerprint(std::as_bytes(std::span(values)), seed);
}

/// The parts of a building that can be edited apart, by the hash of each, with their bounds in the building's space.
std::map<Fingerprint, world::Box> partsOf(const world::Building& building) {
    std::map<Fingerprint, world::Box> parts;
    for (const world::BuildingGroup& group : building.groups) {
        for (const world::BuildingBatch& batch : group.batches) {
            Fingerprint hash{};
            for (std::uint32_t i = 0; i < batch.indexCount; ++i)
                hash = hashOfValues(
                    std::span(&building.mesh.vertices[batch.baseVertex + building.mesh.indices[batch.firstIndex + i]],
                              1),
                    hash);
            for (const world::Stage& stage : batch.material.stages)
                hash = hashOfValues(building.mesh.textures[stage.texture].name.key(), hash);
            parts.emplace(hash, batch.bounds);
        }
        if (group.liquid)
            parts.emplace(hashOfValues(group.liquid->vertices, Fingerprint(group.liquid->type)), group.liquid->bounds);
    }
    for (std::size_t set = 0; set < building.doodadSets.size(); ++set) {
        for (const std::uint32_t index : building.doodadsShown(set)) {
            const world::BuildingDoodad& doodad = building.doodads[index];
            const std::array numbers{doodad.position.x, doodad.position.y, doodad.position.z,
                                     doodad.rotation.x, doodad.rotation.y, doodad.rotation.z,
                                     doodad.rotation.w, doodad.scale,      float(set)};
            parts.emplace(hashOfValues(numbers, hashOfValues(building.doodadModels[doodad.model].key(), {})),
                          world::Box{doodad.position - 1.5F, doodad.position + 1.5F});
        }
    }
    parts.emplace(hashOfValues(building.fogs, hashOfValues(building.skybox.key(), {})), building.bounds);
    return parts;
}

/// The bounds of the parts that only one of two buildings has.
Sites editedParts(const store::Asset& before, const store::Asset& after) {
    const auto *was = before.as<store::BuildingAsset>(), *is = after.as<store::BuildingAsset>();
    if (was == nullptr || is == nullptr) return {};
    std::map earlier = partsOf(was->building);
    Sites edited;
    for (const auto& [hash, bounds] : partsOf(is->building)) {
        if (earlier.erase(hash) == 0) edited.push_back(bounds);
    }
    for (const auto& [hash, bounds] : earlier) edited.push_back(bounds);
    return edited;
}

/// The bounds of the chunks whose clutter only one of two assets has.
Sites editedClutter(const store::Asset& before, const store::Asset& after) {
    Sites sites;
    const auto *was = before.as<store::ClutterAsset>(), *is = after.as<store::ClutterAsset>();
    for (const auto& [own, other] : {std::pair(is, was), std::pair(was, is)}) {
        for (std::size_t i = 0; own != nullptr && i < own->chunks.size(); ++i) {
            if (other == nullptr || std::ranges::count(other->decodedChunks, own->decodedChunks[i]) == 0)
                sites.push_back(own->chunks[i].roots);
        }
    }
    return sites;
}

/// Finds where an asset shows, by following its uses up to the objects and the tiles of the map.
class SiteFinder {
public:
    SiteFinder(const MapRevision& side, const survey::AssetGraph& graph) : side_(side), graph_(graph) {}

    /// `within` are the parts of a building to look at. With none, it is looked at whole.
    Sites sitesOf(const store::AssetKey& key, const Sites& within = {}) const {
        Sites sites;
        const std::vector<survey::AssetNode::Use>& uses = graph_.at(key).uses;
        for (std::size_t i = 0, count = std::min(uses.size(), kMostAssetSites); i < count; ++i) {
            std::ranges::copy(sitesOfUse(key, uses[i * uses.size() / count], within), std::back_inserter(sites));
        }
        std::erase_if(sites, [](const world::Box& site) { return site.empty(); });
        sites.resize(std::min(sites.size(), kMostAssetSites));
        return sites;
    }

    /// The layer in which an asset is first used.
    Layer layerOf(const store::AssetKey& key) const {
        const store::AssetKey* user = graph_.at(key).uses.front().user;
        if (user != nullptr && std::holds_alternative<store::Table>(*user)) return Layer::Skybox;
        if (std::holds_alternative<store::ClutterKey>(key)) return Layer::Clutter;
        if (std::holds_alternative<store::ModelKey>(key))
            return std::holds_alternative<store::ClutterKey>(*user) ? Layer::Clutter : Layer::Doodads;
        if (std::holds_alternative<store::BuildingKey>(key)) return Layer::Buildings;
        if (std::holds_alternative<store::LiquidKey>(key)) return Layer::Liquids;
        if (std::holds_alternative<store::HorizonKey>(key)) return Layer::Horizon;
        return std::holds_alternative<store::TextureKey>(key) ? layerOf(*user) : Layer::Terrain;
    }

private:
    static world::Box around(const WorldPoint& point, double yards) {
        return {world::vectorOf(point) - glm::dvec3(yards, yards, 0),
                world::vectorOf(point) + glm::dvec3(yards, yards, 1)};
    }

    Sites sitesOfUse(const store::AssetKey& key, const survey::AssetNode::Use& use, Sites within) const {
        if (const auto* texture = std::get_if<store::TextureKey>(&key)) {
            if (const auto* tile = std::get_if<store::TileAssetKey>(use.user))
                return {whereGroundShows(tile->tile, texture->name)};
            return sitesOf(*use.user, batchesWith(*use.user, texture->name));
        }
        if (layerOf(key) == Layer::Skybox)
            return {around(use.placement ? use.placement->position : someGround(), world::kChunkYards)};
        if (!use.placement) return {};
        if (const auto* model = std::get_if<store::ModelKey>(&key))
            return {boundsOfModel(side_.world(), model->name.spelling(), *use.placement)};

        const store::AssetPtr asset = side_.world().state().store.get(key);
        const auto* building = asset->as<store::BuildingAsset>();
        if (building == nullptr) return {around(use.placement->position, world::kChunkYards / 2)};
        if (within.empty()) within = {building->building.bounds};
        for (world::Box& part : within) part = part.transformed(world::worldFromModel(*use.placement));
        return within;
    }

    WorldPoint someGround() const {
        if (side_.tiles().empty()) return {};
        const TileKey tile = *std::next(side_.tiles().begin(), std::ssize(side_.tiles()) / 2);
        const WorldPoint middle = world::worldFromGrid({tile.x + 0.5, tile.y + 0.5});
        return middle + glm::dvec3(0, 0,
                                   side_.world()
                                       .groundHeightIn({.map = side_.map(), .allowsDamage = true}, middle)
                                       .value_or(Yards{})
                                       .value);
    }

    /// The chunk of a tile that a texture covers most.
    world::Box whereGroundShows(TileKey tile, const assets::AssetName& texture) const {
        const std::optional adt = side_.parse(tile, {.heights = true, .paint = true});
        std::pair<float, world::Box> best;
        for (int index = 0; adt && index < std::ssize(adt->chunks); ++index) {
            const formats::TerrainChunk& chunk = adt->chunks[index];
            const std::vector weights = textureWeights(
                {*adt, chunk, side_.wdt() ? side_.wdt()->blend : formats::TerrainBlend::Painted})[texture];
            const float covered = std::accumulate(weights.begin(), weights.end(), 0.0F);
            const int row = index / formats::kTileChunks * formats::kChunkCells + 4,
                      column = index % formats::kTileChunks * formats::kChunkCells + 4;
            if (covered > best.first)
                best = {covered,
                        around(world::tileCorner(tile) +
                                   world::cellPosition(row, column, chunk.heights[formats::cornerVertex(4, 4)]),
                               world::kChunkYards / 2)};
        }
        return best.second;
    }

    /// The bounds of the first batches that sample a texture. Empty unless `user` is a building.
    Sites batchesWith(const store::AssetKey& user, const assets::AssetName& texture) const {
        const store::AssetPtr asset = side_.world().state().store.get(user);
        const auto* found = asset->as<store::BuildingAsset>();
        Sites batches;
        if (found == nullptr) return batches;
        const auto samples = [&](const world::Stage& stage) {
            return found->building.mesh.textures[stage.texture].name == texture;
        };
        for (const world::BuildingGroup& group : found->building.groups) {
            for (const world::BuildingBatch& batch : group.batches) {
                if (batches.size() < 2 && std::ranges::any_of(batch.material.stages, samples))
                    batches.push_back(batch.bounds);
            }
        }
        return batches;
    }

    const MapRevision& side_;
    const survey::AssetGraph& graph_;
};

std::string_view wordsForEdit(const store::Asset& before, const store::Asset& after) {
    const auto isAbsent = [](const store::Asset& asset) { return asset.files.empty() && !asset.problems.empty(); };
    if (after.damage() != nullptr) return "is damaged";
    if (isAbsent(after)) return "is now missing";
    return isAbsent(before) ? "is no longer missing" : "has other content";
}

}  // namespace

bool anyFileDiffers(const std::vector<assets::AssetName>& files, const std::vector<Problem>& problems,
                    const Revisions& revisions) {
    // Every file is asked about, so that `Revisions` learns of those which an archive does not list.
    return std::ranges::count_if(files, [&](const assets::AssetName& file) { return revisions.differs(file); }) +
               std::ranges::count_if(
                   problems,
                   [&](const Problem& problem) { return revisions.differs(assets::AssetName(problem.file)); }) >
           0;
}

std::vector<Change> assetChanges(const MapRevisions& maps, const BeforeAndAfter<survey::AssetGraph>& graphs,
                                 const Revisions& revisions) {
    const SiteFinder finder(maps.after, graphs.after);
    std::vector<Change> changes;
    std::set<assets::AssetName> listed;  // One building has a key for each doodad set.
    for (const auto& [key, node] : graphs.after) {
        const auto earlier = graphs.before.find(key);
        if (earlier == graphs.before.end() || std::holds_alternative<store::TileAssetKey>(key) ||
            std::holds_alternative<store::WdtKey>(key) || std::holds_alternative<store::Table>(key))
            continue;
        const bool isLiquid = std::holds_alternative<store::LiquidKey>(key);
        if (!isLiquid && !anyFileDiffers(node.files, node.problems, revisions) &&
            !anyFileDiffers(earlier->second.files, earlier->second.problems, revisions))
            continue;

        const store::AssetPtr before = revisions.before().state().store.get(key),
                              after = revisions.after().state().store.get(key);
        const Sites edited = editedParts(*before, *after);
        if (before->version.decoded == after->version.decoded && edited.empty()) continue;
        // A clutter asset lists only its tables as files, so its change is named after the table that differs.
        const bool isClutter = std::holds_alternative<store::ClutterKey>(key);
        const auto table =
            std::ranges::find_if(node.files, [&](const assets::AssetName& file) { return revisions.differs(file); });
        const std::string& name = isClutter && table != node.files.end() ? table->spelling() : after->version.name;
        if (!listed.emplace(name).second) continue;

        const std::size_t uses = node.uses.size();
        Change change{.layer = finder.layerOf(key),
                      .kind = std::holds_alternative<store::TextureKey>(key) ? Kind::Texture : Kind::File,
                      .asset = name,
                      .sentence = fmt::format("{} {}{}", shortName(name), wordsForEdit(*before, *after),
                                              uses > 1 ? fmt::format(", and is used {} times", uses) : ""),
                      .subject = isLiquid    ? Subject{Layer::Liquids}
                                 : isClutter ? Subject{Layer::Clutter}
                                             : Subject{.file = assets::AssetName(name)},
                      .sites = isClutter ? editedClutter(*before, *after) : finder.sitesOf(key, edited),
                      .followsSite = true};
        if (change.sites.empty()) {
            change.why = change.layer == Layer::Horizon ? "the distant horizon has no one place to look at"
                                                        : "no place on the map shows it";
        } else {
            change.position = world::pointAt(change.sites.front().centre());
        }
        changes.push_back(std::move(change));
    }
    return changes;
}

}  // namespace skyproof::changes
