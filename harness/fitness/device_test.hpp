// Whether a machine is fit to check goldens and to time frames: `skyproof devices --test`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "run/headless_renderer.hpp"

namespace skyproof::fitness {

/// manifests/demo.json and its goldens' pictures, by their paths in the source tree. The build defines this.
std::optional<std::string_view> carriedFile(std::string_view name);

struct TestedCheckpoint {
    std::string name;
    bool matches = false;  ///< Whether the picture is within the default limits of its golden.
    double mean = 0, window = 0;
    bool blank = false;           ///< Whether the picture is all of one colour.
    bool repeats = false;         ///< Whether a second frame gave the same bytes.
    std::optional<double> gpuMs;  ///< The second frame's GPU time. None on a software device.
};

struct DeviceTest {
    std::optional<DeviceInfo> device;  ///< None if no device could be opened.
    std::vector<TestedCheckpoint> checkpoints;
    bool finished = false;              ///< False if the machine could not draw at all.
    std::vector<std::string> problems;  ///< Why the machine is not fit.
    std::vector<std::string> advice;    ///< What to change. A fit machine gets some if it fell back to software.
    double seconds = 0;

    bool isFit() const { return problems.empty(); }
};

/// Draws the demo's checkpoints, and compares them with the goldens that the program carries. A MachineError becomes
/// one of the problems.
DeviceTest testDevice(const run::DrawOptions& options);

}  // namespace skyproof::fitness
