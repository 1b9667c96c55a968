// For tests of models and buildings on real files.
#pragma once

#include <map>
#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace skyproof::test {

inline formats::Bytes sampleBytes(const std::string& name) {
    return bytesOf(samplesFolder() / name);
}

/// The entries of expected-models.json of this `kind` that have `section`, by file. There is at least one.
inline std::map<std::string, nlohmann::json> expectedObjects(const std::string& kind, const std::string& section) {
    static const nlohmann::json files = nlohmann::json::parse(sampleBytes("expected-models.json"))["files"];
    std::map<std::string, nlohmann::json> found;
    for (const auto& [name, file] : files.items()) {
        if (file["kind"] == kind && file.contains(section)) found.emplace(name, file);
    }
    EXPECT_FALSE(found.empty());
    return found;
}

/// Compares a vector with the numbers of a list, from `first` on.
template <typename Vector>
void expectNear(const Vector& actual, const nlohmann::json& expected, double tolerance, int first = 0) {
    for (int i = 0; i < Vector::length(); ++i) {
        EXPECT_NEAR(actual[i], expected.at(first + i).template get<double>(), tolerance) << "in " << expected;
    }
}

template <typename Value>
formats::Bytes patched(formats::Bytes file, std::size_t offset, const Value& value) {
    std::ranges::copy(std::as_bytes(std::span(&value, 1)), &file.at(offset + sizeof(Value) - 1) + 1 - sizeof(Value));
    return file;
}

}  // namespace skyproof::test
