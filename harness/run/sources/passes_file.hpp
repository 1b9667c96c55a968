// NAME.passes.json: the frame times of another renderer.
#pragma once

#include <filesystem>
#include <vector>

#include "report/report.hpp"

namespace skyproof::run {

struct ForeignPass {
    report::LoadPass pass;
    std::filesystem::path image;  ///< Empty if the pass names none.
};

/// Reads the passes, and works out their figures. Throws an InputError that lists every mistake with its line.
std::vector<ForeignPass> readPasses(const std::filesystem::path& file);

}  // namespace skyproof::run
