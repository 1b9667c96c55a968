// What `devices --test` prints.
#pragma once

#include <string>

#include "fitness/device_test.hpp"

namespace skyproof::fitness {

std::string toText(const DeviceTest& test);
std::string toJson(const DeviceTest& test);

}  // namespace skyproof::fitness
