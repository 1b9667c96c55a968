#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <skyproof/error.hpp>
#include <skyproof/problem.hpp>

namespace skyproof::formats {

/// The flaws that readers have worked round. A converter repeats its mistake in many records, so the flaws of one file
/// that share a remedy make one entry, which gives the first of them and a count.
class RepairLog {
public:
    void add(const DataError& flaw, std::string_view remedy);
    /// Drops the entries of a file that then turned out to be unreadable.
    void forget(std::string_view file);

    /// The entries as problems, in the order in which they were logged.
    std::vector<Problem> problems() const;

private:
    struct Entry {
        std::string file, firstFlaw, remedy;
        std::size_t count = 1;
    };

    std::vector<Entry> entries_;
};

}  // namespace skyproof::formats
