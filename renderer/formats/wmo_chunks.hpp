// What a building's root file and its group files have in common.
#pragma once

#include <vector>

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include "formats/validation.hpp"

namespace skyproof::formats {

/// Checks that the file opens with an MVER chunk of version 17, and gives all that follows it.
Reader afterWmoVersion(Reader file);

/// The chunks that fill a window, by tag. One that is absent reads as empty.
class WmoChunks {
public:
    explicit WmoChunks(Reader window);

    /// The chunk with this tag, or null. A tag may repeat: `skip` is how many matches to pass over.
    const Reader* find(std::string_view tag, int skip = 0) const;
    const Reader& get(std::string_view tag, int skip = 0) const;
    /// Throws DataError if there is no such chunk.
    const Reader& need(std::string_view tag) const;
    /// A chunk's payload, cut into records of this many bytes.
    std::vector<Reader> records(std::string_view tag, std::size_t size) const;

private:
    Reader none_;
    std::vector<Chunk> chunks_;
};

std::vector<glm::vec3> readWmoPositions(const Reader& chunk);

inline glm::u8vec4 fromBgra(glm::u8vec4 stored) {
    return {stored.z, stored.y, stored.x, stored.w};
}

}  // namespace skyproof::formats
