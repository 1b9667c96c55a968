// Hashes of what is decoded from files. Saving a file again in another layout leaves them as they were.
#pragma once

#include <vector>

#include "world/building.hpp"
#include "world/model.hpp"
#include "world/terrain_mesh.hpp"

namespace skyproof::world {

Fingerprint fingerprintOf(const Model& model);
Fingerprint fingerprintOf(const Building& building);
/// The ground alone, so that moving a tree in an ADT does not look like a change to the terrain.
Fingerprint fingerprintOf(const TerrainMesh& mesh);
/// A hash for each of a tile's chunks.
std::vector<Fingerprint> chunkFingerprints(const TerrainMesh& mesh);

}  // namespace skyproof::world
