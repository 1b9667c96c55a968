#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>

#include "assets/source.hpp"

namespace skyproof::assets {

/// A folder's entries by their names in lower case. Names that differ only in case are sorted by spelling.
using Listing = std::multimap<std::string, std::filesystem::path, std::less<>>;

/// Throws DataError if the folder cannot be read.
Listing listFolder(const std::filesystem::path& folder);

/// Loose files. Each part of a name is matched against a folder's listing and never handed to the system, so no name
/// leads out of the root. A folder is listed once, when a name first passes through it.
class Folder final : public Source {
public:
    explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

    Presence find(const AssetName& name, File* file) const override;
    void list(const AssetName& folder, std::set<AssetName>& names) const override;
    void dropCaches() const override;

private:
    /// Points into a listing, and keeps that alive. Copying a path would cost more than all the rest of a lookup.
    using PathPtr = std::shared_ptr<const std::filesystem::path>;

    std::shared_ptr<const Listing> listing(const std::filesystem::path& folder) const;
    std::vector<PathPtr> matches(std::string_view key) const;

    std::filesystem::path root_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, std::shared_ptr<const Listing>> listings_;
};

}  // namespace skyproof::assets
