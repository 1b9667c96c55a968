#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/capture.hpp>
#include <skyproof/problem.hpp>

#include "assets/file_system.hpp"

namespace skyproof::assets {

/// Reads the files that one asset is made of, and records their problems. `parse` and `attempt` never throw for a bad
/// file: whoever uses the asset decides what a problem means.
class Loader {
public:
    /// Whether the absence of a file is a problem.
    enum class Need : std::uint8_t { Required, Optional };

    explicit Loader(const FileSystem& files) : files_(files) {}
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    const FileSystem& files() const { return files_; }

    /// A reader that lasts as long as the loader, or none if the file is absent. Throws DataError if it cannot be read.
    std::optional<formats::Reader> open(const AssetName& name, Need need = Need::Required);
    /// A reader for each root's copy of an optional file, the winning one last.
    std::vector<formats::Reader> openAll(const AssetName& name);

    /// Returns the std::optional from `load`. If that throws DataError, records the damage and returns none.
    template <typename Load>
    auto attempt(const Load& load) -> decltype(load()) {
        try {
            return load();
        } catch (const DataError& error) {
            noteDamage(error);
            return std::nullopt;
        }
    }

    /// Opens a file and runs `parser` on it. Returns none if the file is absent or damaged.
    template <typename Parser>
    auto parse(const AssetName& name, const Parser& parser, Need need = Need::Required) {
        return attempt([&] {
            const std::optional file = open(name, need);
            return file ? std::optional(parser(*file)) : std::nullopt;
        });
    }

    /// The hash of every file opened so far, in order of opening.
    Fingerprint content() const;
    std::vector<AssetName> opened() const;
    std::vector<Problem> problems() const;

private:
    struct OpenFile {
        AssetName name;
        formats::Bytes bytes;
    };

    formats::Reader keep(const AssetName& name, File file);
    void noteDamage(const DataError& error);

    const FileSystem& files_;
    std::deque<OpenFile> open_;  // A deque never moves what the readers point to.
    std::vector<Problem> problems_;
    formats::RepairLog repairs_;
};

/// Orders problems by kind and then by file, and drops repeats.
void sortProblems(std::vector<Problem>& problems);

/// The files of the problems of one kind, in the same order.
std::vector<std::string> filesWith(Problem::Kind kind, const std::vector<Problem>& problems);

}  // namespace skyproof::assets
