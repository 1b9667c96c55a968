// Folders that are made once and shared between runs.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace skyproof::demo {

/// A hash of the generator's source, which the build computes.
extern const char* const kSourceHash;

/// The folders that may hold the cache, in order of preference.
std::vector<std::filesystem::path> cacheRoots();

/// The folder `name` in the first root that has it, or else in the first that can be written, where `fill` makes it.
/// It appears whole or not at all, and of several processes that ask at once only one does the work. A folder that has
/// since lost files, as to a cleaner of temporary folders, is made again.
std::filesystem::path cachedFolder(std::span<const std::filesystem::path> roots, const std::string& name,
                                   const std::function<void(const std::filesystem::path&)>& fill);

}  // namespace skyproof::demo
