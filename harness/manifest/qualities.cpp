#include "manifest/qualities.hpp"

#include <algorithm>

namespace skyproof::manifest {

std::vector<Checkpoint> forEachQuality(const Checkpoint& checkpoint, std::span<const NamedBudget> budgets) {
    std::vector<Checkpoint> variants;
    for (const NamedBudget& budget : budgets) {
        const Quality quality = budget.quality.value_or(checkpoint.scene.quality);
        auto variant = std::ranges::find(variants, quality, [](const Checkpoint& each) { return each.scene.quality; });
        if (variant == variants.end()) {
            variant = variants.insert(variant, checkpoint);
            variant->scene.quality = quality;
            if (quality != checkpoint.scene.quality) variant->name += '.' + budget.qualityName;
        }
        variant->budgets.push_back(budget.name);
    }
    for (Checkpoint& variant : variants) {
        std::erase_if(variant.limits,
                      [&](const Limit& limit) { return limit.budget && !variant.isTimedUnder({*limit.budget}); });
    }
    return variants;
}

}  // namespace skyproof::manifest
