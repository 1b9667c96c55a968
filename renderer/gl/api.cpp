#include "gl/api.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::gl {

// Requiring these extensions instead of OpenGL 4.5 lets softpipe run everything.
constexpr auto kExtensions = std::to_array<std::string_view>({
    "GL_ARB_base_instance",
    "GL_ARB_clip_control",
    "GL_ARB_direct_state_access",
    "GL_ARB_draw_buffers_blend",
    "GL_ARB_multi_draw_indirect",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shading_language_420pack",
    "GL_ARB_texture_storage",
    "GL_ARB_vertex_attrib_binding",
});

void requireFeatures() {
    if (glGetString(GL_VERSION) == nullptr) throw MachineError("no OpenGL context is current on this thread");
    GLint major = 0, minor = 0, count = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    if (std::pair(major, minor) < std::pair(3, 3)) throw MachineError("the OpenGL context is older than 3.3");
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    std::set<std::string_view> offered;
    for (GLint i = 0; i < count; ++i) offered.emplace(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)));

    std::string lacking;
    for (const std::string_view name : kExtensions) {
        if (!offered.contains(name)) lacking += fmt::format(" {}", name);
    }
    if (!lacking.empty()) throw MachineError("the OpenGL driver lacks" + lacking);
}

void throwOnError() {
    switch (const GLenum error = glGetError()) {
        case GL_NO_ERROR: return;
        case GL_OUT_OF_MEMORY: throw MachineError("the GPU is out of memory");
        case GL_CONTEXT_LOST: throw MachineError("the OpenGL context was lost");
        default: throw MachineError(fmt::format("OpenGL reported error {:#x}", error));
    }
}

bool isSoftware() {
    return namesSoftware(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

bool namesSoftware(std::string_view renderer) {
    // Zink, virgl and d3d12 quote the name of the device beneath them, and virgl quotes llvmpipe's in capitals.
    constexpr auto kSoftware = std::to_array<std::string_view>({
        "llvmpipe",
        "softpipe",
        "lavapipe",
        "swiftshader",
        "basic render driver",
        "software rasterizer",
        "software renderer",
    });
    const auto lowerCase = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
    };
    return std::ranges::any_of(
        kSoftware, [&](std::string_view name) { return !std::ranges::search(renderer, name, {}, lowerCase).empty(); });
}

}  // namespace skyproof::gl
