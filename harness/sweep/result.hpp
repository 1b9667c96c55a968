// What a sweep found, and the documents that tell of it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sweep/grid.hpp"

namespace skyproof::sweep {

struct Entry {
    Shot shot;
    std::string image;            ///< From the sweep's folder.
    std::optional<double> score;  ///< None without a reference or landmarks.
};

struct Result {
    std::string name;  ///< The checkpoint's.
    std::vector<Entry> poses;
    std::optional<Entry> best;
    bool refined = false;
    /// Why the best pose is not to be trusted; empty if it is.
    std::string doubt;
    /// The screenshot from the sweep's folder, which it is in only if `referenceEmbedded`. Empty for none.
    std::string reference;
    bool referenceEmbedded = false;

    /// Indices into `poses`: the best first, or the grid's order if there are no scores.
    std::vector<std::size_t> ranking() const;
    bool sweepsTime() const;
    /// A shot as the fields of a manifest's checkpoint, ready to paste.
    std::string fieldsFor(const Shot& shot) const;
};

inline constexpr const char *kJsonName = "sweep.json", *kPageName = "sweep.html", *kSheetName = "sheet.png";

std::string toJson(const Result& result);
std::string toHtml(const Result& result);

/// Removes the files that the folder's sweep.json says a sweep wrote, and no others.
void removeEarlierSweep(const std::filesystem::path& folder);

}  // namespace skyproof::sweep
