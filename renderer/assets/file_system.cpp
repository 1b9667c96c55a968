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

/// What a user names: an archive, or a folder's archives in the client's order and then its loose files.
class Root final : public Source {
public:
    explicit Root(const fs::path& path) {
        std::unique_ptr<Source> itself = openFolderOrArchive(path);
        for (const fs::path& archive : archivesInPatchOrder(path)) parts_.push_back(openFolderOrArchive(archive));
        parts_.push_back(std::move(itself));
    }

    Presence find(const AssetName& name, formats::Bytes* content) const override {
        return findInFirst(parts_, name, content);
    }
    void dropCaches() const override {
        for (const auto& part : parts_) part->dropCaches();
    }

private:
    Sources parts_;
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

std::optional<formats::Bytes> FileSystem::read(const AssetName& name) const {
    return within(timeout_, name.spelling(), [sources = sources_, name]() -> std::optional<formats::Bytes> {
        formats::Bytes content;
        if (findInFirst(*sources, name, &content) != Presence::Present) return std::nullopt;
        return content;
    });
}

std::vector<formats::Bytes> FileSystem::readAll(const AssetName& name) const {
    return within(timeout_, name.spelling(), [sources = sources_, name] {
        std::vector<formats::Bytes> copies;
        for (const auto& source : *sources) {
            formats::Bytes content;
            const Presence presence = source->find(name, &content);
            if (presence == Presence::Deleted) break;
            if (presence == Presence::Present) copies.push_back(std::move(content));
        }
        std::ranges::reverse(copies);
        return copies;
    });
}

bool FileSystem::contains(const AssetName& name) const {
    return within(timeout_, name.spelling(),
                  [sources = sources_, name] { return findInFirst(*sources, name, nullptr) == Presence::Present; });
}

void FileSystem::dropCaches() const {
    within(timeout_, "the listing of a folder", [sources = sources_] {
        for (const auto& source : *sources) source->dropCaches();
    });
}

}  // namespace skyproof::assets
