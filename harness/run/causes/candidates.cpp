#include "run/causes/candidates.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/core.h>

#include "assets/name.hpp"
#include "files/text.hpp"
#include "run/causes/conditions.hpp"
#include "run/causes/layers.hpp"
#include "run/causes/placements.hpp"
#include "run/causes/recording.hpp"
#include "run/causes/viewpoint.hpp"
#include "world/coordinates.hpp"
#include "world/map_files.hpp"
#include "world/model.hpp"

namespace skyproof::run {
namespace {

using report::Change;

class CandidateFinder {
public:
    CandidateFinder(const report::Record& golden, const CurrentPicture& now)
        : golden_(golden), now_(now), inventory_(now.inventory), conditions_(changedConditions(golden, now)) {
        for (const report::RecordedAsset& asset : golden.assets) before_[keyOf(asset.layer, asset.name)] = asset;
    }

    std::vector<CandidateCause> find() && {
        const bool isOtherLook = addLook();
        // A version 1 record cannot tell what came into view from what is new. Nor can any, under another look's rules.
        if ((addCamera() && (isOtherMap() || isVersion1())) || isOtherLook) return std::move(candidates_);
        addHiddenLayers();
        addLostTiles();
        addAssets();
        addShaders();
        addConditions();
        return std::move(candidates_);
    }

private:
    bool isVersion1() const { return golden_.version == 1; }
    bool isOtherMap() const {
        return files::lowerCase(golden_.inputs->scene.map.folder) != files::lowerCase(now_.view.scene.map.folder);
    }
    bool isMissing(const std::string& file) const {
        const assets::AssetName name(file);
        return std::ranges::binary_search(now_.record.missing, name.key()) ||
               std::ranges::binary_search(now_.record.missing, world::modelName(file).key());
    }
    bool changed(std::string_view name) const {
        return std::ranges::any_of(conditions_,
                                   [&](const ChangedCondition& each) { return each.condition.name == name; });
    }
    bool wasToggled(Layer layer) const {
        return golden_.inputs->scene.hidden.contains(layer) != now_.view.scene.hidden.contains(layer);
    }

    /// Whether a change of hour, weather, camera or range could make this layer's objects appear or vanish. If so,
    /// that is not reported as a change of its own.
    bool visibilityMayDiffer(Layer layer) const {
        const auto decidesIt = [&](const ChangedCondition& each) {
            return !isVersion1() && each.condition.blames == layer;
        };
        if (kSkyLayers.contains(layer))
            return cameraChanged_ || changed("time") || std::ranges::any_of(conditions_, decidesIt);
        return cameraChanged_ || changed("quality") || changed("focus");
    }

    std::vector<compare::Region> boxesOf(const report::RecordedAsset& asset) const {
        if (!asset.box) return {};
        if (asset.objects.empty() || isVersion1()) return {*asset.box};
        std::vector<compare::Region> boxes;
        boxes.reserve(asset.objects.size());
        for (const report::RecordedObject& object : asset.objects) boxes.push_back(object.box);
        return boxes;
    }

    std::vector<compare::Region> formerBoxes(LayerSet layers) const {
        std::vector<compare::Region> boxes;
        for (const report::RecordedAsset& asset : golden_.assets) {
            if (layers.contains(asset.layer)) std::ranges::copy(boxesOf(asset), std::back_inserter(boxes));
        }
        return boxes;
    }

    bool addLook() {
        const std::vector changes = report::differences(golden_.inputs->scene.look, now_.view.scene.look);
        if (changes.empty()) return false;
        candidates_.push_back({.precedence = Precedence::HiddenLayer,
                               .change = Change::Setting,
                               .sentence = "the look changed: " + wordsFor(changes),
                               .objects = inventory_.objectsIn(LayerSet{}.others())});
        return true;
    }

    /// The objects whose pixels a layer draws or changes.
    std::vector<ObjectId> objectsUnder(Layer layer) const {
        return inventory_.objectsIn(kEffectLayers.contains(layer) ? LayerSet{}.others() : LayerSet{layer});
    }

