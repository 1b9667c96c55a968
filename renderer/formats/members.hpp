// Lists of a struct's members, for code that must not overlook one.
#pragma once

#include <string_view>
#include <tuple>

namespace skyproof {

/// `of` ties a value's members together, and `kNames` has their names with ", " between them.
template <typename T>
struct Members;

template <typename T>
concept HasMembers = requires { Members<T>::kNames; };

}  // namespace skyproof

/// Specialises `Members`. It takes all the members in order, and stops compiling when the struct gains one.
#define SKYPROOF_MEMBERS(Type, ...)                              \
    template <>                                                  \
    struct Members<Type> {                                       \
        static constexpr std::string_view kNames = #__VA_ARGS__; \
        static auto of(auto& whole) {                            \
            auto& [__VA_ARGS__] = whole;                         \
            return std::tie(__VA_ARGS__);                        \
        }                                                        \
    }
