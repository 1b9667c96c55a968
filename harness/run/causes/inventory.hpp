// What a capture shows, counted up by object and by asset.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <skyproof/capture.hpp>

#include "compare/selection.hpp"

namespace skyproof::run {

/// Some pixels: how many, and the box around them.
struct Coverage {
    int pixels = 0;
    compare::Region box;

    void add(const compare::Region& region, int count);
    void add(const Coverage& other) { add(other.box, other.pixels); }
};

/// A layer, and an asset's name whatever its spelling.
using AssetKey = std::pair<Layer, std::string>;
AssetKey keyOf(Layer layer, const std::string& name);

/// A capture's objects, indexed by asset, with their pixel coverage. The capture must have object ids and outlive this.
class Inventory {
public:
    explicit Inventory(const Capture& capture);

    const Capture& capture() const { return capture_; }
    const DrawnObject& object(ObjectId id) const { return capture_.objects[std::size_t(id)]; }
    /// An object's pixels, including those seen through water, glass or rain, and those of its shadow.
    const Coverage& coverage(ObjectId id) const { return coverage_[std::size_t(id)]; }
    const std::map<AssetKey, std::vector<ObjectId>>& assets() const { return assets_; }
    /// The frontmost object at a pixel, or none if nothing was drawn there.
    std::optional<ObjectId> objectAt(std::size_t pixel) const;
    /// The opaque object that is seen through the frontmost one, if there is any.
    std::optional<ObjectId> objectBehind(std::size_t pixel) const;
    /// The object whose shadow falls on a pixel, unless it is the frontmost one or the one behind that.
    std::optional<ObjectId> casterAt(std::size_t pixel) const;
    /// The frontmost object at a pixel, the one behind it, and the one whose shadow falls there.
    std::array<std::optional<ObjectId>, 3> objectsAt(std::size_t pixel) const {
        return {objectAt(pixel), objectBehind(pixel), casterAt(pixel)};
    }

    Layer layerAt(std::size_t pixel) const;

    std::vector<ObjectId> objectsIn(LayerSet layers) const;
    std::vector<ObjectId> objectsShadedBy(const ShaderFile& shader) const;
    std::vector<TileKey> visibleTiles() const;

private:
    const Capture& capture_;
    std::vector<Coverage> coverage_;
    std::map<AssetKey, std::vector<ObjectId>> assets_;
};

}  // namespace skyproof::run
