#pragma once

#include <string>
#include <vector>

#include <skyproof/device.hpp>

namespace skyproof::report {

/// What `devices --json` prints.
std::string toJson(const std::vector<DeviceInfo>& devices);

}  // namespace skyproof::report
