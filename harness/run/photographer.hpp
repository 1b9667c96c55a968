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
    std::vector<ShaderFile> shaders() { return studio_ ? studio_->renderer().shaders() : std::vector<ShaderFile>(); }
    /// The content of each of the world's files that has been read so far.
    std::map<std::string, Fingerprint> filesRead() const;
    Milliseconds warmUpTime() const { return warmUpTime_; }
    const Trace& trace() const { return trace_; }

    /// Missing or damaged data is the shot's fault, and is not thrown. Pictures that disagree go to `out`.
    Shot shoot(const manifest::Checkpoint& checkpoint, files::OutputFolder& out);

private:
    void draw(const manifest::Checkpoint& checkpoint, Shot& shot, files::OutputFolder& out);
    void readCapture(const manifest::Checkpoint& checkpoint, Shot& shot) const;
    void checkDataStayed(Shot& shot);
    void warmUp(const View& view);
    void timePasses(const manifest::Checkpoint& checkpoint, Shot& shot, files::OutputFolder& out);
    void judgeTimes(const manifest::Checkpoint& checkpoint, report::Checkpoint& result) const;

    const RunOptions& options_;
    std::vector<manifest::NamedBudget> budgets_;
    std::shared_ptr<const World> world_;
    std::optional<Studio> studio_;
    report::Device device_;
    std::set<std::pair<Size, Yards>> warmedUp_;  ///< The view distance sizes the renderer's pools.
    Milliseconds warmUpTime_{};
    Trace trace_;
};

}  // namespace skyproof::run
