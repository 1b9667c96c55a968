#include "run/flight/pop.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>
#include <glm/glm.hpp>

#include "compare/parallel.hpp"
#include "run/causes/inventory.hpp"
#include "run/causes/layers.hpp"

namespace skyproof::run {
namespace {

using report::Change;

constexpr float kSkyYards = 1e6F;
/// Two depths within this ratio are one surface.
constexpr float kSameDepth = 1.04F;
/// A surface that came this much closer, or went this much farther, shows other detail by right.
constexpr float kMostZoom = 1.5F;

/// Takes a place in one camera's picture to another's. A place is a column, a row and a depth in yards.
class Reprojection {
public:
    Reprojection(const Camera& from, const Camera& to)
        : from_(from),
          to_(to),
          rotation_(glm::transpose(axesOf(to)) * axesOf(from)),
          offset_((from.eye - to.eye) * axesOf(to)) {}

    glm::vec3 operator()(const glm::vec3& place) const {
        const glm::vec3 point =
            rotation_ * glm::vec3((glm::vec2(place) - from_.centre) / from_.pixelsPerYard(place.z), place.z) + offset_;
        return {glm::vec2(point) * to_.pixelsPerYard(point.z) + to_.centre, point.z};
    }

private:
    struct Lens {
        explicit Lens(const Camera& camera)
            : centre(glm::vec2(camera.size.width, camera.size.height) / 2.F),
              scale(float(camera.pixelsPerYard(1))),
              isParallel(camera.orthographicYards) {}
        float pixelsPerYard(float depth) const { return isParallel ? scale : scale / depth; }

        glm::vec2 centre;
        float scale;
        bool isParallel;
    };

    static glm::dmat3 axesOf(const Camera& camera) {
        return {camera.pose.right(), -camera.pose.up(), camera.pose.forward()};
    }

    Lens from_, to_;
    glm::mat3 rotation_;
    glm::vec3 offset_;
};

auto identityOf(const DrawnObject& object) {
    return std::tuple(object.layer, std::string_view(object.asset.name), object.tile,
                      object.placement.value_or(Placement{}).position);
}

/// What a pixel and its eight neighbours hold. A frame is not anti-aliased, so after any motion a pixel may take any of
/// their values. Temporal anti-aliasing uses the same bound (Karis, "High Quality Temporal Supersampling", 2014).
struct Neighbourhood {
    glm::u8vec3 darkest{255}, brightest{0};
    float nearest = kSkyYards, farthest = 0;
    bool hasDepth = false;  ///< One of the nine is near the depth that was asked about.
    bool animates = false;
    ObjectId centre{};
};

/// One frame of a pair, with what the other frame says of its objects.
class ComparedFrame {
public:
    ComparedFrame(const Capture& capture, const Capture& other) : capture_(capture), isShared_(capture.objects.size()) {
        std::set<decltype(identityOf({}))> others;
        std::vector<bool> shows(other.objects.size());
        for (const Raster<ObjectId>* ids : {&other.ids, &other.solidIds}) {
            for (const ObjectId id : ids->pixels) shows[std::size_t(id)] = true;
        }
        for (std::size_t i = 0; i < shows.size(); ++i) {
            if (shows[i]) others.insert(identityOf(other.objects[i]));
        }
        for (std::size_t i = 0; i < isShared_.size(); ++i)
            isShared_[i] = others.contains(identityOf(capture.objects[i]));
    }

    /// Whether the other frame shows the object too.
    bool isShared(ObjectId id) const { return isShared_[std::size_t(id)]; }
    const DrawnObject& object(ObjectId id) const { return capture_.objects[std::size_t(id)]; }
    float depthAt(int x, int y) const { return capture_.depth.at(x, y) > 0 ? capture_.depth.at(x, y) : kSkyYards; }

    /// Whether a pixel is left out. An object that animates is still judged in the frame in which it comes or goes.
    bool animatesAt(int x, int y) const {
        constexpr LayerSet kRestless{Layer::Stars, Layer::Flare, Layer::Weather};
        const ObjectId id = capture_.ids.at(x, y);
        const DrawnObject& shown = object(id);
        // The depth under a liquid or a blended object is that of what lies behind, so it cannot be carried forward.
        const bool isBlended = id != capture_.solidIds.at(x, y) && !kSkyLayers.contains(shown.layer);
        return kRestless.contains(shown.layer) ||
               (isShared(id) && (isBlended || (shown.animates && shown.layer != Layer::Terrain)));
    }

