// The facade: say what to show and where from, then draw frames while the world streams in.
#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <skyproof/camera.hpp>
#include <skyproof/capture.hpp>
#include <skyproof/host.hpp>
#include <skyproof/problem.hpp>
#include <skyproof/scene.hpp>
#include <skyproof/sky.hpp>
#include <skyproof/streaming.hpp>
#include <skyproof/world.hpp>

namespace skyproof {

struct RendererOptions {
    int workers = 0;                     ///< Loader threads; 0 chooses from the number of cores.
    std::filesystem::path shaderFolder;  ///< A copy of shaders/ to use instead of the built-in one.
    /// How many bytes of decoded assets are cached beyond the peak in use. The cache belongs to the world, so among
    /// renderers that share a world the latest decides.
    std::size_t cacheBytes = std::size_t{32} << 20;
    Milliseconds loadTimeout{120'000};  ///< Waiting longer than this for one asset is a MachineError.

    /// Makes `capture` upload only what it draws, which on a real map is about half. The picture is the same. A `frame`
    /// that follows first uploads the rest, outside its budget and its time.
    bool capturesUploadOnDemand = false;
};

/// The name of a framebuffer object in the current context.
enum class FramebufferName : unsigned {};

/// Draws with the OpenGL context that is current on the constructing thread. The context must outlive the renderer,
/// and only that thread may call the renderer.
///
/// An absent file is drawn around and listed by `missingAssets`. A damaged one makes `frame`, `settle` or `capture`
/// throw DataError, unless the scene allows damage; the renderer stays usable for scenes that do not need that file.
class Renderer {
public:
    /// Compiles the shaders. Throws InputError for one that does not compile, and MachineError if the context lacks
    /// something.
    explicit Renderer(std::shared_ptr<const World> world, const RendererOptions& options = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Unloads, draws once with every program and state, and sizes the GPU pools for the scene, so that neither shader
    /// compilation nor pool growth shows in frame times.
    void warmUp(Size size);

    /// Sizes the GPU's pools for all that the scene needs at the focus, so that no frame has to grow them while it
    /// streams in. This reads every such file, so call it behind a loading screen, after `warmUp`. It unloads the
    /// world.
    void reservePools(const Camera& camera);

    /// A look's shaders are compiled when a scene first asks for it. Throws InputError for a look that is out of range.
    void setScene(const Scene& scene);
    void setEnvironment(const Environment& environment);
    /// Draws this sky instead of resolving one from the environment. Passing none ends the override.
    void overrideSky(const std::optional<SkyFrame>& sky);
    /// Smoothing is off by default. The sky snaps when the scene changes, the hour jumps or the eye teleports.
    void setSkySmoothing(const std::optional<SkySmoothing>& smoothing);
    /// Until this is called, the focus is at the origin.
    void setFocus(const Focus& focus);
    void setBudget(const Budget& budget, Pacing pacing = Pacing::Lockstep);

    /// Has every frame and capture call the host's pass. An empty function removes it.
    void setHostPass(HostPass pass);
    void setFrameSync(FrameSync sync);
    /// The matrices with which a camera's frames are drawn.
    static FrameMatrices matricesOf(const Camera& camera);
    /// The last frame's depth, as `GL_DEPTH_COMPONENT32F`, to sample or to attach to a framebuffer. The name holds
    /// until the picture's size changes.
    TextureName lastDepth() const;

    /// Spends one budget on streaming, draws what has arrived, and by default waits for the GPU. The picture is also
    /// copied to `target`, if one is given.
    FrameStats frame(const Camera& camera, std::optional<FramebufferName> target = {});
    /// Whether the last frame was complete, and left nothing to stream.
    bool settled() const;
    /// Streams in all that the camera's picture needs, whatever the budget, without drawing.
    void settle(const Camera& camera);
    /// Settles, draws, and reads the picture back.
    Capture capture(const Camera& camera, const CaptureOptions& options = {});
    /// Like `capture`, but returns before the GPU has finished, so the next picture can be prepared meanwhile. Get or
    /// drop the future on this thread, while the context lives.
    std::future<Capture> startCapture(const Camera& camera, const CaptureOptions& options = {});
    /// Spends one budget and draws as `frame` does, and reads the picture back as `capture` does, complete or not.
    Capture captureFrame(const Camera& camera, const CaptureOptions& options = {});
    /// Reads back the picture of the last frame, as it was drawn.
    Image lastPicture() const;

    /// The absent files that the present picture needs, sorted. The list is whole once the world has settled.
    std::vector<std::string> missingAssets() const;
    /// Every problem with the files that the present picture needs, sorted by kind and then by file.
    std::vector<Problem> problems() const;
    Metrics metrics() const;
    /// Every shader file that the renderer has compiled so far, sorted.
    const std::vector<ShaderFile>& shaders() const;
    const World& world() const;

    /// Takes the world off the GPU. Decoded assets stay cached, so the next load is a warm one.
    void unload();
    /// Unloads, forgets all that has been read, and shrinks the GPU pools to what was last reserved, so the next load
    /// is a cold one.
    void dropCaches();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace skyproof
