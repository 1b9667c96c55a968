#pragma once

#include "run/headless_renderer.hpp"
#include "run/sources/picture_source.hpp"

namespace skyproof::run {

/// Draws one settled frame of each checkpoint, and times nothing.
class RenderedSource : public PictureSource {
public:
    RenderedSource(std::shared_ptr<const World> world, const DrawOptions& options, bool withDepth = false);

    HeadlessRenderer& headless() { return headless_; }
    SourceFacts facts() const override;
    void capture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out) final;

protected:
    /// Draws `captured.view`.
    virtual void draw(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out);

private:
    void checkDataUnchanged(CapturedCheckpoint& captured);

    std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
    HeadlessRenderer headless_;
    SourceFacts facts_;
    bool withDepth_;
};

}  // namespace skyproof::run
