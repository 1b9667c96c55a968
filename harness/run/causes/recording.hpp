// Makes the record that is kept beside a picture.
#pragma once

#include <span>

#include "report/record.hpp"
#include "run/causes/inventory.hpp"
#include "run/view.hpp"

namespace skyproof::run {

/// Of a placement to the hundredth of a yard.
Fingerprint hashOfPlace(const Placement& placement);
/// What a record keeps of an object that no pixel shows.
std::uint32_t shortHashOfPlace(const Placement& placement);

/// The hashes of some objects of one asset, or of a texture, as a record of that version has them.
std::vector<report::Hashes> hashesOf(const Inventory& inventory, const std::vector<ObjectId>& members, int version);
report::Hashes hashesOf(const AssetVersion& texture, int version);

/// What a record says of the picture's inputs, but for the missing files.
report::Record recordOf(const Inventory& inventory, const RenderInputs& view, std::span<const ShaderFile> shaders);
report::ViewSummary summaryOf(const RenderInputs& view);

}  // namespace skyproof::run
