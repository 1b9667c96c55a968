#pragma once

#include <gmock/gmock.h>

#include "assets/loader.hpp"

namespace skyproof::test {

/// A loader with the files that it reads.
struct Loading {
    explicit Loading(const std::vector<std::filesystem::path>& roots) : files(roots) {}

    std::vector<std::string> missing() const { return assets::filesWith(Problem::Kind::Missing, loader.problems()); }

    assets::FileSystem files;
    assets::Loader loader{files};
};

/// Matches a problem of this kind whose file and message hold these words.
inline auto isProblem(Problem::Kind kind, const std::string& file, const std::string& words = "") {
    return testing::FieldsAre(kind, testing::HasSubstr(file), testing::HasSubstr(words));
}

}  // namespace skyproof::test

namespace skyproof {

inline std::ostream& operator<<(std::ostream& stream, const Problem& problem) {
    return stream << nameOf(problem.kind) << ": " << problem.file << ": " << problem.message;
}

}  // namespace skyproof
