#include "formats/wmo_chunks.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace skyproof::formats {
namespace {

constexpr std::uint32_t kWmoVersion = 17;
constexpr std::size_t kMostWmoChunks = 64, kMostWmoRecords = 65'536;

/// Whether the bytes at the cursor look like a chunk's tag, or like the start of one in a truncated file.
bool startsChunk(const Reader& window) {
    const std::span tag = window.bytes().subspan(window.position(), std::min<std::size_t>(4, window.remaining()));
    return std::ranges::all_of(tag, [](std::byte b) {
        const auto letter = char(b);
        return (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
    });
}

}  // namespace

Reader afterWmoVersion(Reader file) {
    if (file.slice(0, 4, "header").string(0) != "REVM") file.fail("this is not a WMO building");
    if (const auto version = readChunk(file).payload.at<std::uint32_t>(0); version != kWmoVersion) {
        file.fail(fmt::format("this is a building of version {}; 3.3.5a has version {}", version, kWmoVersion));
    }
    return file.from(file.position());
}

WmoChunks::WmoChunks(Reader window) : none_(window.slice(0, 0)) {
    while (window.remaining() > 0 && startsChunk(window)) {
        chunks_.push_back(readChunk(window));
        checkLimit(none_, chunks_.size(), kMostWmoChunks, "chunks");
    }
    if (window.remaining() > 0) {
        window.repair(fmt::format("the last {} bytes are no chunk", window.remaining()), "they are ignored");
    }
}

const Reader* WmoChunks::find(std::string_view tag, int skip) const {
    for (const Chunk& chunk : chunks_) {
        if (chunk.tag == tag && skip-- == 0) return &chunk.payload;
    }
    return nullptr;
}

const Reader& WmoChunks::get(std::string_view tag, int skip) const {
    const Reader* found = find(tag, skip);
    return found != nullptr ? *found : none_;
}

const Reader& WmoChunks::need(std::string_view tag) const {
    if (find(tag) == nullptr) none_.fail(fmt::format("there is no {} chunk", tag));
    return get(tag);
}

std::vector<Reader> WmoChunks::records(std::string_view tag, std::size_t size) const {
    checkLimit(get(tag), get(tag).size() / size, kMostWmoRecords, fmt::format("{} records", tag));
    std::vector<Reader> result;
    for (Reader all = get(tag); all.remaining() >= size;) result.push_back(all.take(size));
    return result;
}

std::vector<glm::vec3> readWmoPositions(const Reader& chunk) {
    std::vector<glm::vec3> positions = chunk.all<glm::vec3>();
    for (glm::vec3& position : positions) position = vertexPosition(chunk, position);
    return positions;
}

}  // namespace skyproof::formats
