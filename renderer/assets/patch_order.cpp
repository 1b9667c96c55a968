#include "assets/patch_order.hpp"

#include <array>
#include <ranges>
#include <string_view>

#include <fmt/core.h>

#include "assets/folder.hpp"

namespace skyproof::assets {
namespace {

/// The stock archives, in falling priority, below the lettered and numbered patches. {0} is the locale.
constexpr auto kStockArchives = std::to_array<std::string_view>(
    {"patch.mpq", "{0}/patch-{0}.mpq", "expansion.mpq", "lichking.mpq", "common.mpq", "common-2.mpq",
     "{0}/locale-{0}.mpq", "{0}/speech-{0}.mpq", "{0}/expansion-locale-{0}.mpq", "{0}/lichking-locale-{0}.mpq",
     "{0}/expansion-speech-{0}.mpq", "{0}/lichking-speech-{0}.mpq"});

/// A client uses one locale. Where several are installed, the first of these is taken.
constexpr auto kLocales =
    std::to_array<std::string_view>({"enus", "engb", "dede", "encn", "entw", "eses", "esmx", "frfr", "itit", "kokr",
                                     "ptbr", "ptpt", "ruru", "zhcn", "zhtw"});

/// Adds the locale folders' entries, under keys such as "enus/locale-enus.mpq".
Listing withLocaleEntries(Listing entries) {
    for (const std::string_view locale : kLocales) {
        const auto folder = entries.find(locale);
        if (folder == entries.end()) continue;
        for (const auto& [key, path] : listFolder(folder->second)) {
            entries.emplace(fmt::format("{}/{}", locale, key), path);
        }
    }
    return entries;
}

/// The installed locale, found by its archive, or by its folder alone where the data is nothing but patches.
std::string_view localeOf(const Listing& entries) {
    for (const std::string_view pattern : {"{0}/locale-{0}.mpq", "{0}"}) {
        for (const std::string_view locale : kLocales) {
            if (entries.contains(fmt::format(fmt::runtime(pattern), locale))) return locale;
        }
    }
    return kLocales.front();
}

/// Whether a name is the prefix, exactly one character, and ".mpq".
bool isLetteredPatch(std::string_view key, std::string_view prefix) {
    return key.starts_with(prefix) && key.ends_with(".mpq") && key.size() == prefix.size() + 5;
}

std::vector<std::filesystem::path> archivesAmong(const Listing& topLevel) {
    const Listing entries = withLocaleEntries(topLevel);
    const std::string_view locale = localeOf(entries);
    const std::string localePatch = fmt::format("{0}/patch-{0}-", locale);

    std::vector<std::filesystem::path> archives;
    if (const auto alternate = entries.find("alternate.mpq"); alternate != entries.end())
        archives.push_back(alternate->second);
    for (const auto& [key, path] : std::views::reverse(entries)) {
        if (isLetteredPatch(key, "patch-") || isLetteredPatch(key, localePatch)) archives.push_back(path);
    }
    for (const std::string_view pattern : kStockArchives) {
        const auto [entry, end] = entries.equal_range(fmt::format(fmt::runtime(pattern), locale));
        if (entry != end) archives.push_back(entry->second);
    }
    return archives;
}

}  // namespace

std::vector<std::filesystem::path> archivesInPatchOrder(const std::filesystem::path& folder) {
    const Listing entries = listFolder(folder);
    std::vector archives = archivesAmong(entries);
    const auto data = entries.find("data");
    if (archives.empty() && data != entries.end()) return archivesAmong(listFolder(data->second));
    return archives;
}

}  // namespace skyproof::assets
