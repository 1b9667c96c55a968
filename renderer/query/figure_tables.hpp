#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "assets/table.hpp"
#include "query/lookup.hpp"
#include "store/dbc_asset.hpp"

namespace skyproof::query {

/// Opens the tables that one figure is looked up in, and remembers which.
class FigureTables {
public:
    explicit FigureTables(Lookup& lookup) : lookup_(lookup) {}

    /// Null if the table is absent, or has not arrived.
    const assets::Table* open(std::string_view name, std::uint32_t fieldCount) {
        const auto* asset = lookup_.find<store::DbcAsset>(store::DbcKey{assets::tableFile(name), fieldCount});
        if (asset == nullptr) return nullptr;
        if (std::ranges::count(used_, asset->version.name, &AssetVersion::name) == 0)
            used_.push_back(asset->table->version());
        return &*asset->table;
    }

    /// The row that a field names. Null if the field is 0 or there is no table. Throws DataError if there is no such
    /// row.
    const formats::DbcRow* follow(const formats::DbcRow& row, std::size_t field, std::string_view name,
                                  std::uint32_t fieldCount) {
        const assets::Table* table = row.unsignedAt(field) != 0 ? open(name, fieldCount) : nullptr;
        return table != nullptr ? &table->namedBy(row, field) : nullptr;
    }

    const std::vector<AssetVersion>& used() const { return used_; }

private:
    Lookup& lookup_;
    std::vector<AssetVersion> used_;
};

}  // namespace skyproof::query
