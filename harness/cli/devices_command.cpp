#include <algorithm>

#include <fmt/core.h>

#include <skyproof/device.hpp>
#include <skyproof/error.hpp>

#include "cli/command.hpp"
#include "report/device_list.hpp"
#include "run/console.hpp"

namespace skyproof::cli {
namespace {

void printDevice(const DeviceInfo& device) {
    run::print("{}  {}\n", device.index, device.renderer.empty() ? device.vendor : device.renderer);
    if (device.problem.empty()) {
        run::print("   {}, class {}, OpenGL {}\n", device.software ? "software" : "GPU", device.family, device.version);
    } else {
        run::print("   unusable: {}\n", device.problem);
    }
}

Exit showDevices(const Arguments& arguments) {
    const std::vector<DeviceInfo> devices = listDevices();
    if (arguments.has("--json")) {
        run::printText(report::toJson(devices));
    } else {
        std::ranges::for_each(devices, printDevice);
    }
    if (std::ranges::count(devices, "", &DeviceInfo::problem) == 0) {
        throw MachineError("no EGL device is usable; installing Mesa (libegl-mesa0 and libgl1-mesa-dri) gives one");
    }
    return Exit::Passed;
}

}  // namespace

Command devicesCommand() {
    return {"devices",
            "List the EGL devices, and why any is unusable",
            {{"--json", "", "Print the list as JSON"}},
            {{"Find the number to give to --device", ""}},
            showDevices};
}

}  // namespace skyproof::cli
