// A folder of goldens: NAME.png and NAME.json, with a subfolder for each device class that has its own.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <skyproof/image.hpp>

#include "report/report.hpp"

namespace skyproof::run {

/// With an empty class, the shared one.
std::filesystem::path goldenFile(const std::filesystem::path& folder, const std::string& deviceClass,
                                 const std::string& name);
std::filesystem::path recordBeside(std::filesystem::path picture);

std::string hashOf(std::span<const std::byte> content);
std::string hashOf(const Image& image);
/// Empty if there is no such file.
std::string hashOfFile(const std::filesystem::path& file);

/// Of the pictures and the records that a checkpoint has for a device class, its own and the shared ones.
Fingerprint hashOfGoldens(const std::filesystem::path& folder, const std::string& deviceClass, const std::string& name);

/// The subfolders that belong to a device class: the one named, and any whose records say so. Others may be another
/// manifest's golden folder.
std::vector<std::string> deviceClassesIn(const std::filesystem::path& folder, const std::string& knownClass);

/// The pictures in the manifest's golden folder that it has no use for.
std::vector<report::Orphan> findOrphans(const manifest::Manifest& manifest, const std::string& deviceClass);

}  // namespace skyproof::run
