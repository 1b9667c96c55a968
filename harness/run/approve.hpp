// Makes a run's captures the goldens, without drawing.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/scene.hpp>

namespace skyproof::run {

/// The arguments of `skyproof approve`. Each member is named after its flag.
struct ApproveOptions {
    std::filesystem::path runFolder;
    std::vector<std::string> names;
    std::optional<std::filesystem::path> golden;
    bool all = false, prune = false, forDevice = false, dryRun = false;
    std::optional<Layer> onlyCause;
    bool shared = false;
    std::string message;
};

/// Says what it does on standard output, and returns false if it refused anything. A request that makes no sense is
/// an InputError, thrown before anything changes.
bool approve(const ApproveOptions& options);

}  // namespace skyproof::run
