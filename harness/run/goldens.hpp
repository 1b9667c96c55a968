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

/// The path of a checkpoint's golden for a device class, or of the shared golden if the class is empty.
std::filesystem::path goldenFile(const std::filesystem::path& folder, const std::string& deviceClass,
                                 const std::string& name);
std::filesystem::path recordBeside(std::filesystem::path picture);

std::string hashOf(std::span<const std::byte> content);
std::string hashOf(const Image& image);
/// The hash of a file, or an empty string if it does not exist.
std::string hashOfFile(const std::filesystem::path& file);

/// One hash of a checkpoint's goldens and records, both the shared ones and the device class's.
Fingerprint hashOfGoldens(const std::filesystem::path& folder, const std::string& deviceClass, const std::string& name);

/// The subfolders that belong to a device class: `knownClass`, and any whose records say so. Other subfolders may be
/// another manifest's golden folder.
std::vector<std::string> deviceClassesIn(const std::filesystem::path& folder, const std::string& knownClass);

/// The pictures in the golden folder that the manifest does not use.
std::vector<report::Orphan> findOrphans(const manifest::Manifest& manifest, const std::string& deviceClass);

}  // namespace skyproof::run
