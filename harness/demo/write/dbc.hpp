#pragma once

#include <bit>
#include <vector>

#include "demo/write/writer.hpp"

namespace skyproof::demo {

/// A DBC table under construction. Fields are set on the newest row, and are otherwise 0.
class Table {
public:
    explicit Table(int fields) : fields_(fields) { strings_.string(""); }

    Table& row(u32 id);
    Table& integer(int field, u32 value);
    Table& real(int field, float value) { return integer(field, std::bit_cast<u32>(value)); }
    Table& text(int field, std::string_view value) { return integer(field, strings_.string(value)); }

    u32 rows() const { return u32(words_.size()) / fields_; }
    Bytes encode() const;

private:
    u32 fields_;
    std::vector<u32> words_;
    Writer strings_;
};

}  // namespace skyproof::demo
