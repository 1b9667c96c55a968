#include "formats/validation.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace skyproof::formats {

void refuseLaterExpansion(const Reader& where, std::string_view sign) {
    where.fail(fmt::format("this is a later expansion's file ({}); only 3.3.5a files are read", sign));
}

std::string fileNameAt(const Reader& names, std::size_t offset) {
    std::string name;
    const bool found = names.salvage("the name is taken as empty", [&] {
        const Reader rest = names.from(offset, "name");
        name = rest.slice(0, std::min(rest.size(), kMaxNameLength + 1)).string(0);
        if (name.size() > kMaxNameLength) {
            rest.fail(fmt::format("a name is longer than the limit of {} characters", kMaxNameLength));
        }
    });
    return found ? name : "";
}

std::size_t lengthWithin(const Reader& place, std::size_t first, std::size_t length, std::size_t count,
                         std::string_view what) {
    const std::size_t available = count - std::min(first, count);
    if (length <= available) return length;
    place.repair(fmt::format("{} run to number {}, but there are {}", what, first + length - 1, count),
                 fmt::format("{} are cut short", what));
    return available;
}

void dropBrokenTriangles(const Reader& place, std::vector<std::uint16_t>& indices, std::size_t vertexCount) {
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] < vertexCount) continue;
        place.repair(fmt::format("a corner is number {}, but there are {}", indices[i], vertexCount),
                     "its triangle is left out");
        const std::size_t first = i - i % 3;
        std::fill_n(&indices[first], std::min<std::size_t>(3, indices.size() - first), 0);
    }
    if (vertexCount == 0) indices.clear();
}

}  // namespace skyproof::formats
