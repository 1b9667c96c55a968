#include "compare/picture_file.hpp"

#include <cstring>

#include <gmock/gmock.h>
#include <stb/stb_image.h>

#include <skyproof/error.hpp>

#include "compare/selection.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

namespace skyproof::compare {
namespace {

using namespace std::string_literals;

using test::pngChunk;
using test::pngOf;
using test::PngRecipe;

std::string textOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Image decoded(const std::string& content) {
    return decodePicture(std::as_bytes(std::span(content)), "shot");
}

Image decodedByStb(const std::string& content) {
    Size size;
    stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(content.data()), int(content.size()),
                                            &size.width, &size.height, nullptr, 3);
    Image image(size);
    std::copy_n(reinterpret_cast<const Rgb8*>(pixels), size.area(), image.pixels.begin());
    stbi_image_free(pixels);
    return image;
}

void expectRefusal(const std::string& content, const std::string& why) {
    EXPECT_THAT([&] { decoded(content); }, testing::ThrowsMessage<InputError>(
                                               testing::AllOf(testing::StartsWith("shot: "), testing::HasSubstr(why))))
        << content.size() << " bytes";
}

TEST(Png, WhatIsWrittenIsReadBackAndByAnotherDecoderToo) {
    const test::ScratchFolder folder;
    for (const Size size : {Size{1, 1}, {1, 9}, {37, 1}, {131, 77}}) {
        const Image picture = test::noisePicture(size, 1);
        writePng(folder.path() / "new/a.png", picture);
        EXPECT_TRUE(readPicture(folder.path() / "new/a.png") == picture);
        EXPECT_TRUE(decodedByStb(textOf(encodePng(picture))) == picture);
    }
}

TEST(Png, EveryRowFilterReadsAsInAnotherDecoder) {
    for (const int channels : {3, 4}) {
        for (int firstFilter = 0; firstFilter < 5; ++firstFilter) {
            const Image noise = test::noisePicture({80, 12}, 7);
            std::string rows;
            for (int y = 0; y < 12; ++y) {
                rows += char((firstFilter + y) % 5);
                rows.append(reinterpret_cast<const char*>(&noise.at(0, y)), 53 * channels);
            }
            const std::string png = pngOf({{53, 12}, 8, channels == 3 ? '\2' : '\6', rows});
            EXPECT_TRUE(decoded(png) == decodedByStb(png)) << channels << " channels from filter " << firstFilter;
        }
    }
}

TEST(Png, IsReadHoweverToolsSaveIt) {
    const auto pixelsOf = [](const PngRecipe& recipe) { return decoded(pngOf(recipe)).pixels; };
    const std::vector<Rgb8> greys{{0x11, 0x11, 0x11}, {0xEE, 0xEE, 0xEE}}, colours{{1, 2, 3}, {4, 5, 6}};
    EXPECT_EQ(pixelsOf({{2, 1}, 8, 0, "\0\x11\xEE"s}), greys);
    EXPECT_EQ(pixelsOf({{2, 1}, 4, 0, "\0\x1E"s}), greys);
    EXPECT_EQ(pixelsOf({{2, 1}, 16, 0, "\0\x11\x11\xEE\xEE"s}), greys);
    EXPECT_EQ(pixelsOf({{2, 1}, 8, 4, "\0\x11\0\xEE\x80"s}), greys) << "alpha is dropped, not composited";
    EXPECT_EQ(pixelsOf({{2, 1}, 1, 3, "\0\x80"s, pngChunk("PLTE", "\4\5\6\1\2\3") + pngChunk("tRNS", "\0"s)}), colours);
    EXPECT_EQ(pixelsOf({{2, 1}, 16, 2, "\0\1\1\2\2\3\3\4\4\5\5\6\6"s}), colours);
    EXPECT_EQ(pixelsOf({{2, 1}, 8, 6, "\0\1\2\3\0\4\5\6\x7F"s, pngChunk("gAMA", "\0\1\x86\xA0"s)}), colours);
    EXPECT_EQ(pixelsOf({{2, 1}, 8, 2, "\0\1\2\3\0\4\5\6"s, "", true}), colours);
}

TEST(PictureFile, EveryTruncationIsRefusedByName) {
    const Image picture = test::noisePicture({9, 9}, 1);
    for (const std::string& whole :
         {textOf(encodePng(picture)), pngOf({{2, 1}, 8, 0, "\0\1\2"s}), textOf(test::jpegOf(picture, 80))}) {
        for (std::size_t length = 0; length < whole.size(); ++length) expectRefusal(whole.substr(0, length), "");
    }
}

TEST(Png, EveryChangedByteIsRefused) {
    const std::string whole = textOf(encodePng(test::noisePicture({5, 4}, 1)));
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string damaged = whole;
        damaged[i] ^= 1;
        expectRefusal(damaged, "");
    }
}

