#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace skyproof::files {

/// A folder of results that may hold a user's files too. A list in it names the files that the program wrote, and no
/// other is ever replaced or deleted. Any thread may write.
class OutputFolder {
public:
    static constexpr std::string_view kListName = "skyproof-files.txt";

    /// Makes the folder, and deletes what an earlier command wrote there, so that nothing stale can pass as new.
    /// Throws InputError if another process is writing to it.
    explicit OutputFolder(std::filesystem::path folder);
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    ~OutputFolder();

    /// Whether opening the folder would delete this file.
    static bool wouldDelete(const std::filesystem::path& folder, const std::filesystem::path& file);

    const std::filesystem::path& path() const { return folder_; }

    /// Throws InputError if a file has that name already.
    void checkFree(const std::string& name) const;
    /// Lists a file as the program's, and gives its path. Throws InputError if a user's file has that name.
    std::filesystem::path claim(const std::string& name);
    /// Both overloads claim the file, write it, and return its name.
    std::string write(const std::string& name, std::span<const std::byte> content);
    std::string write(const std::string& name, std::string_view text);

private:
    void deleteEarlierFiles();

    std::filesystem::path folder_;
    int list_ = -1;  ///< The list file's descriptor, kept open and locked for this object's lifetime.
    std::mutex mutex_;
    std::set<std::string> claimed_;
};

}  // namespace skyproof::files