    bool addCamera() {
        const Camera &before = golden_.inputs->camera, &after = now_.view.camera;
        const auto add = [&](std::string sentence, Precedence precedence) {
            candidates_.push_back({.precedence = precedence,
                                   .change = Change::Camera,
                                   .sentence = std::move(sentence),
                                   .objects = inventory_.objectsIn(LayerSet{}.others())});
        };
        if (before.size != after.size) add(sizeChange(before.size, after.size), Precedence::Camera);
        if (isOtherMap()) {
            add(fmt::format("the map changed from {} to {}", golden_.inputs->scene.map.folder,
                            now_.view.scene.map.folder),
                Precedence::Camera);
        } else if (const CameraChange change = cameraChange(before, after); !change.sentence.empty()) {
            add(change.sentence, change.isSlight ? Precedence::SlightCamera : Precedence::Camera);
        }
        return cameraChanged_ = !candidates_.empty();
    }

    void addHiddenLayers() {
        for (std::size_t i = 0; i < kLayerNames.size(); ++i) {
            const auto layer = Layer(i);
            if (layer == Layer::Fog || !wasToggled(layer)) continue;
            const bool hidden = now_.view.scene.hidden.contains(layer);
            candidates_.push_back(
                {.precedence = kEffectLayers.contains(layer) ? Precedence::Condition : Precedence::HiddenLayer,
                 .change = Change::Setting,
                 .layer = layer,
                 .sentence = fmt::format("the {} layer is {} hidden", nameOf(layer), hidden ? "now" : "no longer"),
                 .objects = objectsUnder(layer),
                 .formerBoxes = formerBoxes({layer})});
        }
    }

    /// A tile that the WDT has dropped, or that the data lacks, takes with it all that was on it.
    void addLostTiles() {
        for (const report::RecordedAsset& ground : golden_.assets) {
            if (ground.layer != Layer::Terrain || !ground.tile) continue;
            const bool isListed = std::ranges::count(now_.listedTiles, *ground.tile) > 0;
            if (isListed && !isMissing(ground.name)) continue;

            const std::string wdt = world::wdtName(now_.view.scene.map).spelling();
            CandidateCause candidate{Precedence::Object, Change::Gone, Layer::Terrain,
                                     ground.name,        {},           titleOf(ground.name) + " is missing"};
            if (!isListed) {
                candidate.change = Change::File;
                candidate.asset = wdt;
                candidate.sentence =
                    fmt::format("{} no longer lists the tile {},{}", titleOf(wdt), ground.tile->x, ground.tile->y);
            }
            candidate.formerBoxes = takeAllOn(*ground.tile);
            candidates_.push_back(std::move(candidate));
        }
    }

    /// Removes everything on a tile from `before_`, and returns its boxes in the golden.
    std::vector<compare::Region> takeAllOn(TileKey tile) {
        std::vector<compare::Region> boxes;
        for (auto& [key, asset] : before_) {
            if (asset.tile == tile && asset.box) boxes.push_back(*std::exchange(asset.box, std::nullopt));
            const auto taken = std::erase_if(asset.objects, [&](const report::RecordedObject& object) {
                if (object.entity || world::tileOf(object.placement.position) != tile) return false;
                boxes.push_back(object.box);
                return true;
            });
            if (taken > 0 && asset.objects.empty()) asset.box.reset();
        }
        return boxes;
    }

