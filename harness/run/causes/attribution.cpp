#include "run/causes/attribution.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>

#include "files/text.hpp"
#include "run/causes/conditions.hpp"
#include "run/causes/outline.hpp"

namespace skyproof::run {
namespace {

using report::Change;

constexpr int kNoOwner = -1;
constexpr int kSoftEdge = 2;  ///< Pixels beyond an object's box that it may still tint.
/// The largest change, in 8-bit levels, that a glow makes where it is too faint to have an object id.
constexpr int kFaintLevels = 24;

template <typename T>
using PerLayer = std::array<T, kLayerNames.size()>;

/// Weighs a pixel's change from 0 to 1. FLIP spreads error onto neighbours that did not change, and another driver
/// nudges most pixels by a level or two. Neither says where the cause is, so both count for little.
constexpr float strengthOfChange(int levels) {
    constexpr int kHalfStrengthLevels = 4;
    return float(levels * levels) / float(levels * levels + kHalfStrengthLevels * kHalfStrengthLevels);
}

int levelsBetween(Rgb8 a, Rgb8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Whether `front` can have covered a pixel that now shows `behind`.
bool canCover(Layer front, Layer behind) {
    return kOverlayLayers.contains(front) || !kSkyLayers.contains(front) || kSkyLayers.contains(behind);
}

/// Whether a change to one layer can show in a pixel whose id is of another: through it, or as a glow too faint to have
/// an id of its own.
bool showsIn(Layer changed, Layer shown) {
    if (kOverlayLayers.contains(shown) || kOverlayLayers.contains(changed) || changed == Layer::Sun) return true;
    return kSkyLayers.contains(shown) && kSkyLayers.contains(changed);
}

/// Calls `visit(pixel)` within a margin of a box. The box may come from a file, so it is clipped.
void forEachPixel(const compare::Region& box, std::int64_t margin, Size size, const auto& visit) {
    const auto clip = [](std::int64_t value, int end) { return std::size_t(std::clamp<std::int64_t>(value, 0, end)); };
    const std::size_t left = clip(box.x - margin, size.width), right = clip(box.x + margin + box.width, size.width);
    for (auto y = clip(box.y - margin, size.height); y < clip(box.y + margin + box.height, size.height); ++y) {
        for (std::size_t x = left; x < right; ++x) visit(y * std::size_t(size.width) + x);
    }
}

/// How far a look carries a change beyond the pixels that have its object's id.
int spreadOf(const Scene& scene) {
    constexpr int kGlowPixels = 20;  // Three blocks of four for the blur, and two for shrinking and enlarging.
    if (scene.look.hasClientWorld() && !scene.hidden.contains(Layer::Glow)) return kGlowPixels;
    return scene.look.samples > 1 || scene.look.shadows ? kSoftEdge : 0;
}

/// Gives each pixel that changed to one candidate, and to one layer.
class Attribution {
public:
    Attribution(const Golden& golden, const Inventory& inventory, const compare::ErrorMap& errors)
        : inventory_(inventory),
          errors_(errors),
          strength_(errors.size),
          owner_(errors.size, kNoOwner),
          layer_(errors.size) {
        const Image& image = inventory.capture().image;
        for (std::size_t i = 0; i < errors.pixels.size(); ++i) {
            layer_.pixels[i] = inventory.layerAt(i);
            if (errors.pixels[i] == 0) continue;
            strength_.pixels[i] = golden.image.size != image.size
                                      ? 1
                                      : strengthOfChange(levelsBetween(golden.image.pixels[i], image.pixels[i]));
        }
    }

    /// `spread` is how many pixels a change may reach beyond those of its object.
    void blame(std::vector<CandidateCause> candidates, int spread) {
        candidates_ = std::move(candidates);
        std::ranges::stable_sort(candidates_, {}, &CandidateCause::precedence);
        for (auto first = candidates_.begin(); first != candidates_.end();) {
            const auto last = std::ranges::upper_bound(candidates_, first->precedence, {}, &CandidateCause::precedence);
            claimObjects(int(first - candidates_.begin()), int(last - candidates_.begin()));
            claimFormerBoxes(int(first - candidates_.begin()), int(last - candidates_.begin()));
            first = last;
        }
        claimNeighbours(spread);
        claimSurroundings();
        claimWhatIsSeenThrough();
    }

    /// Assigns every unclaimed pixel to one candidate.
    void blameTheRest(CandidateCause candidate) {
        candidates_.push_back(std::move(candidate));
        claimTheRest([&](Layer /*shown*/) { return int(candidates_.size()) - 1; });
    }

    /// When an object moves or goes, the pixels where it was show what lay behind. Where their candidate names no
    /// layer, this reassigns them to the object's layer.
    void traceUncoveredPixels(const report::Record& golden, const report::Record& now) {
        const PerLayer<Evidence> evidence = gatherEvidence(golden, now);
        for (const report::RecordedAsset& asset : golden.assets) {
            if (!asset.box) continue;
            forEachPixel(*asset.box, kSoftEdge, errors_.size, [&](std::size_t pixel) {
                if (!lacksLayer(pixel) || !isInFront(asset.layer, layer_.pixels[pixel])) return;
                const Evidence& behind = evidence[std::size_t(inventory_.layerAt(pixel))];
                if (evidence[std::size_t(asset.layer)].uncovered(behind)) layer_.pixels[pixel] = asset.layer;
            });
        }
    }

    /// `window` is where `AttributedError::inWindow` is measured.
    std::vector<AttributedError> findings(const compare::Region& window) const;

private:
    /// One layer's pixel counts.
    struct Evidence {
        double before = 0, now = 0;
        double changed = 0;  ///< Changed pixels that show the layer now, and whose candidate names no layer.

        /// Whether the change in a layer behind is mostly explained by this layer shrinking or shifting.
        bool uncovered(const Evidence& behind) const {
            const double lost = std::max(before - now, 0.0);
            const bool shrank = 4 * lost >= behind.changed;
            const bool shifted = changed * behind.now > 4 * behind.changed * before && 4 * changed >= behind.changed;
            return shrank || shifted;
        }
    };

    bool isFree(std::size_t pixel) const { return strength_.pixels[pixel] > 0 && owner_.pixels[pixel] == kNoOwner; }
    bool lacksLayer(std::size_t pixel) const {
        return owner_.pixels[pixel] != kNoOwner && !candidates_[std::size_t(owner_.pixels[pixel])].layer;
    }
    float weightAt(std::size_t pixel) const { return strength_.pixels[pixel] * errors_.pixels[pixel]; }

    PerLayer<Evidence> gatherEvidence(const report::Record& golden, const report::Record& now) const {
        PerLayer<Evidence> evidence{};
        for (const auto& asset : golden.assets) evidence[std::size_t(asset.layer)].before += asset.pixels;
        for (const auto& asset : now.assets) evidence[std::size_t(asset.layer)].now += asset.pixels;
        for (std::size_t pixel = 0; pixel < owner_.pixels.size(); ++pixel) {
            if (lacksLayer(pixel)) evidence[std::size_t(inventory_.layerAt(pixel))].changed += strength_.pixels[pixel];
        }
        // What a candidate took away is already accounted for.
        for (const CandidateCause& candidate : candidates_) {
            if (candidate.layer && !candidate.formerBoxes.empty()) evidence[std::size_t(*candidate.layer)] = {};
        }
        return evidence;
    }

    void claimObjects(int first, int last) {
        std::vector<int> ownerOfObject(inventory_.capture().objects.size(), kNoOwner);
        for (int index = last - 1; index >= first; --index) {
            for (const ObjectId id : candidates_[std::size_t(index)].objects) ownerOfObject[std::size_t(id)] = index;
        }
        for (std::size_t pixel = 0; pixel < owner_.pixels.size(); ++pixel) {
            for (const auto id : inventory_.objectsAt(pixel)) {
                if (id && isFree(pixel)) owner_.pixels[pixel] = ownerOfObject[std::size_t(*id)];
            }
        }
    }

    /// Claims pixels within the candidates' boxes in the golden. Smaller boxes are more specific, so they claim first.
    void claimFormerBoxes(int first, int last) {
        std::vector<std::pair<compare::Region, int>> boxes;
        for (int index = first; index < last; ++index) {
            for (const auto& box : candidates_[std::size_t(index)].formerBoxes) boxes.emplace_back(box, index);
        }
        std::ranges::stable_sort(boxes, {},
                                 [](const auto& entry) { return double(entry.first.width) * entry.first.height; });
        for (const auto& entry : boxes) {
            const Layer layer = *candidates_[std::size_t(entry.second)].layer;
            forEachPixel(entry.first, kSoftEdge, errors_.size, [&](std::size_t pixel) {
                if (isFree(pixel) && canCover(layer, inventory_.layerAt(pixel))) owner_.pixels[pixel] = entry.second;
            });
        }
    }

    /// Gives each free pixel the owner of the nearest claimed one, if that is within `spread`.
    void claimNeighbours(int spread) {
        if (spread == 0) return;
        Raster<int> nearest = owner_;
        std::vector<std::size_t> front;
        for (std::size_t pixel = 0; pixel < owner_.pixels.size(); ++pixel) {
            if (owner_.pixels[pixel] != kNoOwner) front.push_back(pixel);
        }
        for (int step = 0; step < spread; ++step) {
            for (const std::size_t from : std::exchange(front, {})) {
                const auto [y, x] = std::div(int(from), errors_.size.width);
                forEachPixel({x, y, 1, 1}, 1, errors_.size, [&](std::size_t pixel) {
                    if (nearest.pixels[pixel] != kNoOwner) return;
                    nearest.pixels[pixel] = nearest.pixels[from];
                    front.push_back(pixel);
                    if (isFree(pixel)) owner_.pixels[pixel] = nearest.pixels[from];
                });
            }
        }
    }

    /// An object's glow and smoke reach beyond the pixels that have its id.
    void claimSurroundings() {
        for (std::size_t index = 0; index < candidates_.size(); ++index) {
            const CandidateCause& candidate = candidates_[index];
            if (!candidate.layer || !kObjectLayers.contains(*candidate.layer)) continue;
            std::vector<compare::Region> boxes = candidate.formerBoxes;
            for (const ObjectId id : candidate.objects) {
                if (inventory_.coverage(id).pixels > 0) boxes.push_back(inventory_.coverage(id).box);
            }
            for (const compare::Region& box : boxes) {
                forEachPixel(box, std::max(box.width, box.height), errors_.size, [&](std::size_t pixel) {
                    const bool isFaint = strength_.pixels[pixel] <= strengthOfChange(kFaintLevels);
                    if (isFree(pixel) && isFaint) owner_.pixels[pixel] = int(index);
                });
            }
        }
    }

    /// Assigns pixels that changed behind clouds or rain to the likeliest candidate that could show through.
    void claimWhatIsSeenThrough() {
        std::vector<double> weights(candidates_.size());
        for (std::size_t pixel = 0; pixel < owner_.pixels.size(); ++pixel) {
            if (owner_.pixels[pixel] != kNoOwner) weights[std::size_t(owner_.pixels[pixel])] += weightAt(pixel);
        }
        PerLayer<int> likeliest;
        for (std::size_t front = 0; front < likeliest.size(); ++front) {
            int& best = likeliest[front] = kNoOwner;
            for (std::size_t i = 0; i < candidates_.size(); ++i) {
                const CandidateCause& candidate = candidates_[i];
                if (candidate.precedence == Precedence::Object || candidate.precedence == Precedence::Unlocated)
                    continue;
                if (weights[i] == 0 && candidate.change != Change::Sky) continue;
                if (!showsIn(candidate.layer.value_or(Layer::Dome), Layer(front))) continue;
                if (best == kNoOwner || weights[i] > weights[std::size_t(best)]) best = int(i);
            }
        }
        claimTheRest([&](Layer shown) { return likeliest[std::size_t(shown)]; });
    }

    /// The layer in which a candidate's own pixels changed, even if another claimed them. None if none changed.
    std::optional<Layer> layerTouchedBy(const CandidateCause& candidate,
                                        const std::vector<int>& changedByObject) const {
        const auto changedOf = [&](ObjectId id) { return changedByObject[std::size_t(id)]; };
        const auto most = std::ranges::max_element(candidate.objects, {}, changedOf);
        if (most != candidate.objects.end() && changedOf(*most) > 0)
            return candidate.layer.value_or(inventory_.object(*most).layer);

        const bool stillShows =
            std::ranges::any_of(candidate.objects, [&](ObjectId id) { return inventory_.coverage(id).pixels > 0; });
        if (stillShows && candidate.precedence != Precedence::Object) return {};
        bool touched = false;
        for (const compare::Region& box : candidate.formerBoxes) {
            forEachPixel(box, 0, errors_.size,
                         [&](std::size_t pixel) { touched = touched || strength_.pixels[pixel] > 0; });
        }
        return touched ? candidate.layer : std::nullopt;
    }

    void claimTheRest(const std::function<int(Layer shown)>& ownerFor) {
        for (std::size_t pixel = 0; pixel < owner_.pixels.size(); ++pixel) {
            if (isFree(pixel)) owner_.pixels[pixel] = ownerFor(inventory_.layerAt(pixel));
        }
    }

    const Inventory& inventory_;
    const compare::ErrorMap& errors_;
    Raster<float> strength_;
    Raster<int> owner_;    ///< An index into `candidates_`.
    Raster<Layer> layer_;  ///< The layer to blame where that candidate names none.
    std::vector<CandidateCause> candidates_;
};

std::vector<AttributedError> Attribution::findings(const compare::Region& window) const {
    struct Portion {
        double weight = 0, inWindow = 0;
        Coverage coverage;
        Outliner outliner;
    };
    std::map<std::pair<int, Layer>, Portion> portions;
    std::vector<int> changedByObject(inventory_.capture().objects.size());
    double total = 0;
    for (std::size_t pixel = 0; pixel < owner_.pixels.size(); ++pixel) {
        const int owner = owner_.pixels[pixel];
        if (owner == kNoOwner) continue;
        for (const auto id : inventory_.objectsAt(pixel)) {
            if (id) ++changedByObject[std::size_t(*id)];
        }
        const std::pair key{owner, candidates_[std::size_t(owner)].layer.value_or(layer_.pixels[pixel])};
        auto found = portions.find(key);
        if (found == portions.end()) found = portions.emplace(key, Portion{.outliner = Outliner(errors_.size)}).first;
        const auto [y, x] = std::div(int(pixel), errors_.size.width);
        found->second.weight += weightAt(pixel);
        const bool isInWindow =
            x >= window.x && x < window.x + window.width && y >= window.y && y < window.y + window.height;
        if (isInWindow) found->second.inWindow += weightAt(pixel);
        found->second.coverage.add({x, y, 1, 1}, 1);
        found->second.outliner.add(x, y, weightAt(pixel));
        total += weightAt(pixel);
    }

    std::vector<AttributedError> found;
    std::vector<bool> hasPixels(candidates_.size());
    for (const auto& [key, portion] : portions) {
        const CandidateCause& candidate = candidates_[std::size_t(key.first)];
        hasPixels[std::size_t(key.first)] = true;
        found.push_back({{key.second, candidate.asset, candidate.uniqueId, candidate.change,
                          files::roundedTo(4, portion.weight / total), candidate.sentence, portion.coverage.box,
                          portion.outliner.polygons()},
                         portion.inWindow});
    }
    // Where two changes overlap, one gets the pixels, and the other is still listed with no share.
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        const CandidateCause& candidate = candidates_[i];
        const std::optional layer =
            hasPixels[i] || candidate.mayFollow ? std::nullopt : layerTouchedBy(candidate, changedByObject);
        if (layer)
            found.push_back({{*layer, candidate.asset, candidate.uniqueId, candidate.change, 0, candidate.sentence}});
    }
    return found;
}

}  // namespace

std::vector<AttributedError> attribute(const Golden& golden, const CurrentPicture& now, const compare::ErrorMap& errors,
                                       const compare::Region& window, std::vector<CandidateCause> candidates,
                                       CandidateCause rest) {
    Attribution attribution(golden, now.inventory, errors);
    attribution.blame(std::move(candidates), spreadOf(now.view.scene));
    attribution.blameTheRest(std::move(rest));
    if (golden.record && golden.image.size == errors.size) attribution.traceUncoveredPixels(*golden.record, now.record);
    return attribution.findings(window);
}

}  // namespace skyproof::run
