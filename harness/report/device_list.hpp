#pragma once

#include <string>
#include <vector>

#include <skyproof/device.hpp>

#include "serial/shapes.hpp"

namespace skyproof::serial {

template <>
struct AsObject<DeviceInfo> {
    static void members(auto& visit, auto& device) {
        visit("index", device.index);
        visit("vendor", device.vendor);
        visit("renderer", device.renderer);
        visit("version", device.version);
        visit("software", device.software);
        visit("class", device.family);
        visit("problem", device.problem);
    }
};

}  // namespace skyproof::serial

namespace skyproof::report {

/// What `devices --json` prints.
std::string toJson(const std::vector<DeviceInfo>& devices);

}  // namespace skyproof::report
