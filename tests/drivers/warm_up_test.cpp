// What the driver says through KHR_debug while frames are timed. llvmpipe says nothing of compiling, so ci/drivers runs
// this on radeonsi too, and there with SKYPROOF_WHOLE, which takes every shipped checkpoint.
#include <cstdlib>
#include <mutex>
#include <optional>
#include <utility>

#include <gmock/gmock.h>

#include "gl/api.hpp"
#include "manifest/load.hpp"
#include "run/headless_renderer.hpp"
#include "support/files.hpp"

namespace skyproof {
namespace {

/// Gathers the messages about compiling and about static buffers. They may come from the driver's own threads.
class DriverComplaints {
public:
    DriverComplaints() {
        glEnable(GL_DEBUG_OUTPUT);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(hear, this);
    }
    DriverComplaints(const DriverComplaints&) = delete;
    DriverComplaints& operator=(const DriverComplaints&) = delete;
    ~DriverComplaints() { glDebugMessageCallback(nullptr, nullptr); }

    std::vector<std::string> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(messages_, {});
    }

private:
    static void hear(GLenum source, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                     const char* text, const void* listener) {
        if (source != GL_DEBUG_SOURCE_SHADER_COMPILER &&
            std::string_view(text).find("GL_STATIC_DRAW") == std::string_view::npos)
            return;
        const auto& self = *static_cast<const DriverComplaints*>(listener);
        const std::scoped_lock lock(self.mutex_);
        self.messages_.emplace_back(text);
    }

    mutable std::mutex mutex_;
    mutable std::vector<std::string> messages_;
};

std::vector<manifest::Checkpoint> checkpointsToStream() {
    const std::filesystem::path folder = test::sourceFolder() / "manifests";
    if (std::getenv("SKYPROOF_WHOLE") == nullptr)
        return manifest::loadView(folder / "world.json", "undercroft", {}).checkpoints;
    std::vector<manifest::Checkpoint> all;
    for (const char* suite : {"demo.json", "sky.json", "world.json", "looks.json", "flight.json"}) {
        std::ranges::move(manifest::load(folder / suite).checkpoints, std::back_inserter(all));
    }
    return all;
}

TEST(WarmUp, LeavesTheDriverNothingToCompileAndNoStaticBufferToWrite) {
    constexpr Size kSize{160, 90};
    constexpr std::size_t kOddBudgetBytes = 700'001;  // It cuts uploads at every alignment.
    run::HeadlessRenderer headless(run::openWorld({.named = true}), {});
    Renderer& renderer = headless.renderer();
    renderer.setBudget({.uploadBytesPerFrame = kOddBudgetBytes});

    std::optional<Look> warmedUpFor;
    for (manifest::Checkpoint& checkpoint : checkpointsToStream()) {
        checkpoint.size = kSize;
        const run::RenderInputs view = run::resolve(headless.world(), checkpoint);
        headless.show(view);
        if (std::exchange(warmedUpFor, view.scene.look) != view.scene.look) renderer.warmUp(kSize);

        // radeonsi optimises in the background, and tells whoever was listening when it was first asked.
        DriverComplaints complaints;
        do {
            renderer.frame(view.camera);
        } while (!renderer.settled());
        EXPECT_THAT(complaints.take(), testing::IsEmpty()) << checkpoint.name;
    }
}

}  // namespace
}  // namespace skyproof
