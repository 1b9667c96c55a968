#include "assets/file_system.hpp"

#include <algorithm>

#include <skyproof/error.hpp>

#include "assets/archive.hpp"
#include "assets/folder.hpp"
#include "assets/patch_order.hpp"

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

FileSystem::FileSystem(const std::vector<fs::path>& roots) {
    for (const fs::path& root : roots) sources_.insert(sources_.begin(), std::make_unique<Root>(root));
}

FileSystem::FileSystem(std::unique_ptr<Source> only) {
    sources_.push_back(std::move(only));
}

FileSystem::~FileSystem() = default;

std::optional<formats::Bytes> FileSystem::read(const AssetName& name) const {
    formats::Bytes content;
    if (findInFirst(sources_, name, &content) != Presence::Present) return std::nullopt;
    return content;
}

std::vector<formats::Bytes> FileSystem::readAll(const AssetName& name) const {
    std::vector<formats::Bytes> copies;
    for (const auto& source : sources_) {
        formats::Bytes content;
        const Presence presence = source->find(name, &content);
        if (presence == Presence::Deleted) break;
        if (presence == Presence::Present) copies.push_back(std::move(content));
    }
    std::ranges::reverse(copies);
    return copies;
}

bool FileSystem::contains(const AssetName& name) const {
    return findInFirst(sources_, name, nullptr) == Presence::Present;
}

void FileSystem::dropCaches() const {
    for (const auto& source : sources_) source->dropCaches();
}

}  // namespace skyproof::assets
