#pragma once

#include <array>
#include <tuple>

#include <glm/glm.hpp>

#include "formats/members.hpp"
#include "gl/objects.hpp"

namespace skyproof::gl {

/// The base alignment that std140 gives a type. Types whose C++ size differs from their std140 size have none.
template <typename T>
inline constexpr std::size_t kStd140Alignment = 0;
template <>
inline constexpr std::size_t kStd140Alignment<float> = 4;
template <int length, typename T>
inline constexpr std::size_t kStd140Alignment<glm::vec<length, T>> = length == 2 ? 8 : 16;
template <>
inline constexpr std::size_t kStd140Alignment<glm::mat4> = 16;
template <std::size_t count>
inline constexpr std::size_t kStd140Alignment<std::array<glm::vec4, count>> = 16;

/// Whether members of these types, with no padding between them, lie where std140 puts them and fill `size` bytes.
template <typename... Types>
consteval bool isStd140(std::type_identity<std::tuple<Types&...>> /*members*/, std::size_t size) {
    std::size_t offset = 0;
    const auto fits = [&](std::size_t alignment, std::size_t bytes) {
        return alignment != 0 && std::exchange(offset, offset + bytes) % alignment == 0;
    };
    return (fits(kStd140Alignment<Types>, sizeof(Types)) && ...) && offset == size && size % 16 == 0;
}

/// A buffer that holds one uniform block.
template <HasMembers Block>
class UniformBuffer {
    static_assert(isStd140(std::type_identity<decltype(Members<Block>::of(std::declval<Block&>()))>(), sizeof(Block)),
                  "the block needs members of padding to match std140");

public:
    void write(const Block& block) { buffer_.replace(std::as_bytes(std::span(&block, 1))); }
    void bind(GLuint binding) const { glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer_.name()); }

private:
    Buffer buffer_;
};

}  // namespace skyproof::gl
