#include "formats/map_file.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace skyproof::formats {
namespace {

constexpr std::uint32_t kMapFileVersion = 18;

void checkNameCount(const Reader& where, std::size_t count) {
    if (count > kMaxNames) where.fail(fmt::format("the list has more than the limit of {} names", kMaxNames));
}

/// Editors leave a few zero bytes at the end of a file.
bool onlyPaddingRemains(const Reader& file) {
    return file.remaining() < 8 &&
           std::ranges::all_of(file.bytes().last(file.remaining()), [](std::byte b) { return b == std::byte{0}; });
}

}  // namespace

void checkMapVersion(const Reader& file) {
    if (file.size() == 0) file.fail("the file is empty");
    const Reader payload = chunkAt(file, 0, "MVER");
    const auto version = payload.at<std::uint32_t>(0);
    if (version > kMapFileVersion) refuseLaterExpansion(payload, fmt::format("its version is {}, not 18", version));
    if (version < kMapFileVersion) payload.fail(fmt::format("its version is {}, and 3.3.5a uses 18", version));
}

bool hasTagAt(const Reader& window, std::size_t offset, std::string_view tag) {
    if (offset > window.size() || window.size() - offset < tag.size()) return false;
    return std::equal(tag.rbegin(), tag.rend(), reinterpret_cast<const char*>(window.bytes().data()) + offset);
}

Reader afterTagAt(const Reader& window, std::size_t offset, std::string_view tag) {
    const Reader header = window.slice(offset, 8, tag);
    if (!hasTagAt(header, 0, tag)) header.fail(fmt::format("expected the chunk {}", tag));
    return window.from(offset + 8);
}

Reader chunkAt(const Reader& window, std::size_t offset, std::string_view tag) {
    const Reader rest = afterTagAt(window, offset, tag);
    return rest.slice(0, window.at<std::uint32_t>(offset + 4), tag);
}

std::optional<Reader> findChunk(Reader file, std::string_view tag) {
    while (!onlyPaddingRemains(file)) {
        const Chunk chunk = readChunk(file);
        if (chunk.tag == tag) return chunk.payload;
    }
    return std::nullopt;
}

Reader requireChunk(const Reader& file, std::string_view tag) {
    const std::optional payload = findChunk(file, tag);
    if (!payload) file.from(file.size()).fail(fmt::format("the file ends without the chunk {}", tag));
    return *payload;
}

void refuseLaterChunk(const Reader& file, std::string_view tag, std::string_view sign) {
    std::optional<Reader> later;
    file.salvage("the rest of the file is ignored", [&] { later = findChunk(file, tag); });
    if (later) refuseLaterExpansion(*later, sign);
}

std::vector<std::string> nameList(const Reader& names) {
    std::vector<std::string> list;
    for (std::size_t offset = 0; offset < names.size(); offset += names.string(offset).size() + 1) {
        list.push_back(fileNameAt(names, offset));
        checkNameCount(names, list.size());
    }
    while (!list.empty() && list.back().empty()) list.pop_back();
    return list;
}

std::vector<std::string> nameList(const Reader& names, const Reader& offsets) {
    checkNameCount(offsets, offsets.size() / 4);
    std::vector<std::string> list;
    for (const std::uint32_t offset : offsets.all<std::uint32_t>()) list.push_back(fileNameAt(names, offset));
    return list;
}

}  // namespace skyproof::formats
