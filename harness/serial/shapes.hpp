// How a type is stored as JSON. One description serves both writing and reading.
#pragma once

#include <algorithm>
#include <string>
#include <tuple>

#include <skyproof/camera.hpp>
#include <skyproof/scene.hpp>

#include "formats/members.hpp"

namespace skyproof::serial {

/// Specialised for types that are stored as a list of their members, which `of` ties together.
template <typename T>
struct AsList;
/// Specialised for enumerations that are stored by name.
template <typename T>
struct AsName;
/// Specialised for structs whose keys are not simply the names in their SKYPROOF_MEMBERS. Its `members(visit, value)`
/// names each member.
template <typename T>
struct AsObject;

template <HasMembers T>
struct AsObject<T> {
    static void members(auto& visit, auto& whole) {
        std::string_view names = Members<T>::kNames;
        const auto nextName = [&] {
            const std::string_view name = names.substr(0, names.find(','));
            names.remove_prefix(std::min(name.size() + 2, names.size()));
            return std::string(name);
        };
        std::apply([&](auto&... each) { (visit(nextName(), each), ...); }, Members<T>::of(whole));
    }
};

/// The vectors and matrices of glm, and std::array.
template <typename T>
concept FixedList = requires { T::length(); } || requires { std::tuple_size<T>::value; };

template <FixedList T>
constexpr int lengthOf() {
    if constexpr (requires { T::length(); }) {
        return T::length();
    } else {
        return std::tuple_size_v<T>;
    }
}

template <typename T, template <typename...> typename Template>
inline constexpr bool kIs = false;
template <template <typename...> typename Template, typename... Parameters>
inline constexpr bool kIs<Template<Parameters...>, Template> = true;

template <>
struct AsName<Layer> {
    static constexpr auto kNames = kLayerNames;
};
template <>
struct AsList<WorldPoint> {
    static auto of(auto& v) { return std::tie(v.x, v.y, v.z); }
};
template <>
struct AsList<TileKey> {
    static auto of(auto& v) { return std::tie(v.x, v.y); }
};
template <>
struct AsList<Size> {
    static auto of(auto& v) { return std::tie(v.width, v.height); }
};

}  // namespace skyproof::serial

namespace skyproof {

SKYPROOF_MEMBERS(Pose, yaw, pitch, fov);

}  // namespace skyproof
