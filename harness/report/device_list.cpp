#include "report/device_list.hpp"

#include "serial/write.hpp"

namespace skyproof::report {

std::string toJson(const std::vector<DeviceInfo>& devices) {
    return serial::layOut(serial::write(devices));
}

}  // namespace skyproof::report
