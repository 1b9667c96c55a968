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
    std::optional<Layer> blames;  ///< If none, each pixel's own layer is blamed.
    /// Describes the condition. Version 1 records store this text, so its wording must not change.
    std::string (*describe)(const RenderInputs&, const SkyFrame&);
    std::vector<std::string_view> members;  ///< Its members of the inputs and sky, as `report::Difference` paths.
};

struct ChangedCondition {
    const Condition& condition;
    std::string sentence;
};

/// The conditions that changed, each before those that it can affect. The golden's record must have inputs.
std::vector<ChangedCondition> changedConditions(const report::Record& golden, const CurrentPicture& now);

}  // namespace skyproof::run
