#include "assets/archive.hpp"

#include <fstream>

#include <StormLib.h>
#include <fmt/format.h>

namespace skyproof::assets {

Presence Archive::find(const AssetName& name, File* file) const {
    const std::optional member = tables_.find(name);
    if (!member) return Presence::Absent;
    if ((member->flags & MPQ_FILE_DELETE_MARKER) != 0) return Presence::Deleted;
    if (file == nullptr) return Presence::Present;

    if ((member->flags & MPQ_FILE_PATCH_FILE) != 0) {
        throw DataError(name.spelling(), file_.string() + " holds it as a later expansion's binary patch");
    }
    checkFileSize(name, file_, member->size);
    try {
        std::ifstream stream(file_, std::ios::binary);
        std::optional unpacked = unpack(stream, *member);
        if (!unpacked) throw DataError(name.spelling(), "its copy in " + file_.string() + " is damaged");
        *file = {std::move(*unpacked), file_};
        return Presence::Present;
    } catch (const UnsupportedPacking& method) {
        throw DataError(name.spelling(),
                        fmt::format("{} packs it with {}, which is unsupported; pack it with zlib or bzip2",
                                    file_.string(), method.what()));
    }
}

void Archive::list(const AssetName& folder, std::set<AssetName>& names) const {
    File listing;
    if (find(AssetName("(listfile)"), &listing) != Presence::Present) return;

    const std::string prefix = folder.empty() ? "" : folder.key() + '/';
    std::string_view rest(reinterpret_cast<const char*>(listing.bytes.data()), listing.bytes.size());
    while (!rest.empty()) {
        const std::size_t length = std::min(rest.find_first_of(";\r\n"), rest.size());
        if (AssetName name(rest.substr(0, length)); length > 0 && name.key().starts_with(prefix))
            names.insert(std::move(name));
        rest.remove_prefix(std::min(length + 1, rest.size()));
    }
}

}  // namespace skyproof::assets
