#pragma once

#include <optional>

#include "assets/table.hpp"
#include "store/asset.hpp"

namespace skyproof::store {

/// A whole DBC. It has no repair log, so reading a flawed field throws DataError.
struct DbcAsset final : Asset {
    formats::Bytes bytes;
    std::optional<assets::Table> table;  ///< Always set. It points into `bytes` and `version.name`.
};

}  // namespace skyproof::store
