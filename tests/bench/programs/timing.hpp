// What the programs that print rows of figures share.
#pragma once

#include <algorithm>
#include <ctime>
#include <stdexcept>

#include <fmt/core.h>

#include "support/process.hpp"

namespace skyproof::bench {

/// CPU time is the steadier of the two on a busy machine.
struct Cost {
    Milliseconds wall{}, cpu{};
};

inline double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline Cost medianOf(const std::vector<Cost>& costs) {
    std::vector<double> wall, cpu;
    for (const Cost& cost : costs) {
        wall.push_back(cost.wall.count());
        cpu.push_back(cost.cpu.count());
    }
    return {Milliseconds(medianOf(wall)), Milliseconds(medianOf(cpu))};
}

inline std::string describe(Cost cost) {
    return fmt::format("{:.1f} ms ({:.1f} of CPU)", cost.wall.count(), cost.cpu.count());
}

template <typename Work>
Cost costOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    work();
    return {std::chrono::steady_clock::now() - start,
            Milliseconds(1000.0 * double(std::clock() - cpuStart) / CLOCKS_PER_SEC)};
}

/// Throws unless the program exits as expected.
inline test::Finished mustRun(const std::vector<std::string>& command, int expectedExit = 0,
                              const std::vector<std::string>& environment = {}) {
    test::Finished finished = test::runProgram(command, environment);
    if (finished.exitCode != expectedExit) {
        throw std::runtime_error(fmt::format("{} exited {}: {}", command.front(), finished.exitCode, finished.err));
    }
    return finished;
}

/// The body of a `main` that takes so many arguments.
template <typename Work>
int runMain(int argc, char** argv, int least, int most, std::string_view usage, Work work) try {
    if (argc - 1 < least || argc - 1 > most) throw std::runtime_error(fmt::format("usage: {} {}", argv[0], usage));
    work(std::vector<std::string>(argv + 1, argv + argc));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}

}  // namespace skyproof::bench
