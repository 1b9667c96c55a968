#include "gl/egl.hpp"

#include <array>
#include <string>

#include <EGL/eglext.h>
#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::gl {

namespace {

bool listsExtension(const char* extensions, const std::string& name) {
    return extensions != nullptr && fmt::format(" {} ", extensions).find(" " + name + " ") != std::string::npos;
}

template <typename Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

MachineError eglFailure(const char* step) {
    return MachineError(fmt::format("{} failed with EGL error {:#x}", step, eglGetError()));
}

}  // namespace

std::vector<Adapter> listAdapters() {
    const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    std::vector<Adapter> adapters;
    if (listsExtension(extensions, "EGL_EXT_platform_device")) {
        const auto queryDevices = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
        const auto queryString = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
        std::array<EGLDeviceEXT, 64> devices{};
        EGLint count = 0;
        if (queryDevices != nullptr && queryString != nullptr) queryDevices(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i) {
            adapters.push_back(
                {EGL_PLATFORM_DEVICE_EXT, devices.at(i),
                 listsExtension(queryString(devices.at(i), EGL_EXTENSIONS), "EGL_MESA_device_software")});
        }
    }
    if (adapters.empty() && listsExtension(extensions, "EGL_MESA_platform_surfaceless")) {
        adapters.push_back({EGL_PLATFORM_SURFACELESS_MESA});
    }
    return adapters;
}

EglContext::EglContext(const Adapter& adapter)
    : display_(eglGetPlatformDisplay(adapter.platform, adapter.device, nullptr)) {
    if (display_ == EGL_NO_DISPLAY) throw eglFailure("opening the device");
    // The display is never terminated: the whole process shares it, other contexts included.
    if (eglInitialize(display_, nullptr, nullptr) != EGL_TRUE) throw eglFailure("initialising the device");
    if (eglBindAPI(EGL_OPENGL_API) != EGL_TRUE) throw eglFailure("choosing desktop OpenGL");

    // Ask for GPU reset notification first, then retry without it, since not every driver supports it.
    for (const EGLint resetKey : {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_NONE}) {
        const std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    resetKey,
                                    EGL_LOSE_CONTEXT_ON_RESET,
                                    EGL_NONE};
        context_ = eglCreateContext(display_, nullptr, EGL_NO_CONTEXT, attributes.data());
        if (context_ != EGL_NO_CONTEXT) break;
    }
    if (context_ == EGL_NO_CONTEXT) throw eglFailure("making an OpenGL 3.3 core context");
    if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) != EGL_TRUE) {
        const std::string message = eglFailure("using a context without a surface").what();
        eglDestroyContext(display_, context_);
        throw MachineError(message);
    }
}

EglContext::~EglContext() {
    if (eglGetCurrentContext() == context_) {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (previous_.context != EGL_NO_CONTEXT) {
            eglMakeCurrent(previous_.display, previous_.draw, previous_.read, previous_.context);
        }
    }
    eglDestroyContext(display_, context_);
}

const char* EglContext::driverName() const {
    if (!listsExtension(eglQueryString(display_, EGL_EXTENSIONS), "EGL_MESA_query_driver")) return nullptr;
    return eglFunction<PFNEGLGETDISPLAYDRIVERNAMEPROC>("eglGetDisplayDriverName")(display_);
}

}  // namespace skyproof::gl
