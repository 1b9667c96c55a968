// Every parser that the project wrote, in the form that a fuzzer needs. libFuzzer and the seeded tests share these.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "formats/reader.hpp"

namespace skyproof::fuzz {

using formats::Bytes;
/// Files that are read together, in the order of their target's endings. There is at least one.
using Files = std::vector<Bytes>;

/// The name of every file that a target reads holds this, so it is in every error.
inline constexpr std::string_view kFileStem = "fuzzed";

struct Target {
    std::string name;
    /// How the names of its files end, in lower case. Seeds are found by the first.
    std::vector<std::string> endings;
    /// Parses the files, and uses the result as the program would.
    void (*use)(const Target&, const Files&) = nullptr;
    /// Makes seeds of the files that were found, where they will not do as they are.
    std::vector<Files> (*seedsFrom)(const Files&) = [](const Files& found) { return std::vector(1, found); };
};

std::vector<Target> worldTargets();
std::vector<Target> harnessTargets();
const std::vector<Target>& allTargets();
/// Throws std::invalid_argument, which lists the names, if there is none of this name.
const Target& targetNamed(std::string_view name);

/// A fuzzer gives one string of bytes, so files are joined with a marker.
Bytes joined(const Files& files);
Files split(std::span<const std::byte> input);

/// The refusal's message, or nothing if the input was read. Anything but an InputError is a finding, and passes
/// through.
std::string attempt(const Target& target, std::span<const std::byte> input);

/// Inputs made of the demo world, the shipped manifests and goldens, and real game files where there are any.
std::vector<Bytes> seedsOf(const Target& target);

/// For what a parser promises of its result.
inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(std::string("a promise is broken: ") + promise);
}

}  // namespace skyproof::fuzz
