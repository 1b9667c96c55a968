// The demo world: a small world of our own, generated as ordinary 3.3.5a files. Its bytes are the same on every
// machine.
#pragma once

#include <filesystem>

namespace skyproof::demo {

struct Options {
    static constexpr int kMostTiles = 64;

    /// Tiles along each side of map 0, from 1 to kMostTiles. The land at a place does not depend on it.
    int tiles = 8;
};

/// Writes the world's files into a folder, which it makes if need be, replacing files of the same names.
/// Throws InputError for wrong options, and MachineError when it cannot write.
void writeWorld(const std::filesystem::path& folder, const Options& options = {});

/// The folder that holds the default world, which the first call on a machine makes. Processes may race to call it.
std::filesystem::path cachedWorld();

}  // namespace skyproof::demo
