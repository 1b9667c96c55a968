#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include <skyproof/world.hpp>

#include "assets/file_system.hpp"
#include "manifest/manifest.hpp"

namespace skyproof::changes {

template <typename T>
struct BeforeAndAfter {
    T before, after;
};

/// The data before and after a change, and the files in which the two differ. Any thread may ask.
class Revisions {
public:
    using Roots = std::vector<std::filesystem::path>;

    /// Each side's roots are laid over `base`, and the overlays over both.
    Revisions(const Roots& base, const BeforeAndAfter<Roots>& sides, const Roots& overlays);

    const World& before() const { return *worlds_.before; }
    const World& after() const { return *worlds_.after; }
    const BeforeAndAfter<std::shared_ptr<const World>>& worlds() const { return worlds_; }
    const manifest::Data& dataAfter() const { return dataAfter_; }

    /// Whether a file's bytes differ, or only one side has it. It also answers for a file that an archive does not
    /// list.
    bool differs(const assets::AssetName& file) const;
    /// The files that are so far known to differ. Hidden folders such as .git are left out.
    std::vector<assets::AssetName> differingFiles() const;
    /// False if a side is an archive that lists no files, so that any map may have changed.
    bool listsItsFiles() const { return listsItsFiles_; }

private:
    bool note(const assets::AssetName& file, bool differs) const;

    manifest::Data dataAfter_;
    BeforeAndAfter<std::shared_ptr<const World>> worlds_;
    BeforeAndAfter<assets::FileSystem> ownFiles_;
    bool listsItsFiles_ = true;
    mutable std::mutex mutex_;
    mutable std::map<assets::AssetName, bool> differs_;
};

}  // namespace skyproof::changes
