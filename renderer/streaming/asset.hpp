// What workers make, and the scheduler moves to the GPU.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <skyproof/capture.hpp>

#include "assets/name.hpp"
#include "formats/liquid.hpp"
#include "formats/wdt.hpp"
#include "streaming/part.hpp"

namespace skyproof::streaming {

// A key holds all that its asset depends on besides the files, so equal keys can share one.

struct TextureKey {
    assets::AssetName name;
    friend auto operator<=>(const TextureKey&, const TextureKey&) = default;
};

struct LiquidKey {
    formats::LiquidTypeId type{};
    friend auto operator<=>(const LiquidKey&, const LiquidKey&) = default;
};

struct TileAssetKey {
    assets::AssetName name;
    TileKey tile;
    formats::TerrainBlend blend{};
    LayerSet layers;  ///< Which of terrain, liquids, doodads and buildings to load.
    friend auto operator<=>(const TileAssetKey&, const TileAssetKey&) = default;
};

struct HorizonKey {
    assets::AssetName name;
    friend auto operator<=>(const HorizonKey&, const HorizonKey&) = default;
};

struct ModelKey {
    assets::AssetName name;
    std::uint16_t animation = 0;
    std::map<std::uint32_t, assets::AssetName> textures;  ///< By replaceable type.
    bool isMarker = false;                                ///< The built-in sign of a spawn point, which has no file.
    friend auto operator<=>(const ModelKey&, const ModelKey&) = default;
};

struct BuildingKey {
    assets::AssetName name;
    std::optional<std::uint16_t> doodadSet;  ///< None for no doodads at all.
    bool withLiquids = true;
    friend auto operator<=>(const BuildingKey&, const BuildingKey&) = default;
};

using AssetKey = std::variant<TextureKey, LiquidKey, TileAssetKey, HorizonKey, ModelKey, BuildingKey>;

/// Decoded, and never changed afterwards. Each kind derives from this; an absent file gives one of no kind, or a
/// stand-in, with `missing` set.
struct Asset {
    Asset() = default;
    Asset(const Asset&) = delete;  // The parts point into the asset itself.
    Asset& operator=(const Asset&) = delete;
    virtual ~Asset() = default;

    AssetVersion version;
    std::vector<AssetKey> needs;  ///< In file order. They reach the GPU first, and stay as long as this does.
    std::vector<Part> parts;
    std::vector<std::string> missing;  ///< The absent files that this would have been made of.
    std::size_t otherBytes = 0;        ///< Memory held besides the parts, roughly.

    /// Adds a need, and gives its index. The scheduler does not mind one being named twice.
    std::size_t need(AssetKey key) {
        needs.push_back(std::move(key));
        return needs.size() - 1;
    }

    /// Adds a part, and gives its index.
    std::size_t add(Part part) {
        parts.push_back(std::move(part));
        return parts.size() - 1;
    }

    std::size_t memoryBytes() const;
};

using AssetPtr = std::shared_ptr<const Asset>;

/// What stands for an absent file that has no stand-in.
AssetPtr absent(const assets::AssetName& name);

/// An asset that is wholly on the GPU, as is all that it needs.
struct Resident {
    AssetPtr asset;
    std::vector<Location> parts;         ///< In the order of the asset's.
    std::vector<const Resident*> needs;  ///< Likewise. None is null.

    /// Null if the file was absent.
    template <typename Kind>
    const Kind* as() const {
        return dynamic_cast<const Kind*>(asset.get());
    }
};

}  // namespace skyproof::streaming
