#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include <nlohmann/json.hpp>

#include "formats/json_node.hpp"

namespace skyproof::formats {

/// The one JSON parser. It takes JSON as people write it, with comments and trailing commas, and gathers problems.
class JsonDocument {
public:
    static constexpr std::size_t kMaxDepth = 32;

    /// Throws InputError for text that is not JSON. A repeated key is one of the problems.
    JsonDocument(std::string text, std::string source);

    const nlohmann::json& json() const { return json_; }
    JsonNode root() { return {json_, "", problems_}; }

    /// Where else a value may have been written, given the path at which it was used.
    using Origin = std::function<std::string(const std::string&)>;
    /// Throws one InputError with every problem and its line, if there are any.
    void throwProblems(const Origin& origin = {}) const;

private:
    std::string text_, source_;
    nlohmann::json json_;
    JsonProblems problems_;
};

}  // namespace skyproof::formats
