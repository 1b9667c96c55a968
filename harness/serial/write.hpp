// The one JSON writer: every file, page and --json output goes through it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <skyproof/capture.hpp>

#include "files/text.hpp"
#include "serial/shapes.hpp"

namespace skyproof::serial {

using Json = nlohmann::ordered_json;

/// Indents a document, but keeps each small object or list of numbers on one line. The text ends in a line break.
std::string layOut(const Json& document);
std::string oneLine(const Json& value);
bool isListOfObjects(const Json& value);

/// Sixteen hexadecimal digits.
std::string hexOf(Fingerprint fingerprint);

/// Turns a value into JSON, as shapes.hpp describes. An empty string or optional is left out of its object.
template <typename T>
Json write(const T& value);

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

}  // namespace skyproof::serial
