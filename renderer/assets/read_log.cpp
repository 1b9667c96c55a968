#include "assets/read_log.hpp"

#include <utility>

#include "assets/fingerprint.hpp"

namespace skyproof::assets {
namespace {

/// A file's modification time, or the minimum time if the file is gone.
std::filesystem::file_time_type writeTimeOf(const std::filesystem::path& place) {
    std::error_code ignored;
    return std::filesystem::last_write_time(place, ignored);
}

}  // namespace

void ReadLog::add(const AssetName& name, const File* file) {
    const Fingerprint content = file != nullptr ? fingerprint(file->bytes) : Fingerprint{};
    const std::filesystem::path place = file != nullptr ? file->place : "";
    const auto writeTime = writeTimeOf(place);

    const std::scoped_lock lock(mutex_);
    if (file != nullptr) writeTimes_.try_emplace(place, writeTime);
    if (contents_.try_emplace(name.key(), content).first->second != content)
        edited_.insert(file != nullptr ? place.string() : name.spelling());
}

std::map<std::string, Fingerprint> ReadLog::contents() const {
    const std::scoped_lock lock(mutex_);
    return contents_;
}

std::set<std::string> ReadLog::takeEdited() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [place, writeTime] : writeTimes_) {
        if (writeTimeOf(place) != writeTime) edited_.insert(place);
    }
    if (!edited_.empty()) {
        contents_.clear();
        writeTimes_.clear();
    }
    return std::exchange(edited_, {});
}

}  // namespace skyproof::assets