TEST(PictureFile, ARefusalGivesItsReason) {
    expectRefusal("", "empty");
    expectRefusal("GIF89a", "neither a PNG nor a JPEG");
    expectRefusal("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS pointer");
    expectRefusal(pngOf({{kMaxPictureSide + 1, 1}}), "16385x1, and the limit is 16384");
    expectRefusal(pngOf({{0, 1}}), "invalid image width");
    expectRefusal(pngOf({{kMaxPictureSide, kMaxPictureSide}}), "too little data");
    expectRefusal(pngOf({{1, 1}, 8, 2, "\5\1\2\3"s}), "invalid scanline filter");
    expectRefusal(pngOf({{1, 2}, 8, 2, "\0\1\2\3"s}), "IDAT stream too short");
    expectRefusal(pngOf({{1, 1}, 8, 3, "\0\1"s}), "missing PLTE");

    std::string jpeg = textOf(test::jpegOf(Image({8, 8}), 80));
    const std::size_t sizeAt = jpeg.find("\xFF\xC0") + 5;
    expectRefusal(jpeg.replace(sizeAt, 4, "\x40\0\x40\0"s), "too little data");
    expectRefusal(jpeg.replace(sizeAt, 4, "\xFF\xFF\xFF\xFF"), "the limit is");
    EXPECT_THAT([] { readPicture("absent.png"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("absent.png")));
}

TEST(Jpeg, StandsAsItsOrientationTagSays) {
    // Stored, it has a white block at the top left and a grey one to its right.
    const Image stored =
        test::withPatch(test::withPatch(Image({24, 16}), 0, 0, {8, 8}, {255, 255, 255}), 8, 0, {8, 8}, {128, 128, 128});
    const std::string plain = textOf(test::jpegOf(stored, 95));
    // The three shades of each row of blocks, as the EXIF standard draws the eight cases.
    const std::vector<std::string> expected{"210/000/",  "012/000/",  "000/012/",  "000/210/",
                                            "20/10/00/", "02/01/00/", "00/01/02/", "00/10/20/"};
    for (char tag = 1; tag <= 8; ++tag) {
        for (const std::string& tiff : {"MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + tag + "\0\0"s,
                                        "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + tag + "\0\0\0"s}) {
            const std::string segment = "\xFF\xE1\0"s + char(tiff.size() + 8) + "Exif\0\0"s + tiff;
            const Image upright = decoded(plain.substr(0, 2) + segment + plain.substr(2));
            std::string shades;
            for (int y = 4; y < upright.size.height; y += 8, shades += '/') {
                for (int x = 4; x < upright.size.width; x += 8) shades += char('0' + upright.at(x, y).g / 86);
            }
            EXPECT_EQ(shades, expected[tag - 1]) << "orientation " << int(tag);
        }
    }
}

TEST(Pfm, HoldsTheBottomRowFirst) {
    Raster<float> depth({1, 2});
    depth.pixels = {1, -2};
    EXPECT_EQ(textOf(encodePfm(depth)), "Pf\n1 2\n-1.0\n\0\0\0\xC0\0\0\x80\x3F"s);
}

TEST(MaskFile, OnlyBlackIsIgnored) {
    const test::ScratchFolder folder;
    const auto file = folder.put("mask.png", pngOf({{3, 1}, 8, 2, "\0\0\0\0\0\0\1\xFF\xFF\xFF"s}));
    EXPECT_THAT(readMask(file).pixels, testing::ElementsAre(0, 1, 1));
}

TEST(Alpha, IsReadApartAndIsEmptyWhereAllIsOpaque) {
    const auto alphaOf = [](const std::string& rows) {
        const std::string png = pngOf({{2, 1}, 8, 4, rows});
        return decodeAlpha(std::as_bytes(std::span(png)));
    };
    EXPECT_THAT(alphaOf("\0\x11\0\xEE\x80"s), testing::ElementsAre(0, 128));
    EXPECT_THAT(alphaOf("\0\x11\xFF\xEE\xFF"s), testing::IsEmpty());
}

}  // namespace
}  // namespace skyproof::compare
