#pragma once

#include <filesystem>

#include "assets/archive_tables.hpp"
#include "assets/source.hpp"

namespace skyproof::assets {

/// One MPQ archive. Each read goes through a file handle of its own, so threads never wait for one another.
class Archive final : public Source {
public:
    /// Throws DataError if the file is not a whole archive.
    explicit Archive(const std::filesystem::path& file) : file_(std::filesystem::absolute(file)), tables_(file_) {}

    Presence find(const AssetName& name, File* file) const override;
    /// An archive stores hashes instead of names, so this lists only the names in its "(listfile)", if it has one.
    void list(const AssetName& folder, std::set<AssetName>& names) const override;

private:
    std::filesystem::path file_;
    ArchiveTables tables_;
};

}  // namespace skyproof::assets
