// Checks that let the users of a parsed file trust its numbers.
#pragma once

#include <cmath>
#include <string>

#include "formats/reader.hpp"

namespace skyproof::formats {

/// The client's own limit on a file's name.
inline constexpr std::size_t kMaxNameLength = 260;
/// No height or position is further from the origin, so arithmetic on them cannot overflow.
inline constexpr float kMaxCoordinate = 1e6F;

/// False for a NaN too.
constexpr bool isCoordinate(float yards) {
    return yards >= -kMaxCoordinate && yards <= kMaxCoordinate;
}

[[noreturn]] void refuseLaterExpansion(const Reader& where, std::string_view sign);

/// The file name at an offset of a block of NUL-terminated names.
std::string fileNameAt(const Reader& names, std::size_t offset);

/// A float, or a vector of them, with 0 in place of any part that is not a number.
template <typename T>
T finite(T value) {
    if constexpr (std::is_floating_point_v<T>) {
        return std::isfinite(value) ? value : 0;
    } else {
        for (int i = 0; i < T::length(); ++i) value[i] = finite(value[i]);
        return value;
    }
}

inline void checkIndex(const Reader& place, std::size_t index, std::size_t count, std::string_view what) {
    if (index < count) return;
    place.fail(std::string(what) + " is number " + std::to_string(index) + ", but there are " + std::to_string(count));
}

inline void checkRange(const Reader& place, std::size_t first, std::size_t length, std::size_t count,
                       std::string_view what) {
    if (length > 0) checkIndex(place, first + length - 1, count, "the last of " + std::string(what));
}

/// For counts whose product with another is the work of loading or drawing. Each limit is far above the game's files.
inline void checkLimit(const Reader& place, std::size_t count, std::size_t most, std::string_view what) {
    if (count <= most) return;
    place.fail(std::to_string(count) + " " + std::string(what) + " are more than the limit, " + std::to_string(most));
}

/// Refuses a position that is not a number, or that lies beyond any map.
template <typename Vector>
const Vector& checkPosition(const Reader& place, const Vector& position, std::string_view what) {
    for (int i = 0; i < Vector::length(); ++i) {
        if (!isCoordinate(position[i])) place.fail(std::string(what) + " is not a place in the world");
    }
    return position;
}

}  // namespace skyproof::formats
