#include "assets/folder.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <ranges>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "formats/validation.hpp"

namespace skyproof::assets {
namespace {

namespace fs = std::filesystem;

/// A limit on the case variants of a path that are searched. Extracting several archives into one folder leaves World,
/// WORLD and world side by side.
constexpr std::size_t kMaxSpellings = 64;

formats::Bytes readLooseFile(const AssetName& name, const fs::path& file) {
    const auto failure = [&](const std::error_code& error) {
        return DataError(name.spelling(), fmt::format("cannot read {}: {}", file.string(), error.message()));
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) throw failure(error);
    checkFileSize(name, file, size);

    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw failure({errno, std::generic_category()});
    formats::Bytes bytes(size);
    char* const text = reinterpret_cast<char*>(bytes.data());
    if (!stream.read(text, std::streamsize(size))) throw failure(std::make_error_code(std::errc::io_error));
    if (std::string_view(text, size).starts_with("version https://git-lfs")) {
        throw DataError(name.spelling(), file.string() + " is a Git LFS pointer; fetch the file with `git lfs pull`");
    }
    return bytes;
}

}  // namespace

Listing listFolder(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    if (error && error != std::errc::not_a_directory && error != std::errc::no_such_file_or_directory) {
        throw DataError(folder.string(), "cannot list this folder: " + error.message());
    }
    std::ranges::sort(entries, {}, &fs::path::native);
    Listing listing;
    for (fs::path& entry : entries) {
        const AssetName name(entry.filename().native());
        listing.emplace(name.key(), std::move(entry));
    }
    return listing;
}

Presence Folder::find(const AssetName& name, File* file) const {
    for (const PathPtr& found : matches(name.key())) {
        const fs::path& match = *found;
        std::error_code error;
        // A file without permission counts as present, so that reading it reports the reason.
        if (!fs::is_regular_file(match, error) && error != std::errc::permission_denied) continue;
        if (file != nullptr) *file = {readLooseFile(name, match), match};
        return Presence::Present;
    }
    return Presence::Absent;
}

void Folder::list(const AssetName& folder, std::set<AssetName>& names) const {
    if (folder.key().size() > formats::kMaxNameLength) return;  // Links may lead in a circle.
    for (const PathPtr& match : matches(folder.key())) {
        for (const std::shared_ptr entries = listing(*match); const auto& [key, path] : *entries) {
            AssetName name((folder.empty() ? "" : folder.spelling() + '\\') + path.filename().native());
            if (std::error_code ignored; fs::is_directory(path, ignored)) {
                list(name, names);
            } else {
                names.insert(std::move(name));
            }
        }
    }
}

void Folder::dropCaches() const {
    const std::scoped_lock lock(mutex_);
    listings_.clear();
}

std::shared_ptr<const Listing> Folder::listing(const fs::path& folder) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Listing>& known = listings_[folder.native()];
    if (!known) known = std::make_shared<const Listing>(listFolder(folder));
    return known;
}

std::vector<Folder::PathPtr> Folder::matches(std::string_view key) const {
    std::vector<PathPtr> found{{PathPtr(), &root_}};
    for (const auto letters : std::views::split(key, '/')) {
        const std::string_view part(letters.begin(), letters.end());
        if (part.empty() || part == ".") continue;
        std::vector<PathPtr> deeper;
        for (const PathPtr& folder : found) {
            const std::shared_ptr entries = listing(*folder);
            for (auto [entry, end] = entries->equal_range(part); entry != end && deeper.size() < kMaxSpellings;
                 ++entry) {
                deeper.emplace_back(entries, &entry->second);
            }
        }
        found = std::move(deeper);
    }
    return found;
}

}  // namespace skyproof::assets
