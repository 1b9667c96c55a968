// Files for tests: scratch folders, the source tree, and real game files where there are any.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "formats/reader.hpp"

namespace skyproof::test {

/// A new, empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    /// Writes a file, making its folders, and returns its path. The name may use either slash.
    std::filesystem::path put(std::string_view name, std::span<const std::byte> content) const;
    std::filesystem::path put(std::string_view name, std::string_view text) const;

private:
    std::filesystem::path path_;
};

formats::Bytes bytesOf(const std::filesystem::path& file);
std::string textOf(const std::filesystem::path& file);
std::filesystem::path sourceFolder();
/// The folder that SKYPROOF_SAMPLES names, or an empty path.
std::filesystem::path samplesFolder();

}  // namespace skyproof::test

/// Skips a test that needs real game files when there are none.
#define SKYPROOF_NEEDS_SAMPLES() \
    if (skyproof::test::samplesFolder().empty()) GTEST_SKIP() << "SKYPROOF_SAMPLES is not set"
