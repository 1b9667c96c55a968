// Compares a picture with its golden and its reference, and writes a checkpoint's files.
#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <string>

#include <skyproof/capture.hpp>

#include "files/output_folder.hpp"
#include "report/record.hpp"
#include "report/report.hpp"
#include "run/causes/inventory.hpp"
#include "run/view.hpp"

namespace skyproof::run {

/// A checkpoint that has been drawn, and not yet judged.
struct CapturedCheckpoint {
    explicit CapturedCheckpoint(const manifest::Checkpoint& checkpoint)
        : result{.name = checkpoint.name,
                 .description = checkpoint.description,
                 .tags = checkpoint.tags,
                 .settingsHash = serial::hexOf(checkpoint.settings),
                 .tolerance = checkpoint.tolerance,
                 .region = checkpoint.area.region} {}

    report::Checkpoint result;
    bool faulty = false;               ///< The checkpoint is an error; `result.messages` says why.
    std::optional<Capture> capture;    ///< Includes the drawn objects if `view` is set.
    std::optional<RenderInputs> view;  ///< None for another renderer's picture.
    std::vector<TileKey> listedTiles;
    std::vector<ShaderFile> shaders;  ///< Those that the renderer had compiled when it drew this.
    std::vector<std::uint8_t> alpha;  ///< The alpha channel of another renderer's picture, if it is not opaque.
    std::future<Capture> arriving;  ///< The pending `capture`, while the GPU works. Only the drawing thread may get it.

    std::vector<CapturedCheckpoint> keyframes;

    /// Adds the next keyframe, named and judged as `checkpoint` says.
    CapturedCheckpoint& addKeyframe(const manifest::Checkpoint& checkpoint, int frame);

    void fault(const std::string& message) {
        faulty = true;
        result.messages.push_back(message);
    }
};

/// Makes the checkpoint an error, and keeps every pass's picture, if `agrees` refuses any of them. `picturesByHash`
/// holds the pictures of the passes that have a `pixelHash`.
void checkPassesAgree(const std::map<std::string, Image>& picturesByHash,
                      const std::function<bool(const Image&)>& agrees, CapturedCheckpoint& captured,
                      files::OutputFolder& out);

struct Judge {
    files::OutputFolder& out;
    std::filesystem::path goldenFolder;
    report::Device device;
    std::string program;  ///< The version of skyproof.
    bool embedReferences = false;

    /// Judges a checkpoint, on any thread. A damaged golden or screenshot becomes its error, and is not thrown.
    report::Checkpoint operator()(const manifest::Checkpoint& checkpoint, CapturedCheckpoint captured) const;
    /// The record to store beside a capture. `inventory` is null for another renderer's picture.
    report::Record recordFor(const CapturedCheckpoint& captured, const Inventory* inventory) const;
};

}  // namespace skyproof::run
