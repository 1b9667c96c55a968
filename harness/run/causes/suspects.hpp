// What differs between a golden's record and a capture, before looking at which pixels differ.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/record.hpp"
#include "run/causes/inventory.hpp"

namespace skyproof::run {

/// Where two suspects claim one pixel, the earlier kind has it.
enum class Precedence { Camera, HiddenLayer, Object, Asset, Condition, Unlocated };

/// A change, and the pixels that it could account for.
struct Suspect {
    Precedence precedence = Precedence::Object;
    report::Change change = report::Change::Unknown;
    std::optional<Layer> layer;  ///< None takes the layer of each pixel.
    std::string asset;
    std::optional<UniqueId> uniqueId;
    std::string sentence;
    std::vector<ObjectId> objects;             ///< Their pixels in the capture.
    std::vector<compare::Region> formerBoxes;  ///< Where it was in the golden.
};

/// Both records must have a view, and `now` is the inventory's.
std::vector<Suspect> findSuspects(const report::Record& golden, const report::Record& now, const Inventory& inventory);

/// An asset's name as a sentence has it: with forward slashes, or with "the" if it is no file.
std::string titleOf(const std::string& asset);

}  // namespace skyproof::run
