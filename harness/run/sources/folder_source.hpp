#pragma once

#include <filesystem>

#include "run/sources/picture_source.hpp"

namespace skyproof::run {

/// Reads the pictures and the frame times that another renderer has left in a folder.
class FolderSource final : public PictureSource {
public:
    explicit FolderSource(std::filesystem::path folder) : folder_(std::move(folder)) {}

    SourceFacts facts() const override {
        return {{.renderer = "another renderer's captures", .deviceClass = "captures"}};
    }
    void capture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                 files::OutputFolder& out) override;

private:
    std::optional<std::filesystem::path> findPicture(report::Checkpoint& result) const;
    void readCapture(const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured,
                     const std::optional<std::filesystem::path>& otherwise = {}) const;

    std::filesystem::path folder_;
};

}  // namespace skyproof::run
