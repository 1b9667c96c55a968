// The gate: whether a picture is close enough to its golden.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <skyproof/image.hpp>

#include "compare/flip.hpp"
#include "compare/selection.hpp"

namespace skyproof::compare {

/// The side of the sliding window, which shrinks to fit a smaller picture or region.
inline constexpr int kWindowSide = 4;

/// The mean catches a faint change everywhere, and the window a strong change in one place.
struct Tolerance {
    double mean = 0.03;
    double window = 0.4;
    bool exact = false;      ///< Only identical pixels pass, whatever the limits.
    bool automatic = false;  ///< "auto": the golden's record decides which rule judges.

    friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

/// What makes a picture fail.
enum class Rule {
    Limits,  ///< FLIP is over the limits.
    Exact,   ///< Any pixel differs.
    Inputs,  ///< FLIP is over the limits, or pixels differ where an input has changed.
};
inline constexpr auto kRuleNames = std::to_array<std::string_view>({"limits", "exact", "inputs"});

/// The `diff` object of reports, over the selected pixels. For pictures of different sizes each figure is 1.
struct Diff {
    bool identical = false;
    double mean = 0;
    double max = 0;
    double window = 0;  ///< The mean of the worst window.
    bool pass = false;
    Rule rule = Rule::Limits;

    friend bool operator==(const Diff&, const Diff&) = default;
};

struct CompareOptions {
    Tolerance tolerance;
    Selection selection;
    FlipOptions flip;
};

struct Comparison {
    Diff diff;
    /// FLIP's error at each pixel, and 0 outside the selection. Empty if the pictures are identical, or differ in size.
    ErrorMap errors;
    Region worstWindow;
    /// Why the comparison fails, such as "worst window 0.78 is over the limit 0.4". Empty if it passes.
    std::vector<std::string> messages;
};

/// Compares a picture with its golden. A change outside the selection has no effect, even on the pixels next to it.
/// Throws InputError if the selection does not fit the pictures.
Comparison comparePictures(const Image& golden, const Image& test, const CompareOptions& options = {});

}  // namespace skyproof::compare
