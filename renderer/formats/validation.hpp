// Checks that let the users of a parsed file trust its numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "formats/reader.hpp"

namespace skyproof::formats {

/// The client's own limit on a file's name.
inline constexpr std::size_t kMaxNameLength = 260;
/// The limit on any height or coordinate, in yards, so that arithmetic on them cannot overflow.
inline constexpr float kMaxCoordinate = 1e6F;

/// Whether a value is within `kMaxCoordinate` of 0. False for a NaN.
constexpr bool isCoordinate(float yards) {
    return yards >= -kMaxCoordinate && yards <= kMaxCoordinate;
}

[[noreturn]] void refuseLaterExpansion(const Reader& where, std::string_view sign);

/// The file name at an offset of a block of NUL-terminated names. Empty, as a repair, if there is none there.
std::string fileNameAt(const Reader& names, std::size_t offset);

/// Returns a float or a vector with any non-finite component replaced by 0, which is logged as a repair.
template <typename T>
T finite(const Reader& place, T value) {
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isfinite(value)) return value;
        place.repair("a value is not a finite number", "0 is used");
        return 0;
    } else {
        for (int i = 0; i < T::length(); ++i) value[i] = finite(place, value[i]);
        return value;
    }
}

template <typename T = float>
T finiteAt(const Reader& record, std::size_t field) {
    return finite(record, record.at<T>(field));
}

inline void checkIndex(const Reader& place, std::size_t index, std::size_t count, std::string_view what) {
    if (index < count) return;
    place.fail(std::string(what) + " is number " + std::to_string(index) + ", but there are " + std::to_string(count));
}

inline void checkRange(const Reader& place, std::size_t first, std::size_t length, std::size_t count,
                       std::string_view what) {
    if (length > 0) checkIndex(place, first + length - 1, count, "the last of " + std::string(what));
}

/// Refuses a count that would make loading or drawing too costly. Each limit is far above what the game's files need.
inline void checkLimit(const Reader& place, std::size_t count, std::size_t most, std::string_view what) {
    if (count <= most) return;
    place.fail(std::to_string(count) + " " + std::string(what) + " are more than the limit, " + std::to_string(most));
}

/// Clamps the length of the range at `first` to fit in `count` elements. Shortening it is logged as a repair.
std::size_t lengthWithin(const Reader& place, std::size_t first, std::size_t length, std::size_t count,
                         std::string_view what);

/// Makes each triangle with an out-of-range vertex degenerate, and logs a repair. The others keep their places, since
/// batches find them by index.
void dropBrokenTriangles(const Reader& place, std::vector<std::uint16_t>& indices, std::size_t vertexCount);

template <typename Vector>
bool isPosition(const Vector& position) {
    for (int i = 0; i < Vector::length(); ++i) {
        if (!isCoordinate(position[i])) return false;
    }
    return true;
}

/// Refuses a position that is not a number, or that lies beyond any map.
template <typename Vector>
Vector checkPosition(const Reader& place, const Vector& position, std::string_view what) {
    if (!isPosition(position)) place.fail(std::string(what) + " is not a place in the world");
    return position;
}

/// Returns a vertex's position, or the origin, as a repair, if `checkPosition` would refuse it.
template <typename Vector>
Vector vertexPosition(const Reader& place, const Vector& position) {
    if (isPosition(position)) return position;
    place.repair("a vertex is not a place in the world", "it is moved to the origin");
    return Vector(0);
}

}  // namespace skyproof::formats
