#pragma once

#include <map>

#include "run/judge.hpp"

namespace skyproof::run {

/// What a source says of itself, for the report.
struct SourceFacts {
    report::Device device;
    std::vector<ShaderFile> shaders;
    std::map<std::string, Fingerprint> filesRead;  ///< A hash of each of the world's files that has been read so far.
    Milliseconds warmUpTime{};
};

/// Where a run's pictures and frame times come from.
class PictureSource {
public:
    PictureSource() = default;
    PictureSource(const PictureSource&) = delete;
    PictureSource& operator=(const PictureSource&) = delete;
    virtual ~PictureSource() = default;

    virtual SourceFacts facts() const = 0;
    /// Whether it measures time on this machine, so that no other work may run beside it.
    virtual bool needsQuiet() const { return false; }
    /// Called before `capture`, with the checkpoint that will follow that one, so that loading it may begin early.
    virtual void preload(const manifest::Checkpoint& /*later*/) {}
    /// Fills in the picture, and the passes if it has any. An InputError is the checkpoint's error, and the run goes
    /// on.
    virtual void capture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                         files::OutputFolder& out) = 0;
};

}  // namespace skyproof::run
