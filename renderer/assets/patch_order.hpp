#pragma once

#include <filesystem>
#include <vector>

namespace skyproof::assets {

/// The archives that a 3.3.5a client would load from a Data folder, highest priority first. Some may be folders that
/// have an archive's name. Given the folder above Data, it looks in Data. Empty for any other folder.
std::vector<std::filesystem::path> archivesInPatchOrder(const std::filesystem::path& folder);

}  // namespace skyproof::assets