    /// None if the place is behind the eye, or at the picture's edge or beyond.
    std::optional<Neighbourhood> around(const glm::vec3& place) const {
        const Size size = capture_.image.size;
        if (!(place.z > 0 && place.x >= 1 && place.y >= 1 && place.x < float(size.width - 1) &&
              place.y < float(size.height - 1)))
            return {};
        const glm::ivec2 pixel(place);
        Neighbourhood found{.centre = capture_.ids.at(pixel.x, pixel.y)};
        for (int i = 0; i < 9; ++i) {
            const int x = pixel.x + i % 3 - 1, y = pixel.y + i / 3 - 1;
            const auto [r, g, b] = capture_.image.at(x, y);
            found.darkest = glm::min(found.darkest, {r, g, b});
            found.brightest = glm::max(found.brightest, {r, g, b});
            const float depth = depthAt(x, y);
            found.nearest = std::min(found.nearest, depth);
            found.farthest = std::max(found.farthest, depth);
            found.hasDepth |= depth == kSkyYards ? place.z > kSkyYards / 4
                                                 : depth < place.z * kSameDepth && place.z < depth * kSameDepth;
            found.animates |= animatesAt(x, y);
        }
        return found;
    }

private:
    const Capture& capture_;
    std::vector<bool> isShared_;
};

std::string sentenceOfPop(const DrawnObject& object, Change change) {
    return fmt::format("{}{} {}", object.asset.name,
                       object.uniqueId ? fmt::format(" #{}", std::uint32_t(*object.uniqueId)) : "",
                       change == Change::New    ? "appeared"
                       : change == Change::Gone ? "vanished"
                                                : "changed from one frame to the next");
}

}  // namespace

FramePair::FramePair(const FlownFrame& before, const FlownFrame& after)
    : before_(before), after_(after), expected_(after.capture.image), suspects_(expected_.size) {
    const ComparedFrame earlier(before.capture, after.capture), later(after.capture, before.capture);
    const Reprojection backward(after.camera, before.camera), forward(before.camera, after.camera);

    const auto predict = [&](int x, int y) {
        const ObjectId id = after.capture.ids.at(x, y);
        suspects_.at(x, y) = {id, later.isShared(id) ? Change::Renderer : Change::New};
        const glm::vec3 here(float(x) + 0.5F, float(y) + 0.5F, later.depthAt(x, y)), there = backward(here);
        const std::optional was = earlier.around(there);
        if (!was || was->animates || later.animatesAt(x, y)) return;
        if (there.z > here.z * kMostZoom || here.z > there.z * kMostZoom) return;

        if (was->hasDepth) {
            // The same surface is in both frames. Ground with scrolling layers is judged by its shape alone.
            if (later.object(id).animates && later.isShared(id)) return;
            if (!earlier.isShared(was->centre)) suspects_.at(x, y) = {was->centre, Change::Gone};
        } else if (there.z > was->farthest) {
            // Something hid this point. If that thing is still in its place, the motion has uncovered the point.
            const glm::vec3 cover = forward({glm::vec2(there), earlier.depthAt(int(there.x), int(there.y))});
            const std::optional now = later.around(cover);
            if (!now || now->nearest < cover.z * kSameDepth) return;
            suspects_.at(x, y) = {was->centre, Change::Gone};
        } else if (there.z < was->nearest) {
            // The earlier frame looked straight through this point.
            suspects_.at(x, y).change = Change::New;
        } else {
            return;  // It lies at a silhouette, between what is in front and what is behind.
        }
        Rgb8& colour = expected_.at(x, y);
        const glm::u8vec3 allowed = glm::clamp({colour.r, colour.g, colour.b}, was->darkest, was->brightest);
        colour = {allowed.r, allowed.g, allowed.b};
    };
    compare::forEachIndex(std::size_t(expected_.size.height), [&](std::size_t y) {
        for (int x = 0; x < expected_.size.width; ++x) predict(x, int(y));
    });
    comparison_ = compare::comparePictures(expected_, after.capture.image);
}

std::vector<report::Cause> FramePair::causes() const {
    constexpr std::size_t kMostCauses = 5;
    std::map<Suspect, std::pair<double, Coverage>> blame;
    double total = 0;
    const compare::ErrorMap& errors = comparison_.errors;
    for (int y = 0; y < errors.size.height; ++y) {
        for (int x = 0; x < errors.size.width; ++x) {
            // FLIP spreads an error over its neighbours, which are not to blame. Nor are errors much fainter than the
            // worst.
            if (errors.at(x, y) < 0.75 * comparison_.diff.window || expected_.at(x, y) == after_.capture.image.at(x, y))
                continue;
            auto& [error, coverage] = blame[suspects_.at(x, y)];
            error += errors.at(x, y);
            total += errors.at(x, y);
            coverage.add({x, y, 1, 1}, 1);
        }
    }
    std::vector<report::Cause> causes;
    for (const auto& [suspect, share] : blame) {
        const DrawnObject& object =
            (suspect.change == Change::Gone ? before_ : after_).capture.objects[std::size_t(suspect.id)];
        const auto [x, y, width, height] = share.second.box;
        causes.push_back({object.layer,
                          object.asset.name,
                          object.uniqueId,
                          suspect.change,
                          share.first / total,
                          sentenceOfPop(object, suspect.change),
                          share.second.box,
                          {{x, y, x + width, y, x + width, y + height, x, y + height}}});
    }
    std::ranges::stable_sort(causes, std::greater{}, &report::Cause::share);
    causes.resize(std::min(causes.size(), kMostCauses));
    return causes;
}

}  // namespace skyproof::run
