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
    std::span<const TileKey> listedTiles;  ///< By the map's WDT.
};

/// Where two candidates claim one pixel, the earlier kind has it.
enum class Precedence { HiddenLayer, Object, Camera, Asset, Condition, Unlocated, SlightCamera };

/// A change, and the pixels that it could account for.
struct CandidateCause {
    Precedence precedence = Precedence::Object;
    report::Change change = report::Change::Unknown;
    std::optional<Layer> layer;  ///< None takes the layer of each pixel.
    std::string asset;
    std::optional<UniqueId> uniqueId;
    std::string sentence;
    std::vector<ObjectId> objects;             ///< Their pixels in the capture.
    std::vector<compare::Region> formerBoxes;  ///< Where it was in the golden.
    /// It may follow from another candidate, as the light does from the hour. It is then no news unless it wins pixels.
    bool mayFollow = false;
};

/// The golden's record must have inputs.
std::vector<CandidateCause> findCandidates(const report::Record& golden, const CurrentPicture& now);

/// An asset's name as a sentence has it: with forward slashes, or with "the" if it is no file.
std::string titleOf(const std::string& asset);
/// Such as "animation from 0 to 4, and textures.11 from ...".
std::string wordsFor(std::span<const report::Difference> differences);

}  // namespace skyproof::run
