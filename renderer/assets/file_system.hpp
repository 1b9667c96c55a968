#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <skyproof/units.hpp>

#include "assets/read_log.hpp"
#include "assets/source.hpp"

namespace skyproof::assets {

/// Folders and archives, layered into one tree of game files. Any number of threads may read at once.
class FileSystem {
public:
    /// Later roots win. Throws InputError for a root that cannot be opened. With a timeout, this and every other call
    /// throws MachineError rather than wait longer for the disk, at the price of starting a thread.
    explicit FileSystem(const std::vector<std::filesystem::path>& roots, std::optional<Milliseconds> timeout = {});
    explicit FileSystem(std::unique_ptr<Source> only, std::optional<Milliseconds> timeout = {});

    /// A copy with no timeout, for a thread whose caller enforces its own.
    FileSystem withoutTimeout() const;

    /// Returns none if no root has the file. Throws DataError if the file is present but unreadable.
    std::optional<File> read(const AssetName& name) const;
    /// Every root's copy of the file, the winning one last.
    std::vector<File> readAll(const AssetName& name) const;
    bool contains(const AssetName& name) const;
    /// The files in a folder, at any depth, sorted. An empty name is the top. An archive may hold unlisted files too.
    std::vector<AssetName> list(const AssetName& folder) const;
    /// Forgets the folders' listings, so that files added since are seen.
    void dropCaches() const;
    /// The log of reads, which copies of a file system share.
    ReadLog& log() const { return *log_; }

private:
    // Highest priority first. Shared, so that a read which has timed out keeps the sources alive.
    std::shared_ptr<const std::vector<std::unique_ptr<Source>>> sources_;
    std::shared_ptr<ReadLog> log_ = std::make_shared<ReadLog>();
    std::optional<Milliseconds> timeout_;
};

}  // namespace skyproof::assets
