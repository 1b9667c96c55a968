#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include <skyproof/capture.hpp>

#include "assets/fingerprint.hpp"

namespace skyproof::frame {

/// Assigns ids to the objects that a frame draws. Id 0 is the background.
class ObjectTable {
public:
    /// Describing an object costs allocations, so only a table that is `recording` does it.
    explicit ObjectTable(bool recording) : recording_(recording) { add(Layer::Dome, "background"); }

    /// Assigns the next id. `describe()` returns a DrawnObject, and is called only when recording.
    template <typename Describe>
    ObjectId add(const Describe& describe) {
        if (recording_) objects_.push_back(describe());
        return ObjectId{count_++};
    }

    /// Adds what one view sees of an object that is culled in parts. Every view gets the same id for the same `whole`,
    /// and its description covers what any of them has in sight.
    template <typename Describe>
    ObjectId addPartOf(const void* whole, const Describe& describe) {
        const auto [found, isNew] = wholes_.try_emplace(whole, ObjectId{count_});
        if (isNew) return add(describe);
        if (recording_) {
            std::optional<Fingerprint>& inSight = objects_[std::size_t(found->second)].inSight;
            inSight = assets::combine(inSight.value_or(Fingerprint{}), describe().inSight.value_or(Fingerprint{}));
        }
        return found->second;
    }

    /// Adds an object that has no file, such as a part of the sky.
    ObjectId add(Layer layer, std::string_view name) {
        return add([&] {
            return DrawnObject{.layer = layer, .asset = {std::string(name)}, .program = std::string(nameOf(layer))};
        });
    }

    std::vector<DrawnObject> take() { return std::move(objects_); }

private:
    bool recording_;
    std::uint32_t count_ = 0;
    std::vector<DrawnObject> objects_;
    std::map<const void*, ObjectId> wholes_;
};

}  // namespace skyproof::frame
