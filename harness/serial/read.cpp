#include "serial/read.hpp"

#include <fmt/format.h>

#include <skyproof/error.hpp>

#include "files/files.hpp"
#include "serial/write.hpp"

namespace skyproof::serial {

formats::JsonDocument openStored(const std::filesystem::path& file, int latestVersion, const char* distinctiveKey) {
    std::string text = files::readText(file, 1024 * files::kMebibyte);
    if (text.starts_with("<<<<<<<") || text.find("\n<<<<<<<") != std::string::npos) {
        throw InputError(
            fmt::format("{}: it has merge conflict markers; take one side whole, or make it again", file.string()));
    }
    formats::JsonDocument document(std::move(text), file.string());
    const nlohmann::json& json = document.json();
    const nlohmann::json version = json.contains("version") ? json["version"] : nlohmann::json();
    const bool isKnown = version.is_number_integer() && version >= 1 && version <= latestVersion;
    if (version.is_null() || (isKnown && !json.contains(distinctiveKey)))
        throw InputError(fmt::format("{}: it is damaged, or is another kind of file", file.string()));
    if (!isKnown)
        throw InputError(fmt::format("{}: it has version {:.20}, and this skyproof reads up to version {}",
                                     file.string(), oneLine(version), latestVersion));
    return document;
}

}  // namespace skyproof::serial
