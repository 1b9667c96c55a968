// Reads back the files that the program stores, through the same parser as manifests.
#pragma once

#include <charconv>
#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include <nlohmann/json.hpp>

#include <skyproof/capture.hpp>

#include "formats/json_document.hpp"
#include "serial/shapes.hpp"

namespace skyproof::serial {

/// Opens a stored file of any version up to the latest. `distinctiveKey` tells it from other kinds of JSON file.
formats::JsonDocument openStored(const std::filesystem::path& file, int latestVersion, const char* distinctiveKey);

/// Thrown for a value of the wrong kind. Each level adds its step to the path on the way out.
struct Mismatch {
    std::string path;
};

/// Reads a value as shapes.hpp describes. A member that the JSON lacks keeps its default.
template <typename T>
void read(const nlohmann::json& json, T& value);

struct Reader {
    const nlohmann::json& object;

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

inline void expect(bool holds) {
    if (!holds) throw Mismatch{};
}

template <typename T>
void readItems(const nlohmann::json& json, std::vector<T>& items) {
    expect(json.is_array());
    items.clear();
    try {
        for (const nlohmann::json& item : json) read(item, items.emplace_back());
    } catch (const Mismatch& inner) {
        throw Mismatch{"[" + std::to_string(items.size() - 1) + "]" + inner.path};
    }
}

template <typename T>
void read(const nlohmann::json& json, T& value) {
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
            read(std::is_integral_v<decltype(key)> ? nlohmann::json::parse(item.key(), nullptr, false)
                                                   : nlohmann::json(item.key()),
                 key);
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

/// Reads `json`, which is the document's own or a migration of it. A mismatch is an InputError with its line.
template <typename T>
T load(formats::JsonDocument& document, const nlohmann::json& json) {
    T value;
    try {
        read(json, value);
    } catch (const Mismatch& mismatch) {
        document.root().problems().push_back({mismatch.path.substr(1), "holds the wrong kind of value"});
        document.throwProblems();
    }
    return value;
}

}  // namespace skyproof::serial
