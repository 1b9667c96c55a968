#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "assets/name.hpp"
#include "formats/reader.hpp"

namespace skyproof::assets {

class Source;

/// Folders and archives, layered into one tree of game files. Any number of threads may read at once.
class FileSystem {
public:
    /// Later roots win. Throws InputError for a root that cannot be opened.
    explicit FileSystem(const std::vector<std::filesystem::path>& roots);
    ~FileSystem();

    /// None if no root has the file. Throws DataError if one has it but it cannot be read.
    std::optional<formats::Bytes> read(const AssetName& name) const;
    /// Every root's copy of the file, the winning one last.
    std::vector<formats::Bytes> readAll(const AssetName& name) const;
    bool contains(const AssetName& name) const;

private:
    std::vector<std::unique_ptr<Source>> sources_;
};

}  // namespace skyproof::assets
