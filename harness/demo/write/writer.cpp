#include "demo/write/writer.hpp"

namespace skyproof::demo {

void Writer::append(const void* data, std::size_t length) {
    const auto* first = static_cast<const std::byte*>(data);
    bytes_.insert(bytes_.end(), first, first + length);
}

u32 Writer::string(std::string_view text) {
    const u32 start = size();
    put(text, '\0');
    return start;
}

u32 Writer::chunk(std::string_view tag, const Writer& payload) {
    const u32 start = size();
    put(tag[3], tag[2], tag[1], tag[0], payload.size(), payload);
    return start;
}

}  // namespace skyproof::demo
