// OpenGL's declarations. GLVND's libOpenGL exports every core function and sends it to the current context's driver,
// so there is no loader.
#pragma once

#include <string_view>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace skyproof::gl {

/// Throws MachineError unless the current context has OpenGL 3.3 and every extension that the renderer uses.
void requireFeatures();

/// Throws MachineError if any call since the last check has failed.
void throwOnError();

/// Whether the current context draws on the CPU.
bool isSoftware();
/// Whether a GL_RENDERER string, in any letter case, is that of a device which draws on the CPU.
bool namesSoftware(std::string_view renderer);

}  // namespace skyproof::gl
