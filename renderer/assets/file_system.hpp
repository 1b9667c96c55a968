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
    explicit FileSystem(std::unique_ptr<Source> only);
    ~FileSystem();

    /// None if no root has the file. Throws DataError if one has it but it cannot be read.
    std::optional<formats::Bytes> read(const AssetName& name) const;
    /// Every root's copy of the file, the winning one last.
    std::vector<formats::Bytes> readAll(const AssetName& name) const;
    bool contains(const AssetName& name) const;
    /// Forgets the folders' listings, so that files added since are seen.
    void dropCaches() const;

    /// What `parser` makes of a Reader on the file, or none if no root has it. The result must not point into the file.
    template <typename Parser>
    auto parse(const AssetName& name, Parser parser) const {
        const std::optional bytes = read(name);
        return bytes ? std::optional(parser(formats::Reader(name.spelling(), *bytes))) : std::nullopt;
    }

private:
    std::vector<std::unique_ptr<Source>> sources_;  // The winning one first.
};

}  // namespace skyproof::assets
