// What a capture shows, counted up by object and by asset.
#pragma once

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

/// The capture must hold its objects, and outlive this.
class Inventory {
public:
    explicit Inventory(const Capture& capture);

    const Capture& capture() const { return capture_; }
    const DrawnObject& object(ObjectId id) const { return capture_.objects[std::size_t(id)]; }
    /// What is seen of it through water, glass or rain counts too.
    const Coverage& coverage(ObjectId id) const { return coverage_[std::size_t(id)]; }
    const std::map<AssetKey, std::vector<ObjectId>>& assets() const { return assets_; }
    /// None for a pixel that nothing was drawn on.
    std::optional<ObjectId> objectAt(std::size_t pixel) const;
    /// The solid thing that is seen through that one, if there is any.
    std::optional<ObjectId> objectBehind(std::size_t pixel) const;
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
