#include "assets/file_system.hpp"

#include <algorithm>

#include <skyproof/error.hpp>

#include "assets/archive.hpp"
#include "assets/folder.hpp"
#include "assets/patch_order.hpp"
#include "assets/timeout.hpp"

namespace skyproof::assets {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<Source> openFolderOrArchive(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw InputError(path.string() + ": cannot open this data: " + error.message());
    if (fs::is_directory(status)) return std::make_unique<Folder>(fs::absolute(path));
    if (fs::is_regular_file(status)) return std::make_unique<Archive>(path);
    throw InputError(path.string() + ": this data is neither a folder nor an MPQ archive");
}

/// A data root: an archive, or a folder's archives in the client's order and then its loose files.
class Root final : public Source {
public:
    explicit Root(const fs::path& path) : base_(openFolderOrArchive(path)) {
        for (const fs::path& archive : archivesInPatchOrder(path)) archives_.push_back(openFolderOrArchive(archive));
    }

    Presence find(const AssetName& name, File* file) const override {
        const Presence presence = findInFirst(archives_, name, file);
        if (presence == Presence::Absent) return base_->find(name, file);
        if (presence == Presence::Present && file != nullptr) file->hiddenCopy = differentLooseCopy(name, file->bytes);
        return presence;
    }

    void list(const AssetName& folder, std::set<AssetName>& names) const override {
        for (const auto& archive : archives_) archive->list(folder, names);
        base_->list(folder, names);
    }

    void dropCaches() const override {
        for (const auto& archive : archives_) archive->dropCaches();
        base_->dropCaches();
    }

private:
    fs::path differentLooseCopy(const AssetName& name, const formats::Bytes& winning) const {
        try {
            File loose;
            return base_->find(name, &loose) == Presence::Present && loose.bytes != winning ? loose.place : fs::path();
        } catch (const DataError&) {
            return name.spelling();  // An unreadable loose copy must not spoil the copy that wins.
        }
    }

    std::unique_ptr<Source> base_;
    Sources archives_;
};

}  // namespace

FileSystem::FileSystem(const std::vector<fs::path>& roots, std::optional<Milliseconds> timeout) : timeout_(timeout) {
    Sources sources;
    for (const fs::path& root : roots) {
        sources.insert(sources.begin(),
                       within(timeout, root.string(), [root] { return std::make_unique<Root>(root); }));
    }
    sources_ = std::make_shared<const Sources>(std::move(sources));
}

FileSystem::FileSystem(std::unique_ptr<Source> only, std::optional<Milliseconds> timeout) : timeout_(timeout) {
    Sources sources;
    sources.push_back(std::move(only));
    sources_ = std::make_shared<const Sources>(std::move(sources));
}

FileSystem FileSystem::withoutTimeout() const {
    FileSystem files = *this;
    files.timeout_.reset();
    return files;
}

std::optional<File> FileSystem::read(const AssetName& name) const {
    return within(timeout_, name.spelling(), [sources = sources_, log = log_, name]() -> std::optional<File> {
        File file;
        const bool isPresent = findInFirst(*sources, name, &file) == Presence::Present;
        log->add(name, isPresent ? &file : nullptr);
        if (!isPresent) return std::nullopt;
        return file;
    });
}

std::vector<File> FileSystem::readAll(const AssetName& name) const {
    return within(timeout_, name.spelling(), [sources = sources_, log = log_, name] {
        std::vector<File> copies;
        for (const auto& source : *sources) {
            File file;
            const Presence presence = source->find(name, &file);
            if (presence == Presence::Deleted) break;
            if (presence == Presence::Present) copies.push_back(std::move(file));
        }
        log->add(name, copies.empty() ? nullptr : &copies.front());
        std::ranges::reverse(copies);
        return copies;
    });
}

bool FileSystem::contains(const AssetName& name) const {
    return within(timeout_, name.spelling(),
                  [sources = sources_, name] { return findInFirst(*sources, name, nullptr) == Presence::Present; });
}

std::vector<AssetName> FileSystem::list(const AssetName& folder) const {
    return within(timeout_, folder.spelling(), [sources = sources_, folder] {
        std::set<AssetName> known;
        for (const auto& source : *sources) source->list(folder, known);
        std::erase_if(known,
                      [&](const AssetName& name) { return findInFirst(*sources, name, nullptr) != Presence::Present; });
        return std::vector(known.begin(), known.end());
    });
}

void FileSystem::dropCaches() const {
    within(timeout_, "the listing of a folder", [sources = sources_] {
        for (const auto& source : *sources) source->dropCaches();
    });
}

}  // namespace skyproof::assets
