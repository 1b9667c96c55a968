#pragma once

#include "run/headless_renderer.hpp"
#include "run/sources/picture_source.hpp"
#include "streaming/preloader.hpp"

namespace skyproof::run {

/// How flights are looked at frame by frame.
struct InspectionOptions {
    /// A flight is flown under the tightest of these. With none, only its last picture is drawn.
    std::vector<manifest::NamedBudget> budgets;
    bool ofEveryFlight = false;             ///< If false, only flights with a limit on pop are inspected.
    files::OutputFolder* frames = nullptr;  ///< Where to write every frame, if anywhere.
};

/// Draws one settled frame of each checkpoint, and times nothing.
class RenderedSource : public PictureSource {
public:
    RenderedSource(std::shared_ptr<const World> world, const DrawOptions& options, bool withDepth = false);

    HeadlessRenderer& headless() { return headless_; }
    void inspectFlights(InspectionOptions options) { inspection_ = std::move(options); }
    SourceFacts facts() const override;
    void preload(const manifest::Checkpoint& later) final;
    void capture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out) final;

protected:
    /// Draws `captured.view`.
    virtual void draw(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out);

private:
    void describeWorld(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured);
    void followRoute(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out);
    void checkDataUnchanged(CapturedCheckpoint& captured);

    std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
    HeadlessRenderer headless_;
    streaming::Preloader preloader_;
    SourceFacts facts_;
    InspectionOptions inspection_;
    bool withDepth_;
};

}  // namespace skyproof::run
