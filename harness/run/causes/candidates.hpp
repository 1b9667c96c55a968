// What differs between a golden's record and a capture, before looking at which pixels differ.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/record.hpp"
#include "run/causes/inventory.hpp"
#include "run/view.hpp"

namespace skyproof::run {

/// All that is known of the picture that was just drawn.
struct CurrentPicture {
    const RenderInputs& view;
    const Inventory& inventory;
    const report::Record& record;
    std::span<const ShaderFile> shaders;
    std::span<const TileKey> listedTiles;  ///< The tiles that the map's WDT lists.
};

/// Where two candidates claim one pixel, the one whose precedence is listed first gets it.
enum class Precedence { HiddenLayer, Object, Camera, Asset, Condition, Unlocated, SlightCamera };

/// A change, and the pixels that it could account for.
struct CandidateCause {
    Precedence precedence = Precedence::Object;
    report::Change change = report::Change::Unknown;
    std::optional<Layer> layer;  ///< If none, each pixel's own layer is blamed.
    std::string asset;
    std::optional<UniqueId> uniqueId;
    std::string sentence;
    std::vector<ObjectId> objects;             ///< The objects whose pixels it may claim.
    std::vector<compare::Region> formerBoxes;  ///< Where those objects were in the golden.
    /// The change may follow from another, as the light does from the hour. It is then listed only if it claims pixels.
    bool mayFollow = false;
};

/// Lists every difference that could have changed pixels. The golden's record must have inputs.
std::vector<CandidateCause> findCandidates(const report::Record& golden, const CurrentPicture& now);

/// An asset's name for use in a sentence: with forward slashes, or after "the" if it is not a file.
std::string titleOf(const std::string& asset);
/// Describes differences, as in "animation from 0 to 4, textures.11 from ...".
std::string wordsFor(std::span<const report::Difference> differences);

}  // namespace skyproof::run
