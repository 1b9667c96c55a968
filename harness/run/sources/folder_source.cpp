#include "run/sources/folder_source.hpp"

#include <fmt/format.h>

#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "run/flight/flight.hpp"
#include "run/goldens.hpp"
#include "run/sources/passes_file.hpp"

namespace skyproof::run {

void FolderSource::capture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                           files::OutputFolder& out) {
    const auto passesFile = folder_ / (checkpoint.name + ".passes.json");
    std::map<std::string, Image> picturesByHash;
    std::optional<std::filesystem::path> lastImage;
    for (auto& [pass, image] : files::isFile(passesFile) ? readPasses(passesFile) : std::vector<ForeignPass>()) {
        if (!image.empty()) {
            Image picture = compare::readPicture(lastImage.emplace(image));
            pass.pixelHash = hashOf(picture);
            picturesByHash.emplace(pass.pixelHash, std::move(picture));
        }
        captured.result.passes.push_back(std::move(pass));
    }
    readCapture(checkpoint, captured, lastImage);
    // Another renderer need not repeat itself to the byte, so its passes are held to the checkpoint's tolerance.
    const auto agrees = [&](const Image& picture) {
        return compare::comparePictures(captured.capture->image, picture,
                                        {checkpoint.tolerance, checkpoint.area.load()})
            .diff.pass;
    };
    checkPassesAgree(picturesByHash, agrees, captured, out);

    if (!checkpoint.path) return;
    // With aboveGround the eye's height is not known here, so the frames' numbers are only near the true ones.
    for (const int frame : Flight(checkpoint, {.camera = {checkpoint.position}}).keyframes()) {
        CapturedCheckpoint& keyframe = captured.addKeyframe(checkpoint, frame);
        try {
            readCapture(checkpoint, keyframe);
        } catch (const InputError& error) {
            keyframe.fault(error.what());
        }
    }
}

std::optional<std::filesystem::path> FolderSource::findPicture(report::Checkpoint& result) const {
    std::optional<std::filesystem::path> found;
    for (const char* ending : {".png", ".jpg", ".jpeg"}) {
        const auto file = folder_ / (result.name + ending);
        if (!files::isFile(file)) continue;
        if (found)
            result.warnings.push_back(
                fmt::format("{} was judged, and not {}", found->string(), file.filename().string()));
        found = found.value_or(file);
    }
    return found;
}

void FolderSource::readCapture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                               const std::optional<std::filesystem::path>& otherwise) const {
    const std::string& name = captured.result.name;
    const auto file = findPicture(captured.result).value_or(otherwise.value_or(folder_ / (name + ".png")));
    const files::Bytes content = files::read(file, compare::kMaxPictureFileBytes);
    captured.capture = Capture{compare::decodePicture(content, file.string())};
    captured.alpha = compare::decodeAlpha(content);
    if (!checkpoint.statesSize || captured.capture->image.size == checkpoint.size) return;
    captured.result.wantedSize = checkpoint.size;
    captured.result.warnings.push_back(
        fmt::format("the picture is {}x{}, and the checkpoint's size is {}x{}", captured.capture->image.size.width,
                    captured.capture->image.size.height, checkpoint.size.width, checkpoint.size.height));
}

}  // namespace skyproof::run
