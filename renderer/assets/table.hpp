#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <skyproof/capture.hpp>

#include "assets/loader.hpp"
#include "formats/dbc.hpp"

namespace skyproof::assets {

/// A table's file, given a name such as "Light".
AssetName tableFile(std::string_view name);

/// A DBC table, indexed by id. It points into its file's bytes, as a Reader does. An absent table has no rows.
class Table {
public:
    Table(Loader& loader, std::string_view name, std::uint32_t fieldCount, Loader::Need need = Loader::Need::Required);
    Table(const formats::Reader& file, std::uint32_t fieldCount);

    bool exists() const { return exists_; }
    const std::string& file() const { return file_; }
    AssetVersion version() const { return {file_, content_, content_}; }
    const std::vector<formats::DbcRow>& rows() const { return rows_; }

    /// The last row with that id, as in the game's own index of a table. Null if there is none.
    const formats::DbcRow* find(std::uint32_t id) const;
    /// The row that a field of another table's row names. Throws DataError if there is none.
    const formats::DbcRow& namedBy(const formats::DbcRow& other, std::size_t field) const;

    /// Calls `read` for each row. If it throws DataError, the row is skipped and a repair is logged.
    template <typename Read>
    void forEachRow(const Read& read) const {
        for (const formats::DbcRow& row : rows_) {
            row.salvage(formats::kRowLeftOut, [&] {
                if (find(row.id()) != &row) row.fail(0, "a later row has the same id");
                read(row);
            });
        }
    }

private:
    void index(const formats::Reader& file, std::uint32_t fieldCount);

    std::string file_;
    bool exists_ = false;
    Fingerprint content_{};
    std::vector<formats::DbcRow> rows_;
    std::unordered_map<std::uint32_t, std::size_t> indexOfId_;
};

}  // namespace skyproof::assets
