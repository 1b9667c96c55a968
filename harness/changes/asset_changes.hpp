#pragma once

#include "changes/map_revision.hpp"
#include "survey/asset_graph.hpp"

namespace skyproof::changes {

/// The models, buildings, textures and other assets that both sides of a map use, and whose decoded content differs.
/// Each is one change, however often it is used.
std::vector<Change> assetChanges(const MapRevisions& maps, const BeforeAndAfter<survey::AssetGraph>& graphs,
                                 const Revisions& revisions);

/// Whether any file that an asset was made from, or lacked, differs between the sides.
bool anyFileDiffers(const std::vector<assets::AssetName>& files, const std::vector<Problem>& problems,
                    const Revisions& revisions);

}  // namespace skyproof::changes
