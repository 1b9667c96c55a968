#include <algorithm>

#include <skyproof/device.hpp>
#include <skyproof/error.hpp>

#include "cli/shared_options.hpp"
#include "fitness/verdict.hpp"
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

Exit testChosenDevice(const Arguments& arguments) {
    const fitness::DeviceTest test = fitness::testDevice(drawOptionsFrom(arguments));
    run::printText(arguments.has("--json") ? fitness::toJson(test) : fitness::toText(test));
    if (!test.finished) return Exit::MachineFault;
    return test.isFit() ? Exit::Passed : Exit::Failed;
}

Exit runDevices(const Arguments& arguments) {
    if (arguments.has("--test")) return testChosenDevice(arguments);
    for (const Option& option : drawOptions()) {
        if (arguments.has(option.key())) throw InputError(option.key() + " needs --test; the list has every device");
    }
    return showDevices(arguments);
}

}  // namespace

Command devicesCommand() {
    const Options own{{"--test", "", "Draw the demo against built-in goldens, and say whether this machine is fit"},
                      {"--json", "", "Print the list or the test's result as JSON"}};
    return {"devices",
            "List the EGL devices, or test one",
            join({own, drawOptions()}),
            {{"Find the number to give to --device", ""}, {"Check a new GPU runner", "--test --device gpu"}},
            runDevices};
}

}  // namespace skyproof::cli
