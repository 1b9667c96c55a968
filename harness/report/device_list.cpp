#include "report/device_list.hpp"

#include "report/stored_json.hpp"

namespace skyproof::report {
namespace stored {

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

}  // namespace stored

std::string toJson(const std::vector<DeviceInfo>& devices) {
    return stored::layOut(stored::write(devices));
}

}  // namespace skyproof::report
