#include "assets/table.hpp"

#include <fmt/format.h>

#include "assets/fingerprint.hpp"

namespace skyproof::assets {

AssetName tableFile(std::string_view name) {
    return AssetName(fmt::format("DBFilesClient\\{}.dbc", name));
}

Table::Table(Loader& loader, std::string_view name, std::uint32_t fieldCount, Loader::Need need)
    : file_(tableFile(name).spelling()) {
    if (const std::optional file = loader.open(AssetName(file_), need)) index(*file, fieldCount);
}

Table::Table(const formats::Reader& file, std::uint32_t fieldCount) : file_(file.file()) {
    index(file, fieldCount);
}

void Table::index(const formats::Reader& file, std::uint32_t fieldCount) {
    exists_ = true;
    content_ = fingerprint(file.bytes());
    rows_ = formats::parseDbc(file, fieldCount);
    indexOfId_.reserve(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) indexOfId_[rows_[i].id()] = i;
}

const formats::DbcRow* Table::find(std::uint32_t id) const {
    const auto found = indexOfId_.find(id);
    return found == indexOfId_.end() ? nullptr : &rows_[found->second];
}

const formats::DbcRow& Table::namedBy(const formats::DbcRow& other, std::size_t field) const {
    const formats::DbcRow* row = find(other.unsignedAt(field));
    if (row == nullptr) other.fail(field, fmt::format("{} has no row {}", file_, other.unsignedAt(field)));
    return *row;
}

}  // namespace skyproof::assets
