#include "run/causes/placements.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "run/causes/motion.hpp"
#include "run/causes/recording.hpp"
#include "run/causes/viewpoint.hpp"

namespace skyproof::run {
namespace {

using report::Change;
using report::RecordedObject;

/// Each is a little over what a record's rounding can add.
constexpr Precision kPrecision{{0.0015}, {0.003}, 0.00002}, kPrecisionOfVersion1{{0.02}, {0.25}, 0.0015};

/// Two placements farther apart than this, with no id in common, are a removal and an addition, not a move.
constexpr Yards kFurthestMove{40};

/// Adds an object to a tally, or with a `sign` of -1 takes it out.
void tally(report::Unlisted& unlisted, const Placement& placement, int sign = 1) {
    unlisted.count += sign;
    unlisted.places =
        Fingerprint{std::uint64_t(unlisted.places) + std::uint64_t(sign) * std::uint64_t(hashOfPlace(placement))};
}

class PlacementMatcher {
public:
    PlacementMatcher(const report::RecordedAsset& before, const std::vector<ObjectId>& members,
                     const report::Record& golden, const CurrentPicture& now)
        : before_(before),
          golden_(golden),
          now_(now),
          inventory_(now.inventory),
          least_(golden.version == 1 ? kPrecisionOfVersion1 : kPrecision),
          former_(before.objects),
          hidden_(before.hidden.begin(), before.hidden.end()) {
        std::ranges::copy_if(members, std::back_inserter(present_),
                             [&](ObjectId id) { return inventory_.object(id).placement.has_value(); });
    }

    std::vector<CandidateCause> match() && {
        const auto byId = [](const Motion& /*motion*/, bool sameId) { return sameId; };
        const auto byNearness = [](const Motion& motion, bool sameId) {
            return sameId || motion.distance <= kFurthestMove;
        };
        pairUp([](const Motion& motion, bool /*sameId*/) { return !motion.any(); }, least_.move);
        setAsideHidden();
        pairUp([](const Motion& /*motion*/, bool /*sameId*/) { return true; }, least_.move);
        if (golden_.version == 1) {
            if (!setAsideUnlisted() && idsKept_ >= idsChanged_) pairUp(byId);
            if (!setAsideUnlisted()) setAsideSmall();
        } else {
            if (idsKept_ >= idsChanged_) pairUp(byId);
            setAsideWhatTheViewExplains();
        }
        pairUp(byNearness);

        for (const RecordedObject& object : former_) add(Change::Gone, object.id, "is gone").formerBoxes = {object.box};
        for (const ObjectId id : present_) {
            add(Change::New, inventory_.object(id).uniqueId,
                hidden_.empty() ? "is new" : "is new, or has moved into sight")
                .objects = {id};
        }
        return std::move(candidates_);
    }

private:
    std::optional<Entity> entityOf(ObjectId id) const {
        const std::optional index = inventory_.object(id).entity;
        return index ? std::optional(now_.view.scene.entities.at(*index)) : std::nullopt;
    }

    const Placement& placementOf(ObjectId id) const { return *inventory_.object(id).placement; }

    CandidateCause& add(Change change, std::optional<UniqueId> id, std::string_view what) {
        const std::string number = id ? fmt::format(" #{}", std::uint32_t(*id)) : "";
        return candidates_.emplace_back(CandidateCause{Precedence::Object, change, before_.layer, before_.name, id,
                                                       fmt::format("{}{} {}", titleOf(before_.name), number, what)});
    }

    /// Pairs each former object with the nearest present one that `fits`, and takes both out.
    void pairUp(bool (*fits)(const Motion&, bool sameId), Yards within = {HUGE_VAL}) {
        std::erase_if(former_, [&](const RecordedObject& former) {
            auto best = present_.end();
            Motion least;
            for (auto candidate = present_.begin(); candidate != present_.end(); ++candidate) {
                if (glm::length(former.placement.position - placementOf(*candidate).position) > within.value) continue;
                const Motion motion = motionBetween(former.placement, placementOf(*candidate), least_);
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
        const auto blame = [&](Change change, const std::string& what) {
            CandidateCause& candidate = add(change, id, what);
            candidate.objects = {present};
            candidate.formerBoxes = {former.box};
        };
        if (motion.any())
            blame(motion.moved() ? Change::Moved : motion.turned() ? Change::Turned : Change::Scaled, wordsFor(motion));

        if (!former.entity || !entityOf(present)) return;
        std::vector edits = report::differences(*former.entity, *entityOf(present));
        // Position, yaw and scale were reported with the placement. The others decide only whether it is there.
        std::erase_if(edits, [](const report::Difference& edit) {
            return edit.isIn("position") || edit.isIn("yaw") || edit.isIn("scale") || edit.isIn("model") ||
                   edit.isIn("activeHours");
        });
        if (!edits.empty()) blame(Change::Setting, "changed " + run::wordsFor(edits));
    }

    /// Sets aside the objects that the golden had in the same place, though none of its pixels showed them.
    void setAsideHidden() {
        std::erase_if(present_,
                      [&](ObjectId id) { return !hidden_.extract(shortHashOfPlace(placementOf(id))).empty(); });
    }

    void setAsideWhatTheViewExplains() {
        std::erase_if(former_, [&](const RecordedObject& object) {
            return !wouldBeDrawn(object, before_.layer, before_.size.value_or(Yards{}), golden_, now_.record);
        });
        const bool isOneView = haveOneView(*golden_.inputs, now_.view);
        std::erase_if(present_, [&](ObjectId id) {
            const DrawnObject& object = inventory_.object(id);
            const auto& [pixels, box] = inventory_.coverage(id);
            if (pixels == 0) return !isOneView;
            return !wouldBeDrawn({object.uniqueId, *object.placement, box, entityOf(id)}, object.layer, object.size,
                                 now_.record, golden_);
        });
    }

    /// Version 1's tally proves the unlisted objects unchanged if they are all that is left, or all but one.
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

    /// Where the tally proves nothing, an object too small to have been listed may or may not be new.
    void setAsideSmall() {
        const auto small = std::ranges::stable_partition(
            present_, [&](ObjectId id) { return inventory_.coverage(id).pixels >= golden_.listedFromPixels; });
        const bool fewer = std::ssize(present_) < before_.unlisted->count;
        CandidateCause& candidate =
            add(fewer ? Change::Gone : Change::Moved, {},
                fewer ? "has lost a small or distant copy" : "has a small or distant copy out of place");
        candidate.precedence = Precedence::Unlocated;
        candidate.objects.assign(small.begin(), small.end());
        if (before_.box) candidate.formerBoxes = {*before_.box};
        present_.erase(small.begin(), small.end());
    }

    const report::RecordedAsset& before_;
    const report::Record& golden_;
    const CurrentPicture& now_;
    const Inventory& inventory_;
    Precision least_;
    std::vector<RecordedObject> former_;  ///< Objects not yet matched, as are `present_` and `hidden_`.
    std::vector<ObjectId> present_;
    std::multiset<std::uint32_t> hidden_;
    int idsKept_ = 0, idsChanged_ = 0;
    bool unlistedSetAside_ = false;
    std::vector<CandidateCause> candidates_;
};

}  // namespace

std::vector<CandidateCause> comparePlacements(const report::RecordedAsset& before, const std::vector<ObjectId>& members,
                                              const report::Record& golden, const CurrentPicture& now) {
    return PlacementMatcher(before, members, golden, now).match();
}

}  // namespace skyproof::run
