#include "run/sources/folder_source.hpp"

#include <fmt/format.h>

#include "compare/picture_file.hpp"
#include "files/files.hpp"

namespace skyproof::run {

void FolderSource::capture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                           files::OutputFolder& /*out*/) {
    const auto file = folder_ / (checkpoint.name + ".png");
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
