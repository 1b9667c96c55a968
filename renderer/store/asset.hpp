#pragma once

#include <memory>
#include <typeinfo>
#include <vector>

#include <skyproof/capture.hpp>
#include <skyproof/problem.hpp>

#include "store/key.hpp"
#include "store/part.hpp"

namespace skyproof::store {

/// The base of every kind of decoded asset. Immutable once decoded. An absent or damaged file gives a plain Asset or a
/// stand-in, whose `problems` say why.
struct Asset {
    Asset() = default;
    Asset(const Asset&) = delete;  // The parts point into the asset itself.
    Asset& operator=(const Asset&) = delete;
    virtual ~Asset() = default;

    AssetVersion version;
    std::vector<AssetKey> needs;  ///< Dependencies, in file order. They are uploaded first, and stay while this does.
    std::vector<Part> parts;
    std::vector<assets::AssetName> files;  ///< The files that were read to make the asset.
    std::vector<Problem> problems;         ///< Problems with its own files, not with its dependencies'.
    std::size_t otherBytes = 0;            ///< Memory held besides the parts, roughly.

    /// Adds a dependency, and returns its index. Duplicates are allowed.
    std::size_t need(AssetKey key) {
        needs.push_back(std::move(key));
        return needs.size() - 1;
    }

    /// Adds a part, and gives its index.
    std::size_t add(Part part) {
        parts.push_back(std::move(part));
        return parts.size() - 1;
    }

    /// Downcasts the asset, or returns null if it is not a `Kind`.
    template <typename Kind>
    const Kind* as() const {
        // A frame asks this of every doodad, and comparing two types is much quicker than searching a hierarchy.
        if constexpr (std::is_final_v<Kind>) {
            return typeid(*this) == typeid(Kind) ? static_cast<const Kind*>(this) : nullptr;
        } else {
            return dynamic_cast<const Kind*>(this);
        }
    }

    /// The first problem that reports a damaged file, or null.
    const Problem* damage() const;
    std::size_t memoryBytes() const;
};

using AssetPtr = std::shared_ptr<const Asset>;

/// An asset that is only read, and never drawn: a WDT, or a `Table`.
template <typename Value>
struct ValueAsset final : Asset {
    Value value;
};

}  // namespace skyproof::store
