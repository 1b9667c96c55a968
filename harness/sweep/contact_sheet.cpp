#include "sweep/contact_sheet.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <stb/stb_easy_font.h>

#include "compare/parallel.hpp"
#include "compare/pyramid.hpp"

namespace skyproof::sweep {
namespace {

using compare::Region;

constexpr int kThumbnailSide = 320, kGap = 6, kFontScale = 2, kLineHeight = 22, kLabelHeight = 2 * kLineHeight + kGap;
constexpr std::size_t kMostColumns = 16;
constexpr Rgb8 kBackground{14, 17, 24}, kTextColour{230, 233, 240}, kFaintTextColour{148, 158, 180},
    kBestColour{76, 195, 138};

void fill(Image& image, Region area, Rgb8 colour) {
    for (int y = area.y; y < area.y + area.height; ++y) std::fill_n(&image.at(area.x, y), area.width, colour);
}

/// Draws a line of text, leaving out what does not fit in its width.
void print(Image& image, Region line, std::string text, Rgb8 colour) {
    struct Vertex {
        float x, y, z;
        std::uint32_t colour;
    };
    constexpr std::size_t kMostVerticesPerLetter = 64;
    std::vector<Vertex> vertices(text.size() * kMostVerticesPerLetter);
    stb_easy_font_spacing(-0.5F);
    const int quads =
        stb_easy_font_print(0, 0, text.data(), nullptr, vertices.data(), int(vertices.size() * sizeof(Vertex)));
    for (int i = 0; i < quads; ++i) {
        const Vertex &first = vertices[4 * i], &opposite = vertices[4 * i + 2];
        const int left = int(first.x * kFontScale), right = int(opposite.x * kFontScale);
        const int top = int(first.y * kFontScale), bottom = int(opposite.y * kFontScale);
        if (right <= line.width) fill(image, {line.x + left, line.y + top, right - left, bottom - top}, colour);
    }
}

/// Indices into the result's poses, in the grid's order.
std::vector<std::size_t> posesToShow(const Result& result) {
    std::vector<std::size_t> shown = result.ranking();
    if (shown.size() > kMostSheetPoses && !result.best) {
        for (std::size_t i = 0; i < kMostSheetPoses; ++i) shown[i] = i * result.poses.size() / kMostSheetPoses;
    }
    shown.resize(std::min(shown.size(), kMostSheetPoses));
    std::ranges::sort(shown);
    return shown;
}

/// The sheet's columns: a whole number of the grid's rows, where that keeps the sheet roughly square.
int columnsFor(const Result& result, std::size_t shown) {
    const Degrees firstYaw = result.poses.front().point.pose.yaw;
    std::size_t yaws = 1;
    while (yaws < result.poses.size() && result.poses[yaws].point.pose.yaw != firstYaw) ++yaws;
    const auto square = std::size_t(std::ceil(std::sqrt(double(shown))));
    if (shown < result.poses.size() || yaws > kMostColumns) return int(square);
    return int(yaws * std::max<std::size_t>(square / yaws, 1));
}

void label(Image& sheet, Region line, const Result& result, std::size_t index, std::size_t rank) {
    const auto& [point, image, score, eye] = result.poses[index];
    print(sheet, line,
          fmt::format("yaw {:.5g}  pitch {:.4g}  fov {:.4g}", point.pose.yaw.value, point.pose.pitch.value,
                      point.pose.fov.value),
          kTextColour);
    std::string second = score ? fmt::format("#{}  score {:.3f}", rank + 1, *score) : image;
    if (result.sweepsTime()) second += fmt::format("  time {:.7g}", point.gameTime.value);
    line.y += kLineHeight;
    print(sheet, line, second, score && rank == 0 ? kBestColour : kFaintTextColour);
}

}  // namespace

Image thumbnailOf(const Image& picture) {
    const auto [shorter, longer] = std::minmax(picture.size.width, picture.size.height);
    const compare::WeightedColours colours =
        compare::shrunk(picture, std::min((longer + kThumbnailSide - 1) / kThumbnailSide, shorter));
    // Only a picture that is too thin to shrink any further is cropped.
    Image thumbnail({std::min(colours.size.width, kThumbnailSide), std::min(colours.size.height, kThumbnailSide)});
    for (int y = 0; y < thumbnail.size.height; ++y) {
        for (int x = 0; x < thumbnail.size.width; ++x) {
            const glm::vec4 colour = colours.at(x, y) * 255.0F + 0.5F;
            thumbnail.at(x, y) = {std::uint8_t(colour.r), std::uint8_t(colour.g), std::uint8_t(colour.b)};
        }
    }
    return thumbnail;
}

Image contactSheet(const Result& result, const std::function<Image(std::size_t)>& thumbnail) {
    const std::vector<std::size_t> shown = posesToShow(result), ranking = result.ranking();
    std::vector<Image> thumbnails(shown.size());
    compare::forEachIndex(shown.size(), [&](std::size_t i) { thumbnails[i] = thumbnail(shown[i]); });

    const auto [width, height] = thumbnails.front().size;
    const Size cell{kThumbnailSide + kGap, height + kLabelHeight + kGap};
    const int columns = columnsFor(result, shown.size()), rows = (int(shown.size()) + columns - 1) / columns;
    Image sheet({columns * cell.width + kGap, rows * cell.height + kGap}, kBackground);
    for (int i = 0; i < int(shown.size()); ++i) {
        const int left = kGap + i % columns * cell.width, top = kGap + i / columns * cell.height;
        const auto rank = std::size_t(std::ranges::find(ranking, shown[i]) - ranking.begin());
        if (result.best && rank == 0) {
            fill(sheet, {left - kGap / 2, top - kGap / 2, width + kGap, height + kGap}, kBestColour);
        }
        for (int y = 0; y < height; ++y) std::copy_n(&thumbnails[i].at(0, y), width, &sheet.at(left, top + y));
        label(sheet, {left, top + height + kGap, kThumbnailSide, kLineHeight}, result, shown[i], rank);
    }
    return sheet;
}

}  // namespace skyproof::sweep
