#include "run/causes/suspects.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "assets/name.hpp"
#include "files/text.hpp"
#include "run/causes/conditions.hpp"
#include "run/causes/placements.hpp"

namespace skyproof::run {
namespace {

using report::Change;

/// Empty if it is the same, up to the rounding of another machine's arithmetic.
std::string cameraChange(const report::View& before, const report::View& after) {
    constexpr double kSlack = 1e-6;
    if (files::lowerCase(before.map) != files::lowerCase(after.map)) {
        return fmt::format("the map changed from {} to {}", before.map, after.map);
    }
    std::string text;
    const auto add = [&](double amount, std::string_view what, std::string_view unit) {
        if (std::abs(amount) <= kSlack) return;
        text += fmt::format("{}{} {:.3g} {}", text.empty() ? "the camera " : ", ", what, amount, unit);
    };
    add(glm::length(after.position - before.position), "moved", "yards");
    add(std::remainder((after.pose.yaw - before.pose.yaw).value, 360), "changed yaw by", "degrees");
    add((after.pose.pitch - before.pose.pitch).value, "changed pitch by", "degrees");
    add((after.pose.fov - before.pose.fov).value, "changed its field of view by", "degrees");
    return text;
}

class SuspectFinder {
public:
    SuspectFinder(const report::Record& golden, const report::Record& now, const Inventory& inventory)
        : golden_(golden), now_(now), inventory_(inventory) {
        for (const report::RecordedAsset& asset : golden.assets) before_[keyOf(asset.layer, asset.name)] = &asset;
    }

    std::vector<Suspect> find() && {
        if (std::string sentence = cameraChange(*golden_.view, *now_.view); !sentence.empty()) {
            return {{.precedence = Precedence::Camera,
                     .change = Change::Camera,
                     .sentence = std::move(sentence),
                     .objects = inventory_.objectsIn(LayerSet{}.others())}};
        }
        addHiddenLayers();
        addAssets();
        addConditions();
        return std::move(suspects_);
    }

private:
    /// A condition that the golden does not know of has not changed.
    bool changed(const std::string& condition) const {
        const auto before = golden_.conditions.find(condition);
        return before != golden_.conditions.end() && before->second != now_.conditions.at(condition);
    }

    /// Things come and go with the hour, and with how far one sees. That is then no news of its own.
    bool comesAndGoes(Layer layer) const {
        return kSkyLayers.contains(layer) ? changed("time") : changed("quality") || changed("focus");
    }

    std::vector<compare::Region> formerBoxes(LayerSet layers) const {
        std::vector<compare::Region> boxes;
        for (const report::RecordedAsset& asset : golden_.assets) {
            if (asset.box && layers.contains(asset.layer)) boxes.push_back(*asset.box);
        }
        return boxes;
    }

    void addHiddenLayers() {
        for (std::size_t i = 0; i < kLayerNames.size(); ++i) {
            const auto layer = Layer(i);
            const bool hidden = std::ranges::count(now_.hidden, layer) > 0;
            if (layer == Layer::Fog || hidden == (std::ranges::count(golden_.hidden, layer) > 0)) continue;
            suspects_.push_back(
                {.precedence = Precedence::HiddenLayer,
                 .change = Change::Setting,
                 .layer = layer,
                 .sentence = fmt::format("the {} layer is {} hidden", nameOf(layer), hidden ? "now" : "no longer"),
                 .objects = inventory_.objectsIn({layer}),
                 .formerBoxes = formerBoxes({layer})});
        }
    }

    void addConditions() {
        for (const Condition& condition : conditions()) {
            const std::string name(condition.name);
            if (!changed(name)) continue;
            suspects_.push_back({.precedence = Precedence::Condition,
                                 .change = condition.change,
                                 .layer = condition.blames,
                                 .sentence = fmt::format("the {} changed from {} to {}", name,
                                                         golden_.conditions.at(name), now_.conditions.at(name)),
                                 .objects = inventory_.objectsIn(condition.affects)});
            if (condition.change == Change::Sky) suspects_.back().formerBoxes = formerBoxes(condition.affects);
        }
    }

