// Stores plain values as JSON and reads them back, from one description of each type that serves both ways. An empty
// string or optional is left out, and a member that a file lacks keeps its default.
#pragma once

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "files/text.hpp"
#include "formats/members.hpp"
#include "report/record.hpp"

namespace skyproof::report::stored {

using Json = nlohmann::ordered_json;

/// Indented, but with each small object or list of numbers on one line.
std::string layOut(const Json& document);
std::string oneLine(const Json& value);
bool isListOfObjects(const Json& value);
/// Parses a file of any version up to the latest. `telltale` is a key that tells it from other kinds of JSON file.
Json parse(const std::filesystem::path& file, int latestVersion, const char* telltale);

/// A value of the wrong kind. Each level adds its step to the path on the way out.
struct Mismatch {
    std::string path;
};
[[noreturn]] void throwDamaged(const std::filesystem::path& file, const Mismatch& mismatch);

/// Specialised for types that are stored as a list of their members, which `of` ties together.
template <typename T>
struct AsList;
/// Specialised for enumerations that are stored by name.
template <typename T>
struct AsName;
/// Specialised for structs that are stored as an object. Its `members(visit, value)` names each member.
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

template <typename T>
Json write(const T& value);
template <typename T>
void read(const Json& json, T& value);

struct Writer {
    Json object = Json::object();

    template <typename T>
    void operator()(const std::string& key, const T& member) {
        if constexpr (kIs<T, std::optional>) {
            if (member) object[key] = write(*member);
        } else if constexpr (std::is_same_v<T, std::string>) {
            if (!member.empty()) object[key] = member;
        } else {
            object[key] = write(member);
        }
    }

    void ifAny(const std::string& key, const auto& items) {
        if (!items.empty()) (*this)(key, items);
    }
};

struct Reader {
    const Json& object;

    template <typename T>
    void operator()(const std::string& key, T& member) const {
        const auto found = object.find(key);
        if (found == object.end() || found->is_null()) return;
        try {
            if constexpr (kIs<T, std::optional>) {
                read(*found, member.emplace());
            } else {
                read(*found, member);
            }
        } catch (const Mismatch& inner) {
            throw Mismatch{"." + key + inner.path};
        }
    }

    void ifAny(const std::string& key, auto& items) const { (*this)(key, items); }
};

template <typename T>
Json write(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
        return files::roundedTo(5, value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, Fingerprint>) {
        return hexOf(value);
    } else if constexpr (requires { AsName<T>::kNames; }) {
        return AsName<T>::kNames.at(std::size_t(value));
    } else if constexpr (std::is_enum_v<T>) {
        return std::underlying_type_t<T>(value);
    } else if constexpr (kIs<T, Quantity>) {
        return value.value;
    } else if constexpr (kIs<T, std::vector>) {
        Json list = Json::array();
        for (const auto& item : value) list.push_back(write(item));
        return list;
    } else if constexpr (FixedList<T>) {
        Json list = Json::array();
        for (int i = 0; i < lengthOf<T>(); ++i) list.push_back(write(value[i]));
        return list;
    } else if constexpr (std::is_same_v<T, LayerSet>) {
        Json list = Json::array();
        for (std::size_t i = 0; i < kLayerNames.size(); ++i) {
            if (value.contains(Layer(i))) list.push_back(kLayerNames[i]);
        }
        return list;
    } else if constexpr (kIs<T, std::map>) {
        Json object = Json::object();
        for (const auto& [key, item] : value) object[fmt::format("{}", key)] = write(item);
        return object;
    } else if constexpr (requires { AsList<T>::of(value); }) {
        return std::apply([](const auto&... items) { return Json::array({write(items)...}); }, AsList<T>::of(value));
    } else {
        Writer writer;
        AsObject<T>::members(writer, value);
        return std::move(writer.object);
    }
}

inline void expect(bool holds) {
    if (!holds) throw Mismatch{};
}

template <typename T>
void readItems(const Json& json, std::vector<T>& items) {
    expect(json.is_array());
    items.clear();
    try {
        for (const Json& item : json) read(item, items.emplace_back());
    } catch (const Mismatch& inner) {
        throw Mismatch{"[" + std::to_string(items.size() - 1) + "]" + inner.path};
    }
}

template <typename T>
void read(const Json& json, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        expect(json.is_boolean());
        value = json.get<bool>();
    } else if constexpr (std::is_arithmetic_v<T>) {
        using Limits = std::numeric_limits<T>;
        expect(std::is_integral_v<T> ? json.is_number_integer() : json.is_number());
        expect(json.get<double>() >= double(Limits::lowest()) && json.get<double>() <= double(Limits::max()));
        value = json.get<T>();
    } else if constexpr (std::is_same_v<T, std::string>) {
        expect(json.is_string());
        value = json.get<std::string>();
    } else if constexpr (std::is_same_v<T, Fingerprint>) {
        std::string hex;
        read(json, hex);
        std::uint64_t bits = 0;
        expect(std::from_chars(hex.data(), hex.data() + hex.size(), bits, 16).ec == std::errc{});
        value = Fingerprint{bits};
    } else if constexpr (requires { AsName<T>::kNames; }) {
        std::string name;
        read(json, name);
        const auto found = std::ranges::find(AsName<T>::kNames, name);
        expect(found != AsName<T>::kNames.end());
        value = T(found - AsName<T>::kNames.begin());
    } else if constexpr (std::is_enum_v<T>) {
        std::underlying_type_t<T> number{};
        read(json, number);
        value = T(number);
    } else if constexpr (kIs<T, Quantity>) {
        read(json, value.value);
    } else if constexpr (kIs<T, std::vector>) {
        readItems(json, value);
    } else if constexpr (FixedList<T>) {
        expect(json.is_array() && std::ssize(json) == lengthOf<T>());
        for (int i = 0; i < lengthOf<T>(); ++i) read(json[i], value[i]);
    } else if constexpr (std::is_same_v<T, LayerSet>) {
        std::vector<Layer> layers;
        readItems(json, layers);
        for (const Layer layer : layers) value.insert(layer);
    } else if constexpr (kIs<T, std::map>) {
        expect(json.is_object());
        for (const auto& item : json.items()) {
            typename T::key_type key{};
            read(std::is_integral_v<decltype(key)> ? Json::parse(item.key(), nullptr, false) : Json(item.key()), key);
            read(item.value(), value[key]);
        }
    } else if constexpr (requires { AsList<T>::of(value); }) {
        expect(json.is_array() && json.size() == std::tuple_size_v<decltype(AsList<T>::of(value))>);
        std::apply([item = json.begin()](auto&... items) mutable { (read(*item++, items), ...); },
                   AsList<T>::of(value));
    } else {
        expect(json.is_object());
        const Reader reader{json};
        AsObject<T>::members(reader, value);
    }
}

/// `document` is what `parse` made of the file.
template <typename T>
T load(const std::filesystem::path& file, const Json& document) {
    T value;
    try {
        read(document, value);
    } catch (const Mismatch& mismatch) {
        throwDamaged(file, mismatch);
    }
    return value;
}

}  // namespace skyproof::report::stored
