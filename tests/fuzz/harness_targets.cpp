// The files that users write, and those that the program stores and reads back.

#include "compare/picture_file.hpp"
#include "formats/text.hpp"
#include "fuzz/target.hpp"
#include "manifest/load.hpp"
#include "report/documents.hpp"
#include "report/record.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/reports.hpp"

namespace skyproof::fuzz {
namespace {

Bytes bytesOfText(std::string_view text) {
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

std::filesystem::path stored(std::span<const std::byte> content) {
    static const test::ScratchFolder folder;
    const std::string name = std::string(kFileStem) + ".json";
    std::filesystem::remove(folder.path() / name);  // Writing over a file waits for the disk.
    return folder.put(name, content);
}

/// Checksums would stop nearly every mutation of a PNG. So two files stand for one that is made here, of the first's
/// width, height, depth, colour type and interlacing, and the second's rows.
void usePicture(const Target& /*target*/, const Files& files) {
    Bytes content = files.front();
    if (files.size() > 1) {
        const auto header = formats::Reader(kFileStem, content).at<std::array<std::uint8_t, 5>>(0);
        const std::string palette = test::pngChunk("PLTE", std::string(48, 'x'));
        content = bytesOfText(test::pngOf({{header[0], header[1]},
                                           char(header[2]),
                                           char(header[3]),
                                           {reinterpret_cast<const char*>(files[1].data()), files[1].size()},
                                           header[3] == 3 ? palette : "",
                                           header[4] != 0}));
    }
    const Image picture = compare::decodePicture(content, std::string(kFileStem));
    require(picture.size.area() > 0 && picture.pixels.size() == picture.size.area(), "a picture has all its pixels");
}

std::vector<Files> smallPictures(const Files& /*none*/) {
    using namespace std::string_view_literals;
    const Image noise = test::noisePicture({19, 11}, 1);
    Bytes turned = test::jpegOf(noise, 95);
    const Bytes exif = bytesOfText(
        "\xFF\xE1\0\x1E"
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"sv);
    turned.insert(turned.begin() + 2, exif.begin(), exif.end());
    std::vector<Files> seeds{{compare::encodePng(noise)}, {test::jpegOf(noise, 50)}, {turned}};
    for (const auto& [colourType, channels] : {std::pair(0, 1), {2, 3}, {3, 1}, {4, 2}, {6, 4}}) {
        const std::string header{4, 4, 8, char(colourType), 0};
        seeds.push_back({bytesOfText(header), Bytes(4 * (1 + 4 * channels), std::byte{1})});
    }
    return seeds;
}

void useManifest(const Target& /*target*/, const Files& files) {
    const manifest::Manifest read = manifest::load(stored(files.front()));
    require(!read.checkpoints.empty(), "a manifest has a checkpoint");
    for (const manifest::Checkpoint& checkpoint : read.checkpoints) {
        require(manifest::isValidName(checkpoint.name), "names are safe as files' names");
    }
}

/// As it is, and as UTF-16 with a byte-order mark.
std::vector<Files> manifestsOnly(const Files& files) {
    const std::string text = formats::decodeText(files.front(), kFileStem);
    if (text.find(R"("checkpoints": [)") == std::string::npos) return {};
    Bytes wide = bytesOfText("\xFF\xFE");
    for (const std::byte byte : files.front()) wide.insert(wide.end(), {byte, std::byte{0}});
    return {files, {wide}};
}

void useReport(const Target& /*target*/, const Files& files) {
    const report::Report read = report::readReport(stored(files.front()));
    report::toHtml(read);
    report::toJunit(read);
    report::toSummary(read);
    const std::string written = report::toJson(read);
    require(report::toJson(report::readReport(stored(bytesOfText(written)))) == written, "a report reads back");
}

std::vector<Files> writtenReports(const Files& /*none*/) {
    report::Report run = test::madeUpReport(4);
    for (report::Checkpoint& checkpoint : run.checkpoints) {
        checkpoint.passes.resize(std::min<std::size_t>(checkpoint.passes.size(), 1));
        for (report::LoadPass& pass : checkpoint.passes) pass.frames.resize(2);
    }
    return {{bytesOfText(report::toJson(run))}};
}

void useRecord(const Target& /*target*/, const Files& files) {
    const std::string written = report::toJson(report::readRecord(stored(files.front())));
    require(report::toJson(report::readRecord(stored(bytesOfText(written)))) == written, "a record reads back");
}

std::vector<Files> recordsOnly(const Files& files) {
    if (formats::decodeText(files.front(), kFileStem).find(R"("pixelHash")") == std::string::npos) return {};
    return {files};
}

}  // namespace

std::vector<Target> harnessTargets() {
    return {
        {"picture", {}, usePicture, smallPictures},
        {"manifest", {".json"}, useManifest, manifestsOnly},
        {"report", {}, useReport, writtenReports},
        {"record", {".json"}, useRecord, recordsOnly},
    };
}

}  // namespace skyproof::fuzz
