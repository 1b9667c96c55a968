#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include <skyproof/error.hpp>

#include "assets/archive_member.hpp"
#include "assets/source.hpp"

namespace skyproof::assets {

/// One MPQ archive. Threads take turns to look a name up in StormLib's tables, which are in memory. Each then reads
/// and unpacks through a file handle of its own, all at once.
class Archive final : public Source {
public:
    /// Throws DataError if the file is not a whole archive.
    explicit Archive(const std::filesystem::path& file);

    Presence find(const AssetName& name, formats::Bytes* content) const override;

private:
    struct Closer {
        void operator()(void* handle) const;
    };

    std::optional<ArchiveMember> lookUp(const AssetName& name) const;
    DataError damaged(const AssetName& name) const;

    std::filesystem::path file_;
    mutable std::mutex mutex_;
    std::unique_ptr<void, Closer> tables_;
};

}  // namespace skyproof::assets
