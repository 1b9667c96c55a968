// Makes the record that is kept beside a picture.
#pragma once

#include <span>

#include "report/record.hpp"
#include "run/causes/inventory.hpp"
#include "run/view.hpp"

namespace skyproof::run {

/// The hash of a placement, rounded to a hundredth of a yard.
Fingerprint hashOfPlace(const Placement& placement);
/// A short hash of a placement, which is all that a record keeps of an object that no pixel shows.
std::uint32_t shortHashOfPlace(const Placement& placement);

/// The hashes of some objects of one asset, or of a texture, as a record of that version has them.
std::vector<report::Hashes> hashesOf(const Inventory& inventory, const std::vector<ObjectId>& members, int version);
report::Hashes hashesOf(const AssetVersion& texture, int version);

/// Builds the record of a picture's inputs, except for its list of missing files.
report::Record recordOf(const Inventory& inventory, const RenderInputs& view, std::span<const ShaderFile> shaders);
report::ViewSummary summaryOf(const RenderInputs& view);

/// An object's textures, and then its other sources. A record keeps both in its `textures`.
std::vector<AssetVersion> filesUsedBy(const DrawnObject& object);

}  // namespace skyproof::run
