#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <vector>

#include "assets/name.hpp"
#include "formats/reader.hpp"

namespace skyproof::assets {

inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{256} << 20U;

/// Throws DataError for a file over the limit. `place` is where on the disk it is.
void checkFileSize(const AssetName& name, const std::filesystem::path& place, std::uint64_t bytes);

struct File {
    formats::Bytes bytes;
    std::filesystem::path place;       ///< The loose file or the archive that it was read from.
    std::filesystem::path hiddenCopy;  ///< A loose copy with different content that the archive hides, if there is one.
};

enum class Presence : std::uint8_t {
    Absent,
    Present,
    Deleted,  ///< A patch's delete marker hides the file in every source of lower priority.
};

/// A folder, an archive or a stack of them. Any number of threads may call it at once.
class Source {
public:
    virtual ~Source() = default;

    /// Reads a file that is present into `file`, unless that is null.
    virtual Presence find(const AssetName& name, File* file) const = 0;

    /// Adds the names of the files that it knows of in a folder, at any depth.
    virtual void list(const AssetName& folder, std::set<AssetName>& names) const = 0;
    /// Forgets cached directory listings.
    virtual void dropCaches() const {}
};

/// Sources in falling order of priority.
using Sources = std::vector<std::unique_ptr<Source>>;

/// The answer of the first source that knows the name.
Presence findInFirst(const Sources& sources, const AssetName& name, File* file);

}  // namespace skyproof::assets
