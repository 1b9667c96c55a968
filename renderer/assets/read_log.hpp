#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include <skyproof/capture.hpp>

#include "assets/source.hpp"

namespace skyproof::assets {

/// What has been read from the data, so that a change to it can be noticed. Any number of threads may call it at once.
class ReadLog {
public:
    /// Records a read. `file` is null if the file was absent.
    void add(const AssetName& name, const File* file);

    /// The hash of each file that was read, by its name's key; 0 for an absent file.
    std::map<std::string, Fingerprint> contents() const;
    /// The files that have changed on the disk since they were read. If there are any, the log starts afresh.
    std::set<std::string> takeEdited();

private:
    mutable std::mutex mutex_;
    std::map<std::string, Fingerprint> contents_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> writeTimes_;
    std::set<std::string> edited_;
};

}  // namespace skyproof::assets