    void addAssets() {
        for (const auto& [key, members] : inventory_.assets()) {
            const DrawnObject& first = inventory_.object(members.front());
            if (wasToggled(first.layer)) continue;
            const auto found = before_.find(key);
            const report::RecordedAsset nothing{first.layer, first.asset.name};
            const report::RecordedAsset& before = found == before_.end() ? nothing : found->second;

            const std::size_t earlier = candidates_.size();
            if (first.placement) {
                addPlacements(before, members);
            } else if (found == before_.end() && !visibilityMayDiffer(first.layer)) {
                addAsset(before, Change::New, "new", members);
            }
            if (found == before_.end()) continue;
            // A model is decoded with the animation that its entity asks for.
            const bool isEdited = std::ranges::count(std::span(candidates_).subspan(earlier), Change::Setting,
                                                     &CandidateCause::change) > 0;
            if (!isEdited && hasOtherContent(before, members)) addAsset(before, Change::File, "", members);
            if (before.pixels > 0) addTextures(before, members);
        }
        for (const auto& [key, before] : before_) {
            if (inventory_.assets().contains(key) || wasToggled(before.layer)) continue;
            if (isMissing(before.name)) {
                addAsset(before, Change::Gone, "missing", {});
            } else if (before.unlisted || !before.objects.empty()) {
                addPlacements(before, {});
            } else if (!visibilityMayDiffer(before.layer)) {
                addAsset(before, Change::Gone, "gone", {});
            }
        }
    }

    /// Whether an asset's content changed. Where objects of one name may come and go, each with its own content, that
    /// takes both a gained hash and a lost one.
    bool hasOtherContent(const report::RecordedAsset& before, const std::vector<ObjectId>& members) const {
        const auto hasUnmatched = [](const std::vector<report::Hashes>& these,
                                     const std::vector<report::Hashes>& those) {
            return std::ranges::any_of(these, [&](const report::Hashes& one) {
                return std::ranges::none_of(those, std::bind_front(&report::Hashes::matches, one));
            });
        };
        const std::vector present = hashesOf(inventory_, members, golden_.version);
        const bool gained = hasUnmatched(present, before.contents), lost = hasUnmatched(before.contents, present);
        return before.layer == Layer::Entities || visibilityMayDiffer(before.layer) ? gained && lost : gained || lost;
    }

    void addPlacements(const report::RecordedAsset& before, const std::vector<ObjectId>& members) {
        if (isVersion1() && visibilityMayDiffer(before.layer)) return;
        std::ranges::move(comparePlacements(before, members, golden_, now_), std::back_inserter(candidates_));
    }

    /// `state` is "new", "gone", "missing", or empty for an asset that changed.
    void addAsset(const report::RecordedAsset& before, Change change, std::string_view state,
                  const std::vector<ObjectId>& members) {
        const std::string title = titleOf(before.name);
        const bool partOfFile = !members.empty() && inventory_.object(members.front()).tile;
        const std::string sentence = !state.empty()
                                         ? fmt::format("{} {} {}", title, title.ends_with('s') ? "are" : "is", state)
                                     : partOfFile ? fmt::format("the {} of {} changed", nameOf(before.layer), title)
                                                  : title + " changed";
        candidates_.push_back(
            {Precedence::Asset, change, before.layer, before.name, {}, sentence, members, boxesOf(before)});
    }

    void addTextures(const report::RecordedAsset& before, const std::vector<ObjectId>& members) {
        std::set<std::size_t> shaping;
        for (const ObjectId id : members) {
            for (const AssetVersion& texture : filesUsedBy(inventory_.object(id))) {
                const auto known = golden_.textures.find(assets::AssetName(texture.name).key());
                const bool isNew = known == golden_.textures.end();
                // Version 2 blames a new texture on what brought it in: a file, an entity, the view or a liquid.
                if (isNew && (!isVersion1() || changed("time"))) continue;
                if (!isNew && known->second.matches(hashesOf(texture, golden_.version))) continue;
                const std::size_t index = textureCandidateFor(before, texture, isNew);
                candidates_[index].objects.push_back(id);
                if (const std::string& program = inventory_.object(id).program;
                    program == "objects" || program == "clutter")
                    shaping.insert(index);
            }
        }
        // A model's texture can cut out its shape, and so uncover what is behind.
        for (const std::size_t index : shaping)
            std::ranges::copy(boxesOf(before), std::back_inserter(candidates_[index].formerBoxes));
    }

