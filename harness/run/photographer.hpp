// Makes each checkpoint's picture: by timed passes, by one settled frame, or from another renderer's file.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "run/judge.hpp"
#include "run/options.hpp"
#include "run/timing/trace.hpp"

namespace skyproof::run {

class Photographer {
public:
    /// Opens the world and the device, unless the pictures come from files.
    Photographer(const manifest::Data& data, std::vector<manifest::NamedBudget> budgets, const RunOptions& options);

    const report::Device& device() const { return device_; }
    std::vector<ShaderFile> shaders() {
        return headless_ ? headless_->renderer().shaders() : std::vector<ShaderFile>();
    }
    /// The content of each of the world's files that has been read so far.
    std::map<std::string, Fingerprint> filesRead() const;
    Milliseconds warmUpTime() const { return warmUpTime_; }
    const Trace& trace() const { return trace_; }

    /// Missing or damaged data is the captured's fault, and is not thrown. Pictures that disagree go to `out`.
    CapturedCheckpoint shoot(const manifest::Checkpoint& checkpoint, files::OutputFolder& out);

private:
    void draw(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out);
    void readCapture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured) const;
    void checkDataStayed(CapturedCheckpoint& captured);
    void warmUp(const RenderInputs& view);
    void timePasses(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured, files::OutputFolder& out);
    void judgeTimes(const manifest::Checkpoint& checkpoint, report::Checkpoint& result) const;

    const RunOptions& options_;
    std::vector<manifest::NamedBudget> budgets_;
    std::shared_ptr<const World> world_;
    std::optional<HeadlessRenderer> headless_;
    report::Device device_;
    std::set<std::pair<Size, Yards>> warmedUp_;  ///< The view distance sizes the renderer's pools.
    Milliseconds warmUpTime_{};
    Trace trace_;
};

}  // namespace skyproof::run
