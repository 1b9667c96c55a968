#include "run/causes/placements.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "run/causes/recording.hpp"

namespace skyproof::run {
namespace {

using report::Change;
using report::RecordedObject;

// Each is a little over what a record's rounding can add.
constexpr Yards kLeastMove{0.02};
constexpr Degrees kLeastTurn{0.25};
constexpr double kLeastScaling = 0.0015;
/// Further apart than this and with no id to go by, one is gone and the other is new.
constexpr Yards kFurthestMove{40};

struct Motion {
    Yards distance;
    Degrees angle;
    double scaleBefore = 1, scaleAfter = 1;

    bool moved() const { return distance > kLeastMove; }
    bool turned() const { return angle > kLeastTurn; }
    bool scaled() const { return std::abs(scaleAfter - scaleBefore) > kLeastScaling; }
    bool any() const { return moved() || turned() || scaled(); }
};

Motion motionBetween(const Placement& before, const Placement& after) {
    const double cosine = std::abs(glm::dot(glm::normalize(before.rotation), glm::normalize(after.rotation)));
    return {{glm::length(after.position - before.position)},
            degreesFromRadians(2 * std::acos(std::min(cosine, 1.0))),
            before.scale,
            after.scale};
}

std::string wordsFor(const Motion& motion) {
    std::string text;
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : " and ") + part; };
    if (motion.moved())
        add(fmt::format("moved {:.{}f} yards", motion.distance.value, motion.distance < Yards{1} ? 2 : 1));
    if (motion.turned())
        add(fmt::format("turned {:.{}f} degrees", motion.angle.value, motion.angle < Degrees{5} ? 1 : 0));
    if (motion.scaled()) add(fmt::format("was scaled from {:.3g} to {:.3g}", motion.scaleBefore, motion.scaleAfter));
    return text;
}

class PlacementMatcher {
public:
    PlacementMatcher(const report::RecordedAsset& before, const std::vector<ObjectId>& members,
                     const Inventory& inventory)
        : before_(before), inventory_(inventory), former_(before.objects) {
        std::ranges::copy_if(members, std::back_inserter(present_),
                             [&](ObjectId id) { return inventory.object(id).placement.has_value(); });
    }

    std::vector<Suspect> match(int listedFromPixels) && {
        pairUp([](const Motion& motion, bool /*sameId*/) { return !motion.any(); });
        pairUp([](const Motion& motion, bool /*sameId*/) { return !motion.moved(); });
        if (!setAsideUnlisted() && idsKept_ >= idsChanged_) {
            pairUp([](const Motion& /*motion*/, bool sameId) { return sameId; });
        }
        if (!setAsideUnlisted()) setAsideSmall(listedFromPixels);
        pairUp([](const Motion& motion, bool sameId) { return sameId || motion.distance <= kFurthestMove; });

        for (const RecordedObject& object : former_) add(Change::Gone, object.id, "is gone").formerBoxes = {object.box};
        for (const ObjectId id : present_) add(Change::New, inventory_.object(id).uniqueId, "is new").objects = {id};
        return std::move(suspects_);
    }

private:
    const Placement& placementOf(ObjectId id) const { return *inventory_.object(id).placement; }

    Suspect& add(Change change, std::optional<UniqueId> id, std::string_view what) {
        const std::string number = id ? fmt::format(" #{}", std::uint32_t(*id)) : "";
        return suspects_.emplace_back(Suspect{Precedence::Object, change, before_.layer, before_.name, id,
                                              fmt::format("{}{} {}", titleOf(before_.name), number, what)});
    }

    /// Pairs each former object with the nearest present one that `fits`, and takes both out.
    void pairUp(bool (*fits)(const Motion&, bool sameId)) {
        std::erase_if(former_, [&](const RecordedObject& former) {
            auto best = present_.end();
            Motion least;
            for (auto candidate = present_.begin(); candidate != present_.end(); ++candidate) {
                const Motion motion = motionBetween(former.placement, placementOf(*candidate));
                if (!fits(motion, former.id && former.id == inventory_.object(*candidate).uniqueId)) continue;
                if (best == present_.end() || motion.distance < least.distance)
                    std::tie(best, least) = std::pair{candidate, motion};
            }
            if (best == present_.end()) return false;
            notePair(former, *best, least);
            present_.erase(best);
            return true;
        });
    }

    void notePair(const RecordedObject& former, ObjectId present, const Motion& motion) {
        const auto id = inventory_.object(present).uniqueId;
        ++(id == former.id ? idsKept_ : idsChanged_);
        if (!motion.any()) return;
        const Change change = motion.moved() ? Change::Moved : motion.turned() ? Change::Turned : Change::Scaled;
        Suspect& suspect = add(change, id, wordsFor(motion));
        suspect.objects = {present};
        suspect.formerBoxes = {former.box};
    }

    /// The record's tally proves the unlisted objects unchanged if they are all that is left, or all but one.
    bool setAsideUnlisted() {
        if (unlistedSetAside_) return true;
        const report::Unlisted expected = before_.unlisted.value_or(report::Unlisted{});
        report::Unlisted left;
        for (const ObjectId id : present_) tally(left, placementOf(id));
        const auto extra = std::ranges::find_if(present_, [&](ObjectId id) {
            report::Unlisted without = left;
            tally(without, placementOf(id), -1);
            return without == expected;
        });
        unlistedSetAside_ = expected.count == 0 || left == expected || extra != present_.end();
        if (left == expected) {
            present_.clear();
        } else if (extra != present_.end()) {
            present_ = {*extra};
        }
        return unlistedSetAside_;
    }

    /// Without that proof, an object that is too small to have been listed may or may not be new.
    void setAsideSmall(int listedFromPixels) {
        const auto small = std::ranges::stable_partition(
            present_, [&](ObjectId id) { return inventory_.coverage(id).pixels >= listedFromPixels; });
        const bool fewer = std::ssize(present_) < before_.unlisted->count;
        Suspect& suspect = add(fewer ? Change::Gone : Change::Moved, {},
                               fewer ? "has lost a small or distant copy" : "has a small or distant copy out of place");
        suspect.precedence = Precedence::Unlocated;
        suspect.objects.assign(small.begin(), small.end());
        if (before_.box) suspect.formerBoxes = {*before_.box};
        present_.erase(small.begin(), small.end());
    }

    const report::RecordedAsset& before_;
    const Inventory& inventory_;
    std::vector<RecordedObject> former_;  ///< These two are what is not yet accounted for.
    std::vector<ObjectId> present_;
    int idsKept_ = 0, idsChanged_ = 0;
    bool unlistedSetAside_ = false;
    std::vector<Suspect> suspects_;
};

}  // namespace

std::vector<Suspect> comparePlacements(const report::RecordedAsset& before, int listedFromPixels,
                                       const std::vector<ObjectId>& members, const Inventory& inventory) {
    return PlacementMatcher(before, members, inventory).match(listedFromPixels);
}

}  // namespace skyproof::run