    /// The index of a texture's candidate. There is one for each texture and layer, however many assets share it.
    std::size_t textureCandidateFor(const report::RecordedAsset& user, const AssetVersion& texture, bool isNew) {
        const auto [entry, added] = textureCandidates_.emplace(keyOf(user.layer, texture.name), candidates_.size());
        if (added) {
            const std::string title = titleOf(texture.name);
            const std::string sentence = isNew
                                             ? fmt::format("{} now uses {}", titleOf(user.name), title)
                                             : title + (texture.content == Fingerprint{} ? " is missing" : " changed");
            const bool isTexture = assets::AssetName(texture.name).key().ends_with(".blp");
            candidates_.push_back({Precedence::Asset,
                                   isTexture ? Change::Texture : Change::File,
                                   user.layer,
                                   texture.name,
                                   {},
                                   sentence});
        }
        return entry->second;
    }

    /// Adds a candidate for each layer that a changed shader file draws.
    void addShaders() {
        for (const ShaderFile& shader : now_.shaders) {
            const auto known = golden_.shaders.find(shader.name);
            if (known == golden_.shaders.end() || known->second == shader.code) continue;
            std::map<Layer, CandidateCause> byLayer;
            std::set<AssetKey> shaded;
            for (const ObjectId id : inventory_.objectsShadedBy(shader)) {
                const DrawnObject& object = inventory_.object(id);
                CandidateCause& candidate =
                    byLayer
                        .try_emplace(object.layer, CandidateCause{Precedence::Asset,
                                                                  Change::Renderer,
                                                                  object.layer,
                                                                  shader.name,
                                                                  {},
                                                                  fmt::format("the shader {} changed", shader.name)})
                        .first->second;
                candidate.objects.push_back(id);
                if (kEffectLayers.contains(object.layer)) candidate.objects = objectsUnder(object.layer);
                const auto before = before_.find(keyOf(object.layer, object.asset.name));
                if (before != before_.end() && shaded.insert(before->first).second)
                    std::ranges::copy(boxesOf(before->second), std::back_inserter(candidate.formerBoxes));
            }
            for (auto& [layer, candidate] : byLayer) candidates_.push_back(std::move(candidate));
        }
    }

    void addConditions() {
        const bool skyMayFollow = cameraChanged_ || changed("time") || changed("weather");
        for (const auto& [condition, sentence] : conditions_) {
            const bool isSetting =
                condition.change == Change::Time || condition.change == Change::Setting || condition.name == "weather";
            candidates_.push_back({.precedence = Precedence::Condition,
                                   .change = condition.change,
                                   .layer = condition.blames,
                                   .sentence = sentence,
                                   .objects = inventory_.objectsIn(condition.affects),
                                   .mayFollow = skyMayFollow && !isSetting});
            if (condition.change == Change::Sky && condition.blames)
                candidates_.back().formerBoxes = formerBoxes(condition.affects);
        }
    }

    const report::Record& golden_;
    const CurrentPicture& now_;
    const Inventory& inventory_;
    std::vector<ChangedCondition> conditions_;
    bool cameraChanged_ = false;
    std::map<AssetKey, report::RecordedAsset> before_;
    std::map<AssetKey, std::size_t> textureCandidates_;
    std::vector<CandidateCause> candidates_;
};

}  // namespace

std::vector<CandidateCause> findCandidates(const report::Record& golden, const CurrentPicture& now) {
    return CandidateFinder(golden, now).find();
}

std::string titleOf(const std::string& asset) {
    std::string title = asset.find('.') == std::string::npos ? "the " + asset : asset;
    std::ranges::replace(title, '\\', '/');
    return title;
}

std::string wordsFor(std::span<const report::Difference> differences) {
    constexpr std::size_t kMostListed = 3;
    std::string text;
    for (const auto& [path, before, after] : differences.first(std::min(differences.size(), kMostListed))) {
        text += fmt::format("{}{} from {:.80} to {:.80}", text.empty() ? "" : ", ", path, before, after);
    }
    return differences.size() > kMostListed ? fmt::format("{} and {} more", text, differences.size() - kMostListed)
                                            : text;
}

}  // namespace skyproof::run