    void addAssets() {
        for (const report::RecordedAsset& asset : now_.assets) {
            const AssetKey key = keyOf(asset.layer, asset.name);
            const auto& members = inventory_.assets().at(key);
            const auto found = before_.find(key);
            const report::RecordedAsset nothing{asset.layer, asset.name};
            const report::RecordedAsset& before = found == before_.end() ? nothing : *found->second;

            if (inventory_.object(members.front()).placement) {
                addPlacements(before, members);
            } else if (found == before_.end() && !comesAndGoes(asset.layer)) {
                addAsset(before, Change::New, "new", members);
            }
            if (found == before_.end()) continue;
            if (before.content != asset.content) addAsset(before, Change::File, "", members);
            if (before.pixels > 0) addTextures(before, members);
        }
        for (const auto& [key, before] : before_) {
            if (inventory_.assets().contains(key) || comesAndGoes(before->layer)) continue;
            if (before->unlisted || !before->objects.empty()) {
                addPlacements(*before, {});
            } else {
                addAsset(*before, Change::Gone, "gone", {});
            }
        }
    }

    void addPlacements(const report::RecordedAsset& before, const std::vector<ObjectId>& members) {
        if (comesAndGoes(before.layer)) return;
        std::ranges::move(comparePlacements(before, golden_.listedFromPixels, members, inventory_),
                          std::back_inserter(suspects_));
    }

    /// `state` is "new", "gone", or empty for an asset that changed.
    void addAsset(const report::RecordedAsset& before, Change change, std::string_view state,
                  const std::vector<ObjectId>& members) {
        const std::string title = titleOf(before.name);
        const bool partOfFile = !members.empty() && inventory_.object(members.front()).tile;
        const std::string sentence = !state.empty()
                                         ? fmt::format("{} {} {}", title, title.ends_with('s') ? "are" : "is", state)
                                     : partOfFile ? fmt::format("the {} of {} changed", nameOf(before.layer), title)
                                                  : title + " changed";
        suspects_.push_back({Precedence::Asset, change, before.layer, before.name, {}, sentence, members});
        if (before.box) suspects_.back().formerBoxes = {*before.box};
    }

    void addTextures(const report::RecordedAsset& before, const std::vector<ObjectId>& members) {
        for (const ObjectId id : members) {
            for (const AssetVersion& texture : inventory_.object(id).textures) {
                const auto known = golden_.textures.find(assets::AssetName(texture.name).key());
                const bool isNew = known == golden_.textures.end();
                // An animated texture is another file at another time.
                if (isNew ? changed("time") : known->second == texture.content) continue;
                Suspect& suspect = suspectFor(before, texture, isNew);
                suspect.objects.push_back(id);
                // A model's texture can cut out its shape, and so uncover what is behind.
                const bool shapes = before.box && inventory_.object(id).placement && id == members.front();
                if (shapes) suspect.formerBoxes.push_back(*before.box);
            }
        }
    }

    /// One for each texture in a layer, however many assets share it.
    Suspect& suspectFor(const report::RecordedAsset& user, const AssetVersion& texture, bool isNew) {
        const auto [entry, added] = textureSuspects_.emplace(keyOf(user.layer, texture.name), suspects_.size());
        if (added) {
            const std::string title = titleOf(texture.name);
            const std::string sentence = isNew
                                             ? fmt::format("{} now uses {}", titleOf(user.name), title)
                                             : title + (texture.content == Fingerprint{} ? " is missing" : " changed");
            suspects_.push_back({Precedence::Asset, Change::Texture, user.layer, texture.name, {}, sentence});
        }
        return suspects_[entry->second];
    }

    const report::Record &golden_, &now_;
    const Inventory& inventory_;
    std::map<AssetKey, const report::RecordedAsset*> before_;
    std::map<AssetKey, std::size_t> textureSuspects_;
    std::vector<Suspect> suspects_;
};

}  // namespace

std::vector<Suspect> findSuspects(const report::Record& golden, const report::Record& now, const Inventory& inventory) {
    return SuspectFinder(golden, now, inventory).find();
}

std::string titleOf(const std::string& asset) {
    std::string title = asset.find('.') == std::string::npos ? "the " + asset : asset;
    std::ranges::replace(title, '\\', '/');
    return title;
}

}  // namespace skyproof::run
