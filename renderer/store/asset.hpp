#pragma once

#include <memory>
#include <typeinfo>
#include <vector>

#include <skyproof/capture.hpp>
#include <skyproof/problem.hpp>

#include "store/key.hpp"
#include "store/part.hpp"

namespace skyproof::store {

/// Decoded, and never changed afterwards. Each kind derives from this. A file that is absent or damaged gives an asset
/// of no kind, or a stand-in, whose `problems` say why.
struct Asset {
    Asset() = default;
    Asset(const Asset&) = delete;  // The parts point into the asset itself.
    Asset& operator=(const Asset&) = delete;
    virtual ~Asset() = default;

    AssetVersion version;
    std::vector<AssetKey> needs;  ///< In file order. They reach the GPU first, and stay as long as this does.
    std::vector<Part> parts;
    std::vector<assets::AssetName> files;  ///< Those that were read to make it.
    std::vector<Problem> problems;         ///< Of its own files, and not of its needs'.
    std::size_t otherBytes = 0;            ///< Memory held besides the parts, roughly.

    /// Adds a need, and gives its index. A need may be named twice.
    std::size_t need(AssetKey key) {
        needs.push_back(std::move(key));
        return needs.size() - 1;
    }

    /// Adds a part, and gives its index.
    std::size_t add(Part part) {
        parts.push_back(std::move(part));
        return parts.size() - 1;
    }

    /// Null if it is of another kind, or of none.
    template <typename Kind>
    const Kind* as() const {
        // A frame asks this of every doodad, and comparing two types is much quicker than searching a hierarchy.
        if constexpr (std::is_final_v<Kind>) {
            return typeid(*this) == typeid(Kind) ? static_cast<const Kind*>(this) : nullptr;
        } else {
            return dynamic_cast<const Kind*>(this);
        }
    }

    /// The first of its files that is damaged, or null.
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
