#include "fitness/verdict.hpp"

#include <fmt/core.h>

#include "report/device_list.hpp"
#include "serial/write.hpp"

namespace skyproof {

SKYPROOF_MEMBERS(fitness::TestedCheckpoint, name, matches, mean, window, blank, repeats, gpuMs);

}  // namespace skyproof

namespace skyproof::fitness {

std::string toText(const DeviceTest& test) {
    std::string text;
    for (const TestedCheckpoint& each : test.checkpoints) {
        text +=
            fmt::format("{:8}{:9}mean {:.4f}  window {:.3f}{}\n", each.name, each.matches ? "matches" : "differs",
                        each.mean, each.window, each.gpuMs ? fmt::format("  {:.2f} ms on the GPU", *each.gpuMs) : "");
    }
    if (test.isFit()) {
        text += fmt::format("fit: this machine draws the demo correctly, {}. The test took {:.1f} s.\n",
                            test.device.value().software ? "in software" : "on a GPU", test.seconds);
    }
    for (const std::string& problem : test.problems) text += fmt::format("not fit: {}\n", problem);
    for (const std::string& advice : test.advice) text += fmt::format("advice: {}\n", advice);
    return text;
}

std::string toJson(const DeviceTest& test) {
    serial::Writer put;
    put("version", 1);
    put("fit", test.isFit());
    put("device", test.device);
    put("checkpoints", test.checkpoints);
    put("problems", test.problems);
    put("advice", test.advice);
    put("seconds", test.seconds);
    return serial::layOut(put.object);
}

}  // namespace skyproof::fitness
