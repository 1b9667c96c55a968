// Contexts on EGL's two headless platforms. The default display is never used: it fails without DISPLAY, and hangs
// on a display that does not answer.
#pragma once

#include <vector>

#define EGL_NO_X11
#include <EGL/egl.h>

namespace skyproof::gl {

/// Something to make a context on.
struct Adapter {
    EGLenum platform = 0;
    void* device = nullptr;
    bool knownToBeSoftware = false;
};

/// In EGL's order. Where it cannot list devices, Mesa's surfaceless platform stands in for them.
std::vector<Adapter> listAdapters();

/// An OpenGL 3.3 core context with no surface. It is current while it lives, and the one before it is current again
/// afterwards.
class EglContext {
public:
    /// Throws MachineError, naming the step that failed.
    explicit EglContext(const Adapter& adapter);
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext();

    /// Mesa's name for the driver, or nothing.
    const char* driverName() const;

private:
    struct Binding {
        EGLDisplay display = eglGetCurrentDisplay();
        EGLSurface draw = eglGetCurrentSurface(EGL_DRAW), read = eglGetCurrentSurface(EGL_READ);
        EGLContext context = eglGetCurrentContext();
    };

    Binding previous_;
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace skyproof::gl
