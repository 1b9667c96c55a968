#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/core.h>

#include <skyproof/device.hpp>
#include <skyproof/error.hpp>

#include "gl/api.hpp"
#include "gl/egl.hpp"
#include "gl/test_card.hpp"

namespace skyproof {

namespace {

std::string glText(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

/// The first word in lower case, which is safe as the name of a golden folder.
std::string firstWordInLowerCase(const std::string& text) {
    std::string word;
    for (const unsigned char letter : text) {
        if (std::isalnum(letter) == 0) break;
        word += char(std::tolower(letter));
    }
    return word.empty() ? "unknown" : word;
}

struct Attempt {
    DeviceInfo info;
    std::unique_ptr<gl::EglContext> context;  // None if the device is unusable.
};

Attempt tryAdapter(const gl::Adapter& adapter, int index) {
    DeviceInfo info{.index = index, .software = adapter.listedAsSoftware};
    try {
        auto context = std::make_unique<gl::EglContext>(adapter);
        info.vendor = glText(GL_VENDOR);
        info.renderer = glText(GL_RENDERER);
        info.version = glText(GL_VERSION);
        info.software = gl::isSoftware();
        // Mesa calls every driver behind its software device "swrast", and only the renderer's name tells them apart.
        const char* driver = context->driverName();
        const bool isSwrast = adapter.listedAsSoftware || info.software;
        info.family = firstWordInLowerCase(isSwrast ? info.renderer : driver != nullptr ? driver : info.vendor);
        gl::requireFeatures();
        return {info, std::move(context)};
    } catch (const MachineError& error) {
        info.problem = error.what();
        return {info};
    }
}

/// The indices of the adapters to try, those most likely to be of the chosen kind first.
std::vector<int> candidatesFor(DeviceChoice choice, const std::vector<gl::Adapter>& adapters) {
    std::vector<int> indices(adapters.size());
    std::iota(indices.begin(), indices.end(), 0);
    if (const int* wanted = std::get_if<int>(&choice)) std::erase_if(indices, [&](int i) { return i != *wanted; });
    const bool softwareFirst = choice == DeviceChoice(DeviceKind::Software);
    std::ranges::stable_partition(indices, [&](int i) { return adapters[i].listedAsSoftware == softwareFirst; });
    return indices;
}

std::string objectionTo(const DeviceInfo& info, DeviceChoice choice) {
    if (!info.problem.empty()) return info.problem;
    if (choice == DeviceChoice(DeviceKind::Gpu) && info.software) return info.renderer + " is software";
    if (choice == DeviceChoice(DeviceKind::Software) && !info.software) return info.renderer + " is hardware";
    return {};
}

std::string noDeviceMessage(DeviceChoice choice, std::size_t listed) {
    if (listed == 0) return "EGL lists no device; install a GPU's driver, or Mesa (libegl-mesa0 and libgl1-mesa-dri)";
    if (const int* index = std::get_if<int>(&choice)) {
        return fmt::format("device {} cannot be used (EGL lists {}, numbered from 0)", *index, listed);
    }
    return choice == DeviceChoice(DeviceKind::Gpu) ? "no GPU can be used" : "no device can be used";
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> devices;
    for (const gl::Adapter& adapter : gl::listAdapters())
        devices.push_back(tryAdapter(adapter, int(devices.size())).info);
    return devices;
}

struct Device::Context {
    DeviceInfo info;
    std::unique_ptr<gl::EglContext> egl;
};

Device::Device(DeviceChoice choice) {
    const std::vector<gl::Adapter> adapters = gl::listAdapters();
    std::string message;
    const auto open = [&](DeviceChoice wanted) {
        message = noDeviceMessage(choice, adapters.size());
        for (const int index : candidatesFor(wanted, adapters)) {
            Attempt attempt = tryAdapter(adapters[index], index);
            const std::string objection = objectionTo(attempt.info, wanted);
            if (objection.empty()) return std::make_unique<Context>(Context{attempt.info, std::move(attempt.context)});
            message += fmt::format("\n  device {}: {}", index, objection);
        }
        return std::unique_ptr<Context>();
    };
    // Only an open device shows whether it is software, and one that is must not win over a GPU that follows it.
    if (choice == DeviceChoice(DeviceKind::Auto) && adapters.size() > 1) context_ = open(DeviceKind::Gpu);
    if (!context_) context_ = open(choice);
    if (!context_) throw MachineError(message);
}

Device::~Device() = default;

const DeviceInfo& Device::info() const {
    return context_->info;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it draws in this device's context.
Fingerprint Device::fingerprint() const {
    return gl::hashOfTestCard();
}

}  // namespace skyproof
