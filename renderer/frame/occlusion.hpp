// Occlusion culling against the depth that the same frame has already drawn. It is exact, and remembers nothing.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "frame/draw_list.hpp"

namespace skyproof::frame {

/// What a view has drawn so far, as the farthest depth in each small block of pixels.
class OcclusionMap {
public:
    /// Hides nothing.
    OcclusionMap() = default;

    /// `depths` is the view's depth buffer, bottom row first.
    OcclusionMap(const View& view, std::span<const float> depths);

    /// True only if nothing within the box could pass the depth test.
    bool hides(const EyeBox& box) const;

private:
    glm::mat4 clipFromRelative_{1};
    Size size_;
    Raster<float> farthest_;
};

/// The part of a list that is still worth drawing: what is not hidden, and begins within a range of distances.
struct Unhidden {
    const DrawList& list;
    const OcclusionMap& drawn;
    float fromYards = 0, toYards = std::numeric_limits<float>::infinity();

    /// `calls` must be some of the list's.
    std::vector<ObjectCall> objects(std::span<const ObjectCall> calls) const;
    TerrainDraws terrain() const;
    HorizonDraw horizon() const;
    std::vector<LiquidDraw> liquids() const;

    bool holds(const EyeBox& box) const;
};

}  // namespace skyproof::frame
