#include "formats/validation.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace skyproof::formats {

void refuseLaterExpansion(const Reader& where, std::string_view sign) {
    where.fail(fmt::format("this is a later expansion's file ({}); only 3.3.5a files are read", sign));
}

std::string fileNameAt(const Reader& names, std::size_t offset) {
    const Reader rest = names.from(offset, "name");
    std::string name = rest.slice(0, std::min(rest.size(), kMaxNameLength + 1)).string(0);
    if (name.size() > kMaxNameLength) {
        rest.fail(fmt::format("a name is longer than the limit of {} characters", kMaxNameLength));
    }
    return name;
}

}  // namespace skyproof::formats
