// What WDT, ADT and WDL files have in common.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/validation.hpp"

namespace skyproof::formats {

/// The limit on texture, model or building names in one file.
inline constexpr std::size_t kMaxNames = 65536;

/// Checks that the file opens with an MVER chunk of version 18.
void checkMapVersion(const Reader& file);

/// Whether a chunk with this tag starts at `offset`.
bool hasTagAt(const Reader& window, std::size_t offset, std::string_view tag);
/// The payload of the chunk at `offset`, which must have this tag.
Reader chunkAt(const Reader& window, std::size_t offset, std::string_view tag);
/// All that follows that chunk's header, for chunks whose own size is not to be trusted.
Reader afterTagAt(const Reader& window, std::size_t offset, std::string_view tag);

/// The payload of the first chunk with this tag, found by walking the file.
std::optional<Reader> findChunk(Reader file, std::string_view tag);
Reader requireChunk(const Reader& file, std::string_view tag);
/// Refuses the file if it has this chunk, which only later expansions write.
void refuseLaterChunk(const Reader& file, std::string_view tag, std::string_view sign);

/// Every name in a block of NUL-terminated names, in order.
std::vector<std::string> nameList(const Reader& names);
/// The names that an array of offsets picks from such a block.
std::vector<std::string> nameList(const Reader& names, const Reader& offsets);

}  // namespace skyproof::formats
