// What can be wrong with one of a world's files.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace skyproof {

struct Problem {
    enum class Kind : std::uint8_t {
        Missing,   ///< Something refers to the file, and the data lacks it.
        Damaged,   ///< The file cannot be understood, or belongs to another version of the game.
        Repaired,  ///< The file has a flaw that its reader worked round.
        Shadowed,  ///< An archive hides a loose copy of the file that has other content.
    };

    Kind kind = Kind::Missing;
    std::string file;     ///< The file's name, as the world's files spell it.
    std::string message;  ///< What is wrong and where in the file, and what was done about it.

    friend bool operator==(const Problem&, const Problem&) = default;
};

/// The names that reports use, in the order of `Problem::Kind`.
inline constexpr auto kProblemKindNames =
    std::to_array<std::string_view>({"missing", "damaged", "repaired", "shadowed"});

constexpr std::string_view nameOf(Problem::Kind kind) {
    return kProblemKindNames.at(std::size_t(kind));
}

}  // namespace skyproof
