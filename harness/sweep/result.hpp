// What a sweep found, and the documents that tell of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sweep/grid.hpp"

namespace skyproof::sweep {

struct Entry {
    SweepPoint point;
    std::string image;              ///< Relative to the sweep's folder.
    std::optional<double> score;    ///< None without a reference or landmarks.
    std::optional<WorldPoint> eye;  ///< Set for the best of a sweep that searched for the eye.
};

struct Result {
    std::string name;  ///< The checkpoint's.
    std::vector<Entry> poses;
    std::optional<Entry> best;
    bool refined = false;
    std::optional<WorldPoint> givenEye;  ///< Where a search for the eye started.
    /// Why the best pose is not to be trusted; empty if it is.
    std::string doubt;
    /// The screenshot's path from the sweep's folder, which it may lie outside. Empty for none.
    std::string reference;

    /// Indices into `poses`: the best first, or the grid's order if there are no scores.
    std::vector<std::size_t> ranking() const;
    bool sweepsTime() const;
    /// An entry as the fields of a manifest's checkpoint, ready to paste.
    std::string fieldsFor(const Entry& entry) const;
    /// A sentence on where an entry's eye is, seen from the given one. Empty if the eye was not searched for.
    std::string moveOf(const Entry& entry) const;
};

inline constexpr const char *kJsonName = "sweep.json", *kPageName = "sweep.html", *kSheetName = "sheet.png";

std::string toJson(const Result& result);
std::string toHtml(const Result& result);

}  // namespace skyproof::sweep
