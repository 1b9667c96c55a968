#include "formats/reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::formats {

Reader Reader::slice(std::size_t offset, std::size_t length, std::string_view what) const {
    if (offset > size() || length > size() - offset) {
        throw DataError(std::string(file_), fmt::format("at byte {}: {} of {} bytes runs past byte {}", start_ + offset,
                                                        what, length, start_ + size()));
    }
    Reader part(file_, bytes_.subspan(offset, length), repairs_);
    part.start_ = start_ + offset;
    return part;
}

Reader Reader::from(std::size_t offset, std::string_view what) const {
    return slice(offset, size() - std::min(offset, size()), what);
}

Reader Reader::take(std::size_t length, std::string_view what) {
    const Reader part = slice(position_, length, what);
    position_ += length;
    return part;
}

std::string Reader::string(std::size_t offset) const {
    const std::span rest = from(offset, "text").bytes_;
    const auto length = std::size_t(std::ranges::find(rest, std::byte{0}) - rest.begin());
    return {reinterpret_cast<const char*>(rest.data()), length};
}

void Reader::fail(std::string_view problem) const {
    throw errorHere(problem);
}

void Reader::repair(std::string_view flaw, std::string_view remedy) const {
    if (repairs_ == nullptr) fail(flaw);
    repairs_->add(errorHere(flaw), remedy);
}

DataError Reader::errorHere(std::string_view problem) const {
    return {std::string(file_), fmt::format("at byte {}: {}", start_ + position_, problem)};
}

Chunk readChunk(Reader& reader) {
    const Reader header = reader.take(8, "chunk header");
    std::string tag;
    for (std::size_t i = 4; i-- > 0;) {
        const char letter = header.at<char>(i);
        tag += letter >= ' ' && letter <= '~' ? letter : '?';
    }
    return {tag, reader.take(header.at<std::uint32_t>(4), "chunk " + tag)};
}

}  // namespace skyproof::formats
