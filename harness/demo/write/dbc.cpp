#include "demo/write/dbc.hpp"

namespace skyproof::demo {

Table& Table::row(u32 id) {
    words_.resize(words_.size() + fields_);
    return integer(0, id);
}

Table& Table::integer(int field, u32 value) {
    words_.at(words_.size() - fields_ + field) = value;
    return *this;
}

Bytes Table::encode() const {
    return Writer::of(std::string_view("WDBC"), rows(), fields_, fields_ * 4, strings_.size(), words_, strings_)
        .bytes();
}

}  // namespace skyproof::demo
