#include "compare/comparison.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

namespace skyproof::compare {
namespace {

/// The rows of a map that hold any error. A small change leaves most of them empty, and they need no arithmetic.
std::vector<bool> rowsWithErrors(const ErrorMap& errors) {
    const std::vector<float> none(errors.size.width);
    std::vector<bool> rows(errors.size.height);
    for (int y = 0; y < errors.size.height; ++y) {
        rows[y] = std::memcmp(&errors.at(0, y), none.data(), none.size() * sizeof(float)) != 0;
    }
    return rows;
}

void poolPixels(const ErrorMap& errors, const std::vector<bool>& rows, std::size_t selectedPixels, Diff& diff) {
    double total = 0;
    float largest = 0;
    for (int y = 0; y < errors.size.height; ++y) {
        if (!rows[y]) continue;
        for (int x = 0; x < errors.size.width; ++x) {
            total += errors.at(x, y);
            largest = std::max(largest, errors.at(x, y));
        }
    }
    diff.mean = total / double(selectedPixels);
    diff.max = largest;
}

void findWorstWindow(const std::vector<bool>& rows, Region bounds, Comparison& result) {
    const int width = std::min(kWindowSide, bounds.width), height = std::min(kWindowSide, bounds.height);
    // The columns past the bounds stay 0, so a narrow window can be summed like a whole one.
    std::vector<float> columns(bounds.width + kWindowSide);
    float worst = 0;
    result.worstWindow = {bounds.x, bounds.y, width, height};
    for (int y = bounds.y; y + height <= bounds.y + bounds.height; ++y) {
        if (std::none_of(rows.begin() + y, rows.begin() + y + height, std::identity{})) continue;
        std::copy_n(&result.errors.at(bounds.x, y), bounds.width, columns.begin());
        for (int below = 1; below < height; ++below) {
            const float* row = &result.errors.at(bounds.x, y + below);
            for (int x = 0; x < bounds.width; ++x) columns[x] += row[x];
        }
        static_assert(kWindowSide == 4);
        for (int x = 0; x + width <= bounds.width; ++x) {
            const float sum = (columns[x] + columns[x + 1]) + (columns[x + 2] + columns[x + 3]);
            if (sum > worst) {
                worst = sum;
                result.worstWindow = {bounds.x + x, y, width, height};
            }
        }
    }
    result.diff.window = double(worst) / (width * height);
}

/// Says that a figure is over its limit, with as many digits as it takes to show the difference.
std::string overLimit(std::string_view figure, double value, double limit) {
    int digits = 2;
    while (digits < 9 && fmt::format("{:.{}g}", value, digits) == fmt::format("{:.{}g}", limit, digits)) ++digits;
    return fmt::format("{} {:.{}g} is over the limit {}", figure, value, digits, limit);
}

std::vector<std::string> failureMessages(const Image& golden, const Image& test, const Diff& diff,
                                         Tolerance tolerance) {
    std::vector<std::string> messages;
    if (tolerance.exact) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < golden.pixels.size(); ++i) count += golden.pixels[i] != test.pixels[i] ? 1 : 0;
        return {fmt::format("{} {}, {}", count, count == 1 ? "pixel differs" : "pixels differ",
                            tolerance.automatic ? "on the device that drew the golden" : "and the tolerance is exact")};
    }
    if (diff.mean > tolerance.mean) messages.push_back(overLimit("mean", diff.mean, tolerance.mean));
    if (diff.window > tolerance.window) messages.push_back(overLimit("worst window", diff.window, tolerance.window));
    return messages;
}

/// `test` must equal `golden` outside the selection, if there is one.
Comparison compareSelected(const Image& golden, const Image& test, const Mask* selected,
                           const CompareOptions& options) {
    if (std::memcmp(golden.pixels.data(), test.pixels.data(), golden.pixels.size() * sizeof(Rgb8)) == 0) {
        return {.diff = {.identical = true, .pass = true}};
    }
    Comparison result{.errors = flip(golden, test, options.flip)};
    std::size_t count = golden.size.area();
    if (selected != nullptr) {
        for (std::size_t i = 0; i < count; ++i) result.errors.pixels[i] *= selected->pixels[i] != 0 ? 1.0F : 0.0F;
        count -= std::size_t(std::ranges::count(selected->pixels, 0));
    }
    const std::vector<bool> rows = rowsWithErrors(result.errors);
    poolPixels(result.errors, rows, count, result.diff);
    findWorstWindow(rows, selected != nullptr ? boundsOf(*selected) : Region{0, 0, test.size.width, test.size.height},
                    result);
    result.messages = failureMessages(golden, test, result.diff, options.tolerance);
    result.diff.pass = result.messages.empty();
    return result;
}

}  // namespace

Comparison comparePictures(const Image& golden, const Image& test, const CompareOptions& options) {
    if (golden.size != test.size) {
        return {.diff = {.mean = 1, .max = 1, .window = 1},
                .messages = {fmt::format("the sizes differ: the golden is {}x{}, and the picture {}x{}",
                                         golden.size.width, golden.size.height, test.size.width, test.size.height)}};
    }
    if (options.selection.isWhole()) return compareSelected(golden, test, nullptr, options);

    const Mask selected = options.selection.resolve(test.size);
    Image patched = test;
    for (std::size_t i = 0; i < patched.pixels.size(); ++i) {
        if (selected.pixels[i] == 0) patched.pixels[i] = golden.pixels[i];
    }
    return compareSelected(golden, patched, &selected, options);
}

}  // namespace skyproof::compare
