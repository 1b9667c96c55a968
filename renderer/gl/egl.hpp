// Contexts on EGL's two headless platforms. The default display is never used: it fails without DISPLAY, and hangs
// on a display that does not answer.
#pragma once

#include <vector>

#define EGL_NO_X11
#include <EGL/egl.h>

namespace skyproof::gl {

/// An EGL device or platform on which a context can be created.
struct Adapter {
    EGLenum platform = 0;
    void* device = nullptr;
    /// Whether this is Mesa's "software" device. It often is software, but Zink, virgl and d3d12 reach GPUs through it.
    bool listedAsSoftware = false;
};

/// The adapters, in EGL's order. If EGL cannot list devices, Mesa's surfaceless platform is used instead.
std::vector<Adapter> listAdapters();

/// A surfaceless OpenGL 3.3 core context. It is current while it lives, and then restores the previous context.
class EglContext {
public:
    /// Throws MachineError, naming the step that failed.
    explicit EglContext(const Adapter& adapter);
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext();

    /// Mesa's name for the driver, or null.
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
