// Building little-endian files in memory.
#pragma once

#include <array>
#include <cstring>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "demo/craft/maths.hpp"
#include "formats/reader.hpp"

namespace skyproof::demo {

using formats::Bytes;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using i16 = std::int16_t;

class Writer {
public:
    Writer() = default;

    /// A writer that already holds these values.
    template <typename... T>
    static Writer of(const T&... values) {
        Writer writer;
        writer.put(values...);
        return writer;
    }

    u32 size() const { return u32(bytes_.size()); }
    const Bytes& bytes() const { return bytes_; }

    /// Appends values as they lie in memory, and containers and other writers by their content.
    template <typename... T>
    void put(const T&... values) {
        (putOne(values), ...);
    }

    template <typename T>
    void patch(std::size_t offset, const T& value) {
        std::memcpy(bytes_.data() + offset, &value, sizeof(T));
    }

    void zeros(std::size_t count) { bytes_.resize(bytes_.size() + count); }
    void align(std::size_t multiple) { zeros((multiple - size() % multiple) % multiple); }

    /// Appends text and a NUL, and returns where it starts.
    u32 string(std::string_view text);
    /// Appends a tagged block, and returns where its tag starts.
    u32 chunk(std::string_view tag, const Writer& payload = {});

private:
    void append(const void* data, std::size_t length);

    template <typename T>
    void putOne(const T& value) {
        if constexpr (std::is_same_v<T, Writer>) {
            putOne(value.bytes_);
        } else if constexpr (requires { std::data(value); }) {
            append(std::data(value), std::size(value) * sizeof(*std::data(value)));
        } else {
            static_assert(std::is_trivially_copyable_v<T>);
            append(&value, sizeof(T));
        }
    }

    Bytes bytes_;
};

/// The byte order of every colour in these formats.
inline std::array<u8, 4> bgra(vec4 colour) {
    return {toByte(colour.b), toByte(colour.g), toByte(colour.r), toByte(colour.a)};
}

}  // namespace skyproof::demo
