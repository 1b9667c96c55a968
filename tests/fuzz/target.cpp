#include "fuzz/target.hpp"

#include <algorithm>
#include <map>

#include <skyproof/error.hpp>

#include "demo/demo.hpp"
#include "files/text.hpp"
#include "support/files.hpp"

namespace skyproof::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMarker = "\n-- next file --\n";

/// By their paths in lower case.
std::map<std::string, fs::path> filesToSeedFrom() {
    std::map<std::string, fs::path> found;
    for (const fs::path& root : {demo::cachedWorld(), test::sourceFolder() / "manifests",
                                 test::sourceFolder() / "golden/flight", test::samplesFolder()}) {
        if (root.empty()) continue;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
            if (entry.is_regular_file()) found.emplace(files::lowerCase(entry.path().string()), entry.path());
        }
    }
    return found;
}

/// Each set of files that share a stem. One that lacks a file stops short.
std::vector<Files> setsEndingIn(const std::vector<std::string>& endings) {
    static const std::map<std::string, fs::path> all = filesToSeedFrom();
    std::vector<Files> sets;
    for (const auto& [name, path] : all) {
        if (endings.empty() || !name.ends_with(endings.front())) continue;
        const std::string stem = name.substr(0, name.size() - endings.front().size());
        Files& set = sets.emplace_back(Files{test::bytesOf(path)});
        for (const std::string& ending : std::span(endings).subspan(1)) {
            const auto part = std::find_if(all.lower_bound(stem), all.end(), [&](const auto& file) {
                return file.first.starts_with(stem) && file.first.ends_with(ending);
            });
            if (part == all.end()) break;
            set.push_back(test::bytesOf(part->second));
        }
    }
    return sets;
}

}  // namespace

const std::vector<Target>& allTargets() {
    static const std::vector<Target> all = [] {
        std::vector<Target> targets = worldTargets();
        std::ranges::move(harnessTargets(), std::back_inserter(targets));
        return targets;
    }();
    return all;
}

const Target& targetNamed(std::string_view name) {
    std::string names;
    for (const Target& target : allTargets()) {
        if (target.name == name) return target;
        names += " " + target.name;
    }
    throw std::invalid_argument("the targets are" + names);
}

Bytes joined(const Files& files) {
    Bytes input = files.front();
    for (const Bytes& file : std::span(files).subspan(1)) {
        std::ranges::copy(std::as_bytes(std::span(kMarker)), std::back_inserter(input));
        input.insert(input.end(), file.begin(), file.end());
    }
    return input;
}

// Each file is a copy of its exact size, which lets a sanitizer see any read past its end.
Files split(std::span<const std::byte> input) {
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    Files files;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(kMarker, start), text.size());
        files.emplace_back(input.begin() + start, input.begin() + end);
        start = end + kMarker.size();
    }
    return files;
}

std::string attempt(const Target& target, std::span<const std::byte> input) {
    try {
        target.use(target, split(input));
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        require(message.find(kFileStem) != message.npos || message.find(".dbc") != message.npos,
                ("the file is named in: " + std::string(message)).c_str());
        return error.what();
    }
    return "";
}

std::vector<Bytes> seedsOf(const Target& target) {
    constexpr std::size_t kMostBytes = 300'000;  // Longer ones are tried too slowly to be of use.
    const std::vector<Files> sets = target.endings.empty() ? std::vector<Files>(1) : setsEndingIn(target.endings);
    std::vector<Bytes> seeds;
    for (const Files& set : sets) {
        for (const Files& files : target.seedsFrom(set)) {
            if (Bytes seed = joined(files); seed.size() <= kMostBytes) seeds.push_back(std::move(seed));
        }
    }
    return seeds;
}

}  // namespace skyproof::fuzz
