#include "changes/revisions.hpp"

#include "assets/fingerprint.hpp"
#include "compare/parallel.hpp"
#include "files/files.hpp"
#include "run/view.hpp"

namespace skyproof::changes {
namespace {

manifest::Data layersOf(std::initializer_list<Revisions::Roots> layers) {
    manifest::Data data{.roots = {}, .named = true};
    for (const Revisions::Roots& roots : layers) data.roots.insert(data.roots.end(), roots.begin(), roots.end());
    return data;
}

/// An unreadable file stands for its error, so one that is damaged alike on both sides has not changed.
std::optional<Fingerprint> contentOf(const World& world, const assets::AssetName& name) try {
    const std::optional file = world.files().withoutTimeout().read(name);
    return file ? std::optional(assets::fingerprint(file->bytes)) : std::nullopt;
} catch (const DataError&) {
    return Fingerprint{};
}

bool isHidden(const assets::AssetName& name) {
    return name.key().starts_with('.') || name.key().find("/.") != std::string::npos;
}

}  // namespace

Revisions::Revisions(const Roots& base, const BeforeAndAfter<Roots>& sides, const Roots& overlays)
    : dataAfter_(layersOf({base, sides.after, overlays})),
      worlds_{run::openWorld(layersOf({base, sides.before, overlays})), run::openWorld(dataAfter_)},
      ownFiles_{assets::FileSystem(run::realRoots(sides.before)), assets::FileSystem(run::realRoots(sides.after))} {
    std::set<assets::AssetName> listed;
    for (const Roots& roots : {sides.after, sides.before}) {
        for (const std::filesystem::path& root : run::realRoots(roots)) {
            const std::vector names = assets::FileSystem({root}).list({});
            listed.insert(names.begin(), names.end());
            if (names.empty() && files::isFile(root)) listsItsFiles_ = false;
        }
    }
    // An archive in a folder counts by the files that it holds, and an archive's own bookkeeping does not count.
    std::erase_if(listed, [](const assets::AssetName& name) {
        return isHidden(name) || name.key().ends_with(".mpq") || name.key().starts_with('(');
    });
    const std::vector names(listed.begin(), listed.end());
    compare::forEachIndex(names.size(), [&](std::size_t i) {
        note(names[i], contentOf(before(), names[i]) != contentOf(after(), names[i]));
    });
}

bool Revisions::differs(const assets::AssetName& file) const {
    if (const std::scoped_lock lock(mutex_); differs_.contains(file)) return differs_.at(file);
    const bool isOwn = ownFiles_.before.contains(file) || ownFiles_.after.contains(file);
    // A patch's delete marker hides a file of the base without holding one.
    return note(file, isOwn ? contentOf(before(), file) != contentOf(after(), file)
                            : before().files().withoutTimeout().contains(file) !=
                                  after().files().withoutTimeout().contains(file));
}

bool Revisions::note(const assets::AssetName& file, bool differs) const {
    const std::scoped_lock lock(mutex_);
    return differs_[file] = differs;
}

std::vector<assets::AssetName> Revisions::differingFiles() const {
    const std::scoped_lock lock(mutex_);
    std::vector<assets::AssetName> names;
    for (const auto& [name, differs] : differs_) {
        if (differs) names.push_back(name);
    }
    return names;
}

}  // namespace skyproof::changes
