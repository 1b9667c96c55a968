// What a picture depends on besides its objects and its camera: the time, the light, the fog and so on.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "run/causes/candidates.hpp"
#include "run/causes/layers.hpp"

namespace skyproof::run {

struct Condition {
    std::string_view name;
    report::Change change;
    LayerSet affects;
    std::optional<Layer> blames;  ///< None blames the layer of each pixel.
    /// Version 1 records hold these words, so they cannot be changed.
    std::string (*describe)(const RenderInputs&, const SkyFrame&);
    std::vector<std::string_view> members;  ///< Of the inputs and the sky, as `report::Difference` names them.
};

struct ChangedCondition {
    const Condition& condition;
    std::string sentence;
};

/// One that can change others comes before them. The golden's record must have inputs.
std::vector<ChangedCondition> changedConditions(const report::Record& golden, const CurrentPicture& now);

}  // namespace skyproof::run
